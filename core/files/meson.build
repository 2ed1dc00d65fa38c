core_sources += files(
  'file.c',
  'path.c',
  'write.c',
)
