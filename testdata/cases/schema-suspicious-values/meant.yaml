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
    additionalPrinterColumns:
    - {name: C0, type: string, jsonPath: '.metadata.labels.a'}
    - {name: C1, type: string, jsonPath: '.ports[*].name'}
    - {name: C2, type: string, jsonPath: '.rooms.hall.lit'}
    - {name: C3, type: string, jsonPath: '.open.a.b'}
    - {name: C4, type: string, jsonPath: '.rooms.a\.b.lit'}
    - {name: C5, type: string, jsonPath: '..name'}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          ports: {type: array, items: {type: object, properties: {name: {type: string}}}}
          rooms: {type: object, additionalProperties: {type: object, properties: {lit: {type: string}}}}
          open: {type: object, x-kubernetes-preserve-unknown-fields: true}
          a: {type: integer, format: int64, minimum: -9223372036854774784, maximum: 9007199254740992}
          b: {type: number, minimum: 0.5, multipleOf: 2}
          c: {type: integer, format: int32, minimum: -2147483648, maximum: 2147483647}
          d: {type: string, format: date-time}
          e: {type: string, format: binary}
