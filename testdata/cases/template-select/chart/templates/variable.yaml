{{- if .Values.install }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: variables.example.com
  {{- $name := "a" }}
spec:
  group: example.com
  names: {kind: Variable, plural: variables}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            description: The spec.
            type: object
            properties:
              inner:
                type: object
                properties:
                  a: {type: string}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
{{- end }}
