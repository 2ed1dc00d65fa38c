core_sources += files(
  'chart.c',
  'flate.c',
  'gzip.c',
  'helm.c',
  'helmignore.c',
  'package.c',
  'patch.c',
  'render.c',
  'walk.c',
)
