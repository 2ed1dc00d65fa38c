{{- if .Values.legacy }}
{{ .Files.Get "files/read.yaml" }}
{{- end }}
