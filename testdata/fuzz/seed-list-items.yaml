# A header.
---
apiVersion: |-
  apiextensions.k8s.io/v1
kind: "CustomResourceDefinition"
metadata:
  name: "as.example.com"
spec:
  group: "example.com"
  names:
    kind: "A"
    plural: "as"
  scope: "Cluster"
  versions:
    - name: "v1"
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          properties:
            description:
              anyOf:
                - properties:
                    {}
                  description: "v1.2.3  the It  of '' counts"
                  type: "object"
                - description: "counts counts of"
                  type:
                    "object"
                  'properties':
                    description:
                      description:
                        '日本語。
                       v1.2.3 It
                       of Replicas  🙂
                       of key:'
                      type: 'object'
                    default:
                      type: 'object'
              type: 'object'
          default:
          - false
          -