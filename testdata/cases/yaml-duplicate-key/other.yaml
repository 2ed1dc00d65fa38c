apiVersion: v1
kind: ConfigMap
metadata: {name: other}
data: {a: "1", a: "2"}
