{{- if not .Values.legacy }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: twins.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Twin, plural: twins}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
{{- end }}
