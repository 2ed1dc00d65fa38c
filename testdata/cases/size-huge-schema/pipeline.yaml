apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pipelines.example.com}
spec:
  group: example.com
  names: {kind: Pipeline, plural: pipelines}
  scope: Namespaced
  versions:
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
              job:
                type: object
                properties:
                  steps:
                    type: array
                    items:
                      type: object
                      properties:
                        image: {type: string}
                        shell: {type: string}
  - name: v2
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              checks:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string}
                    limit0: {type: string}
                    limit1: {type: string}
                    limit2: {type: string}
                    limit3: {type: string}
                    limit4: {type: string}
                    limit5: {type: string}
                    limit6: {type: string}
                    limit7: {type: string}
              job:
                type: object
                properties:
                  name: {type: string}
                  steps:
                    type: array
                    items:
                      type: object
                      properties:
                        image: {type: string}
                        command:
                          type: array
                          items: {type: string}
                        user: {type: integer}
                        shell: {type: string}
