{{- range .Values.extra }}
- {{ . }}
not: [yaml
{{- end }}
