core_sources += files(
  'catalog.c',
  'overlays.c',
  'saved_objects.c',
  'submit.c',
)
