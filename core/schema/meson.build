core_sources += files(
  'decode.c',
  'equal.c',
  'format.c',
  'keyword.c',
  'name.c',
  'number.c',
  'pair.c',
  'path.c',
  'role.c',
)
