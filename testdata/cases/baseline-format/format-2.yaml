# Accepted sizes and findings. Refresh with `crdtrim check --write-baseline FILE`.
baseline: 2
crds:
  lamps.example.com:
    apply_bytes: 528
    etcd_bytes: 1135
    heap_bytes: 844866
    cel_cost: 2
    findings:
      schema/invalid@v1: error
