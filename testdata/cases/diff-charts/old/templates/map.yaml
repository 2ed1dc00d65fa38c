apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {replicas: "{{ .Values.replicas }}"}
