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
          a: {type: integer, maximum: 9223372036854775807}
          b: {type: number, multipleOf: 0.5}
          c: {type: integer, format: int32, minimum: -2147483649}
          d: {type: integer, minimum: 0.5}
          e: {type: string, format: date-tme}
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
    additionalPrinterColumns:
    - {name: C0, type: string, jsonPath: '.port'}
    - {name: C1, type: string, jsonPath: '.ports[?(@.name=="a.b")].nmae'}
    - {name: C2, type: string, jsonPath: '.ports.name'}
    - {name: C3, type: string, jsonPath: '.rooms.hall.dark'}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          ports: {type: array, items: {type: object, properties: {name: {type: string}}}}
          rooms: {type: object, additionalProperties: {type: object, properties: {lit: {type: string}}}}
          open: {type: object, x-kubernetes-preserve-unknown-fields: true}
