core_sources += files(
  'chart.c',
  'chart_file.c',
  'compare.c',
  'dependencies.c',
  'objections.c',
  'outline.c',
  'outliner.c',
  'role.c',
  'side.c',
  'snapshot.c',
  'unmask.c',
  'values.c',
)
