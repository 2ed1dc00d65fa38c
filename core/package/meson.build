core_sources += files(
  'chart.c',
  'detect.c',
  'files.c',
  'flate.c',
  'gzip.c',
  'helmignore.c',
  'image.c',
  'package.c',
  'patch.c',
  'release.c',
  'render.c',
  'unpack.c',
)
