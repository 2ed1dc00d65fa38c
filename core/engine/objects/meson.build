core_sources += files(
  'catalog.c',
  'deployments.c',
  'overlays.c',
  'reprint.c',
  'saved_objects.c',
  'strays.c',
  'subject.c',
  'submit.c',
  'webhooks.c',
)
