baseline: 3
crds: {}
objects:
- "objects/invalid queues.example.com Queue/orders spec.replicas rule:self.replicas <= self.maxReplicas"
- "objects/invalid queues.example.com Queue/orders spec.storage enum"
- "objects/unknown-field queues.example.com Queue/orders spec.retension unknown"
