apiVersion: snapshots.example.com/v1
kind: Repository
metadata:
  name: offsite
spec:
  password: {name: offsite, key: password}
  s3:
    bucket: snapshots
    endpoint: https://s3.example.com
---
apiVersion: snapshots.example.com/v1
kind: Backup
metadata:
  name: before-upgrade
spec:
  description: The orders database, before the upgrade
  repository: offsite
  claims:
    matchLabels: {app: orders}
