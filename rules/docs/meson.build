sources = files(
  'bloat.c',
  'embedded_type.c',
  'pack.c',
  'repeated.c',
  'types.c',
  'unpublished.c',
  'walk.c',
)
