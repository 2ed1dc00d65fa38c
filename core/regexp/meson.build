core_sources += files(
  'check.c',
  'classes.c',
  'lexer.c',
  'match.c',
  'translate.c',
)
