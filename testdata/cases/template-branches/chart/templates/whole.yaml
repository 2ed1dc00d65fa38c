{{- if .Values.v1 }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: wholes.example.com
spec:
  group: example.com
  names: {kind: Whole, plural: wholes}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: A whole.
        type: object
        properties:
          spec:
            description: A whole.
            type: object
            properties:
              size:
                description: How large it is. This text is long, and both branches have it, so both must lose it.
                type: integer
{{- else }}
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: wholes.example.com
spec:
  group: example.com
  names: {kind: Whole, plural: wholes}
  scope: Cluster
  version: v1
  validation:
    openAPIV3Schema:
      description: A whole.
      type: object
      properties:
        spec:
          description: A whole.
          type: object
          properties:
            size:
              description: How large it is. This text is long, and both branches have it, so both must lose it.
              type: integer
{{- end }}
