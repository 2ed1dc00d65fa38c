apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: topics.example.com
spec:
  group: example.com
  names: {kind: Topic, plural: topics}
  scope: Namespaced
  versions:
  - name: v1beta1
    {{- if .Values.beta }}
    storage: true
    {{- else }}
    storage: false
    {{- end }}
    served: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {size: {type: string}}}
  - name: v1
    served: true
    storage: {{ not .Values.beta }}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {size: {type: integer}}}
