{{- if .Values.legacy }}
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: twins.example.com}
spec:
  group: example.com
  version: v1
  names: {kind: Twin, plural: twins}
  validation: {openAPIV3Schema: {type: object}}
{{- end }}
