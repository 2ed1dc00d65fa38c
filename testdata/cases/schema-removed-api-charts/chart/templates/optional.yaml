{{- if .Values.installCRDs }}
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: optionals.example.com}
spec:
  group: example.com
  version: v1
  names: {kind: Optional, plural: optionals}
  validation: {openAPIV3Schema: {type: object}}
{{- end }}
