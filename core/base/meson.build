core_sources += files(
  'arena.c',
  'buf.c',
  'bytes.c',
  'escape.c',
  'os.c',
  'pattern.c',
  'pool.c',
  'stack.c',
  'str.c',
  'suggest.c',
  'table.c',
  'units.c',
)
