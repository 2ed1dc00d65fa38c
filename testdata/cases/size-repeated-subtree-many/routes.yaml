apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: routes.example.com}
spec:
  group: example.com
  names: {kind: Route, plural: routes}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              a: {type: object, properties: {host: {type: string}, port: {type: integer}}}
              b: {type: object, properties: {host: {type: string}, port: {type: integer}}}
              c: {type: object, properties: {host: {type: string}, port: {type: integer}}}
              d: {type: object, properties: {host: {type: string}, port: {type: integer}}}
              e: {type: object, properties: {host: {type: string}, port: {type: integer}}}
              f: {type: object, properties: {host: {type: string}, port: {type: integer}}}
              g: {type: object, properties: {host: {type: string}, port: {type: integer}}}
              h: {type: object, properties: {host: {type: string}, port: {type: integer}}}
