sources = files(
  'duplicate_key.c',
  'ignored_text.c',
  'pack.c',
  'quirks.c',
  'retyped_key.c',
  'template_braces.c')
