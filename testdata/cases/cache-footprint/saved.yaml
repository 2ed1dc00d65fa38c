apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: web, namespace: default, uid: u-web, labels: {app: web, tier: "", rank: "2"}}
    data: {text: short}
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: db, namespace: default, uid: u-db, labels: {app: db, rank: "1", example.com/own: "yes"}}
    data: {text: a little longer}
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: dashboards, namespace: default, uid: u-dashboards, labels: {}}
    data: {text: the longest text by far and nothing that the operator reads}
