cli_sources = files(
  'args.c',
  'completion.c',
  'configured.c',
  'flags.c',
  'help.c',
  'main.c',
  'options.c',
  'progress.c',
  'reports.c',
)
