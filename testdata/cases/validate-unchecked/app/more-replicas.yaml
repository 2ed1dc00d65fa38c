apiVersion: example.com/v1
kind: Queue
metadata: {name: mail}
spec: {replicas: 3}
