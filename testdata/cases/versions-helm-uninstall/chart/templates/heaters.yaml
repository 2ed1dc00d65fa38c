{{- if .Values.heaters }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: heaters.example.com}
spec:
  group: example.com
  names: {kind: Heater, plural: heaters}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object}
{{- end }}
