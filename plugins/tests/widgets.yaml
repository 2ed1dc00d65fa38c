apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: A Widget is an item of a TODO list.
        type: object
        properties:
          spec:
            type: object
            properties:
              colour:
                description: |-
                  The colour of the casing.

                  TODO: ask whether anyone still reads this, and remove the field in v2 if not.
                  The pattern below should have been an enum.
                pattern: ^[a-z]+$
                type: string
              description:
                description: TODO document this.
                type: string
              size:
                description: FIXME in which unit?
                type: integer
