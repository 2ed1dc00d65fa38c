apiVersion: example.com/v1
kind: Queue
metadata: {name: mail}
spec: {storage: Disk}
---
apiVersion: example.com/v1
kind: Queue
metadata: {name: audit}
spec:
  storage: Disk
  retention: ${RETENTION}
