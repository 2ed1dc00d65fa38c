core_sources += files(
  'prune.c',
  'resource.c',
  'validate.c',
)
