core_sources += files(
  'overwrite.c',
  'result.c',
  'unseen.c',
)
