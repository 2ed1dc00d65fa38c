{{- if .Values.x }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-first
stringData:
  password: {{ "hunter1" | quote }}
---
apiVersion: v1
kind: Secret
metadata:
  name: second
---
{{- end }}
---
apiVersion: v1
kind: Secret
metadata:
  name: third
