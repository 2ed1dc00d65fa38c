core_sources += files(
  'file.c',
  'glob.c',
  'path.c',
  'walk.c',
  'write.c',
)
