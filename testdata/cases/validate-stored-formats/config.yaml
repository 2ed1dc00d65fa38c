baseline: baseline.yaml
validate:
  crds: [crds]
  paths: [deploy]
  saved: [saved.yaml]
