package_sources = files(
  'package.c',
  'package_chart.c',
  'package_flate.c',
  'package_gzip.c',
  'package_helm.c',
  'package_ignore.c',
  'package_patch.c',
  'package_render.c',
  'package_walk.c',
)
