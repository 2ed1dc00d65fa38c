core_sources += files(
  'archives.c',
  'file.c',
  'git.c',
  'glob.c',
  'names.c',
  'path.c',
  'process.c',
  'tar.c',
  'walk.c',
  'write.c',
)
