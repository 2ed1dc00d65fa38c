{{- define "l" -}}
team: a
{{- end -}}
kind: {{ .k }}
