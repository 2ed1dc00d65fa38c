core_sources += files(
  'compare.c',
)
