apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: hazards.example.com}
spec:
  group: example.com
  names: {kind: Hazard, plural: hazards}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    selectableFields: [{jsonPath: .spec.picked.id}]
    schema:
      openAPIV3Schema:
        type: object
        anyOf:
        - properties: {spec: {properties: {either: {properties: {a: {minimum: 1}}}}}}
        properties:
          metadata: {type: object}
          spec:
            type: object
            x-kubernetes-validations:
            - rule: self.my__dash__limits.cpu > 0 && has(self.free)
            properties:
              name: {type: string}
              my-limits: {type: object, properties: {cpu: {type: integer}}}
              picked: {type: object, properties: {id: {type: string}}}
              either: {type: object, properties: {a: {type: integer}}}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [port]
                items: {type: object, required: [port], properties: {port: {type: integer}}}
              rows:
                type: array
                x-kubernetes-validations: [{rule: "self.all(r, r in [r])"}]
                items: {type: object, required: [cell], properties: {cell: {type: integer}}}
              free:
                type: object
                x-kubernetes-validations: [{rule: has(self.tags)}]
                properties:
                  mode: {type: string, default: fast}
                  tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
