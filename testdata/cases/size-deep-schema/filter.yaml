apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: filters.example.com}
spec:
  group: example.com
  names: {kind: Filter, plural: filters}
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
              any:
                type: array
                items:
                  type: object
                  properties:
                    any:
                      type: array
                      items:
                        type: object
                        properties:
                          equals: {type: string}
                    equals: {type: string}
