apiVersion: v1
kind: List
items:
- apiVersion: example.com/v1
  kind: Queue
  metadata: {name: mail, namespace: shop, resourceVersion: "412"}
  spec: {storage: Memory, replicas: 1, maxReplicas: 3}
  status: {ready: true}
