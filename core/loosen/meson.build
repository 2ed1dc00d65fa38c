core_sources += files(
  'collapse.c',
  'cross_pruning.c',
  'loosen.c',
  'loosen_needs.c',
  'looser.c',
  'observers.c',
  'stub.c',
  'version_losses.c',
)
