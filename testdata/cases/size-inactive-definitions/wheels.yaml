apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata: {name: wheels.pottery.example.com}
spec:
  state: Active
  group: pottery.example.com
  scope: Namespaced
  names: {kind: Wheel, plural: wheels, categories: [managed]}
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
              size: {type: integer}
