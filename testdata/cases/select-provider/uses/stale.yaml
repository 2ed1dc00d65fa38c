apiVersion: store.cloud.example.com/v9
kind: Bucket
---
apiVersion: dns.cloud.example.com/v1
kind: Zone
