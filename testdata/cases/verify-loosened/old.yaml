apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Cluster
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
              name:
                type: string
                maxLength: 9 # lost
              paint:
                type: object
                # open
                properties:
                  coats: {type: integer, default: 2}
                  colour: {type: string} # lost
                  finish: {type: array, items: {type: object, properties: {gloss: {type: boolean}}}} # lost
              parts:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [id]
                items:
                  type: object
                  nullable: false # lost
                  # open
                  required:
                  - id
                  - size # lost
                  properties:
                    id: {type: string}
                    size: {type: integer} # lost
              tags:
                type: array
                x-kubernetes-list-type: atomic # lost
                items:
                  type: object
                  # open
                  additionalProperties: {type: string} # lost
