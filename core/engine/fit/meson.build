core_sources += files(
  'crd_fit.c',
  'memory_fit.c',
  'package_fit.c',
)
