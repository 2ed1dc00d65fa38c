apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: depots.example.com}
spec:
  group: example.com
  names: {kind: Depot, plural: depots}
  scope: Namespaced
  versions:
  - name: v2
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          east: {type: object, properties: {a: {type: string}, b: {type: string}, c: {type: string}, d: {type: string}, e: {type: string}}}
          west: {type: object, properties: {a: {type: string}, b: {type: string}, c: {type: string}, d: {type: string}}}
          north: {type: object, properties: {a: {type: string}, b: {type: string}, c: {type: string}}}
  - name: v1
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          east: {type: object, properties: {a: {type: string}, b: {type: string}}}
          south: {type: object, properties: {a: {type: string}, b: {type: string}, c: {type: string}, d: {type: string}, e: {type: string}, f: {type: string}}}
