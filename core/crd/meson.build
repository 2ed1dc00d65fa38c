core_sources += files(
  'change.c',
  'conversion.c',
  'definition.c',
  'field.c',
  'fingerprint.c',
  'model.c',
  'no_op.c',
  'partial.c',
  'signs.c',
  'version_order.c',
  'xrd_version.c',
)
