core_sources += files(
  'decode.c',
  'equal.c',
  'keyword.c',
  'number.c',
  'pair.c',
  'path.c',
  'role.c',
)
