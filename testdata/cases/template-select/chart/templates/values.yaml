apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: values.example.com
  labels:
    {{- toYaml (merge .Values.a .Values.b) | nindent 4 }}
spec:
  group: example.com
  names: {kind: Value, plural: values}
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
