apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: junctors.example.com
spec:
  group: example.com
  names: {kind: Junctor, plural: junctors}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        anyOf: {{ toJson .Values.choices }}
        properties:
          spec:
            description: The spec.
            type: object
            properties:
              inner:
                type: object
                properties:
                  a: {type: string}
