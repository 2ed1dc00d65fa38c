core_sources += files(
  'broken_templates.c',
  'chart_files.c',
  'chart_gaps.c',
  'evidence.c',
  'evidence_file.c',
  'input.c',
  'inputs.c',
  'others.c',
  'packages.c',
  'references.c',
  'render_output.c',
  'saved.c',
)
