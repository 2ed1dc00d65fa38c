apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: merges.example.com}
spec:
  group: example.com
  names: {kind: Merge, plural: merges}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          a: &text
            description: Shared.
            type: string
          b:
            <<: *text
            description: Its own, over the merged one.
          c:
            type: object
            x-kubernetes-preserve-unknown-fields: true
            default: *text
