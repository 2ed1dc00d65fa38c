apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: comments.example.com
spec:
  group: example.com
  names: {kind: Comment, plural: comments}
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
{{/*
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: olds.example.com
spec:
  group: example.com
  names: {kind: Old, plural: olds}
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
*/}}
