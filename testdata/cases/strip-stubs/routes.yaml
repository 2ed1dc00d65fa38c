apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: routes.example.com}
spec:
  group: example.com
  names: {kind: Route, plural: routes}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: false
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          metadata: {type: object}
          spec:
            description: None of the documentation or validation stays.
            type: object
            required: [ports]
            x-kubernetes-validations: [{rule: size(self.ports) > 0}]
            properties:
              host: {type: string, pattern: '^[a-z.]+$'}
              aliases: {type: array, items: {type: string}, x-kubernetes-list-type: atomic}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [port, protocol]
                items:
                  type: object
                  required: [name, port]
                  properties:
                    name: {type: string}
                    port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                    protocol: {type: string, enum: [TCP, UDP], default: TCP}
              labels:
                type: object
                x-kubernetes-map-type: granular
                additionalProperties: {type: string}
              zones:
                type: object
                additionalProperties:
                  type: array
                  nullable: true
                  x-kubernetes-list-type: set
                  items: {type: object, x-kubernetes-map-type: atomic, properties: {name: {type: string}}}
              "on":
                type: object
                default: {rows: [[1, 2.5], [], [{a: "no", b: null}]], "x: y": "a\nb", empty: {}}
                x-kubernetes-preserve-unknown-fields: true
              template: {type: object, x-kubernetes-embedded-resource: true, properties: {spec: {type: object}}}
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object}
