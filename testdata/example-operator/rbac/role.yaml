---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: snapshot-operator
rules:
- apiGroups: [""]
  resources: [configmaps, persistentvolumeclaims, secrets]
  verbs: [get, list, watch]
- apiGroups: [batch]
  resources: [jobs]
  verbs: [create, delete, get, list, watch]
- apiGroups: [snapshots.example.com]
  resources: [backups, repositories, schedules]
  verbs: [create, delete, get, list, patch, update, watch]
- apiGroups: [snapshots.example.com]
  resources: [backups/status, repositories/status, schedules/status]
  verbs: [get, patch, update]
