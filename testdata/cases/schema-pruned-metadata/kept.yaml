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
          metadata: {type: object}
          declared: {type: object, properties: {metadata: {type: object, properties: {name: {type: string}}}}}
          open: {type: object, properties: {metadata: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
          map: {type: object, properties: {metadata: {type: object, additionalProperties: {type: string}}}}
          text: {type: object, properties: {metadata: {type: string}}}
          resource: {type: object, x-kubernetes-embedded-resource: true, properties: {metadata: {type: object}}}
          status: {type: object, properties: {metadata: {type: object}}}
