resources: [queues.yaml]
patches:
- path: more-replicas.yaml
