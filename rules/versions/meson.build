sources = files(
  'deprecated.c',
  'duplicate.c',
  'originals.c',
  'pack.c',
  'stored.c',
  'superseded.c',
  'too_many.c',
  'unserved.c',
  'version.c',
)
