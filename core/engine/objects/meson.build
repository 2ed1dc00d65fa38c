core_sources += files(
  'catalog.c',
  'overlays.c',
  'saved_objects.c',
  'strays.c',
  'subject.c',
  'submit.c',
)
