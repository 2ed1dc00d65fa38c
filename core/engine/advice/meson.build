core_sources += files(
  'advisor.c',
  'known_prices.c', 'remedies.c',
  'set_paths.c',
  'set_remedies.c',
  'trial.c',
)
