{{- if .Values.other }}
{{- end }}
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: unconditionals.example.com}
spec:
  group: example.com
  version: v1
  names: {kind: Unconditional, plural: unconditionals}
  validation: {openAPIV3Schema: {type: object}}
