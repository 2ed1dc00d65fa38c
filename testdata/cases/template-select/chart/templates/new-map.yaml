apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: freshs.example.com
  labels:
    {{- toYaml (merge (dict) .Values.a .Values.b) | nindent 4 }}
spec:
  group: example.com
  names: {kind: Fresh, plural: freshs}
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
