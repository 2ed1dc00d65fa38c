core_sources += files(
  'cel_changes.c',
  'classifier.c',
  'classify.c',
  'crd_changes.c',
  'fate.c',
  'field_changes.c',
  'fold.c',
  'growth.c',
  'impact.c',
  'vacuous.c',
  'validation_changes.c',
  'version_changes.c',
)
