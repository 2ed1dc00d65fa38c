core_sources += files(
  'config.c',
  'custom.c',
  'keys.c',
  'kubernetes.c',
  'options.c',
  'rule_changes.c',
  'settings.c',
  'setup.c',
)
