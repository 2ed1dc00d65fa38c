apiVersion: example.com/v1
kind: Queue
metadata:
  name: orders
spec:
  storage: disk
  replicas: 5
  retension: 7d
