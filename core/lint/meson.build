core_sources += files(
  'baseline.c',
  'conf.c',
  'conf_writer.c',
  'config.c',
  'custom.c',
  'dispatch.c',
  'edit.c',
  'finding.c',
  'host.c',
  'linter.c',
  'loader.c',
  'registry.c',
)
