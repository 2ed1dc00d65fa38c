apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: relays.example.com}
spec:
  group: example.com
  names: {kind: Relay, plural: relays}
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
              source: {description: 'The address of a server, as host:port.', type: string}
              target: {description: 'The address of a server, as host:port.', type: string}
  - name: v2
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              target: {description: 'The address of a server, as host:port.', type: string}
              source: {description: 'The address of a server, as host:port.', type: string}
