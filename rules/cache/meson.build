sources = files('cluster_wide_watch.c', 'footprint.c', 'pack.c', 'selector.c')
