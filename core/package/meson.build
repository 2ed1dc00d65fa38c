core_sources += files(
  'chart.c',
  'detect.c',
  'files.c',
  'flate.c',
  'gzip.c',
  'helmignore.c',
  'package.c',
  'patch.c',
  'release.c',
  'render.c',
)
