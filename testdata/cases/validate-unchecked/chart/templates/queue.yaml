apiVersion: example.com/v1
kind: Queue
metadata:
  name: {{ .Release.Name }}
spec:
  storage: {{ .Values.storage }}
