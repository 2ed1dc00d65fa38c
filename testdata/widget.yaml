# A small CRD for the golden cases.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names:
    kind: Widget
    plural: widgets
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: false
    storage: false
    schema:
      openAPIV3Schema:
        description: An old widget.
        type: object
        properties:
          spec:
            type: object
            properties:
              size:
                type: integer
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: A widget.
        type: object
        properties:
          spec:
            description: What is wanted.
            type: object
            properties:
              colour:
                description: 'Its colour. Deprecated: use paint.'
                type: string
              paint:
                description: How it is painted.
                type: object
                properties:
                  coats:
                    default: 2
                    description: |-
                      The number of coats, e.g. 2. Since v1.2.3 see https://example.com/a.b for
                      more. Größer ist teurer.
                    type: integer
              parts:
                description: What it is made of.
                type: array
                items:
                  type: object
                  properties:
                    name:
                      description: The name of a part. TODO say more.
                      type: string
          status:
            description: What is the case.
            type: object
            properties:
              ready:
                description: Whether the widget can be used yet.
                type: boolean
