sources = files(
  'conversion.c',
  'deprecated.c',
  'duplicate.c',
  'helm_uninstall.c',
  'lossy.c',
  'originals.c',
  'pack.c',
  'stored.c',
  'superseded.c',
  'too_many.c',
  'unserved.c',
  'version.c',
)
