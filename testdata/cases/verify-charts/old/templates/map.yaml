apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-map
  labels:
    {{- include "labels" . | nindent 4 }}
data:
  word: {{ printf "%s-%s" .Values.word
    .Chart.AppVersion }}
  file: {{ tpl (.Files.Get "files/outer.txt") . }}
