apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  names: {kind: Lamp, plural: lamps}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          volume:
            type: object
            properties:
              ephemeral:
                type: object
                properties:
                  volumeClaimTemplate: {type: object, properties: {metadata: {type: object}}}
          template: {type: object, properties: {metadata: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: fans.example.com}
spec:
  group: example.com
  names: {kind: Fan, plural: fans}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          ephemeral:
            type: object
            properties:
              volumeClaimTemplate: {type: object, properties: {metadata: {type: object}}}
