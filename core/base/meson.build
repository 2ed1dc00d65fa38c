core_sources += files(
  'arena.c',
  'buf.c',
  'bytes.c',
  'pattern.c',
  'pool.c',
  'str.c',
  'table.c',
  'words.c',
)
