{{- if .Values.on }}
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
spec:
  activate:
  - "*.mail.cloud.example.com"
  {{- toYaml .Values.more | nindent 2 }}
{{- end }}
