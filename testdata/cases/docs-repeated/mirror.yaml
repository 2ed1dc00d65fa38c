apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: mirrors.example.com}
spec:
  group: example.com
  names: {kind: Mirror, plural: mirrors}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: false
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              server: {description: 'The address of a server, as host:port.', type: string}
              old: {description: Read by nobody., type: string}
              older: {description: Read by nobody., type: string}
  - name: v2
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status:
            type: object
            properties:
              server: {description: 'The address of a server, as host:port.', type: string}
          spec:
            type: object
            properties:
              fallback:
                type: object
                properties:
                  proxy:
                    type: object
                    properties:
                      server: {description: 'The address of a server, as host:port.', type: string}
              primary:
                type: object
                properties:
                  server: {description: 'The address of a server, as host:port.', type: string}
  - name: v1
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              server: {description: 'The address of a server, as host:port.', type: string}
