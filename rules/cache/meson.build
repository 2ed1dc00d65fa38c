sources = files('cluster_wide_watch.c', 'footprint.c', 'objects.c', 'pack.c', 'selector.c')
