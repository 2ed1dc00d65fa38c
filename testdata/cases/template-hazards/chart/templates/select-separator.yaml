apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: bs.example.com}
spec:
  group: example.com
  versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]
  names: {kind: B, plural: bs}
--- {{- if .Values.a }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]
  names: {kind: A, plural: as}
{{- end }}
