core_sources += files(
  'chart.c',
  'compare.c',
  'dependencies.c',
  'outline.c',
  'outliner.c',
  'role.c',
  'side.c',
  'snapshot.c',
  'tokens.c',
  'unmask.c',
  'values.c',
)
