core_sources += files(
  'compile.c',
  'decode.c',
  'default.c',
  'judge.c',
  'keyword_messages.c',
  'keywords.c',
  'metadata.c',
  'passed.c',
  'rules.c',
  'structure.c',
  'validate.c',
)
