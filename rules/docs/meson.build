sources = files(
  'bloat.c',
  'embedded_type.c',
  'pack.c',
  'repeated.c',
  'unpublished.c',
  'walk.c',
)
