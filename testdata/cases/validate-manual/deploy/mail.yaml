apiVersion: example.com/v1
kind: Queue
metadata:
  name: mail
spec:
  storage: Disk
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: mail
