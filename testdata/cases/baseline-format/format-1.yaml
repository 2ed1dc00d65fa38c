# Accepted sizes and findings. Refresh with `crdtrim check --write-baseline`.
baseline: 1
crds:
  widgets.example.com:
    apply_bytes: 1349
    etcd_bytes: 1970
    heap_bytes: 1101064
    findings:
      size/budget: error
