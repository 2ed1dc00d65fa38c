core_sources += files(
  'doc.c',
  'doc_task.c',
  'file_task.c',
  'indexed_patch.c',
  'loosening.c',
  'main_pass.c',
  'output.c',
  'pass.c',
  'render_proof.c',
  'rendered.c',
  'repack.c',
  'stream.c',
)
