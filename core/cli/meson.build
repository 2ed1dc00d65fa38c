cli_sources = files(
  'completion.c',
  'help.c',
  'main.c',
  'progress.c',
  'reports.c',
)
