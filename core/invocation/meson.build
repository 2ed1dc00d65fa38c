core_sources += files(
  'flags.c',
  'invocation.c',
  'parse.c',
)
