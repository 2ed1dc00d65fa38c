core_sources += files(
  'file.c',
  'path.c',
  'walk.c',
  'write.c',
)
