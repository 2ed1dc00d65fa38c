core_sources += files(
  'apply.c',
  'breakdown.c',
  'cost.c',
  'etcd.c',
  'memory.c',
)
