apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: builds.example.com}
spec:
  group: example.com
  names: {kind: Build, plural: builds}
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
              hooks:
                type: object
                properties:
                  after:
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
                      description: Copies may differ in documentation.
                  on.error:
                    type: object
                    properties:
                      image: {type: string}
                      command:
                        type: array
                        items: {type: string}
                      user: {type: integer}
                      shell: {type: string}
              main:
                type: object
                properties:
                  image: {type: string}
                  command:
                    type: array
                    items: {type: string}
                  user: {type: integer}
                  shell: {type: string}
              other:
                type: object
                properties:
                  image: {type: string}
                  command:
                    type: array
                    items: {type: string}
                  user: {type: string}
                  shell: {type: string}
