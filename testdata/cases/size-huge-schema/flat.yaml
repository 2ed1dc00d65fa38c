apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: forms.example.com}
spec:
  group: example.com
  names: {kind: Form, plural: forms}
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
              field0: {type: string}
              field1: {type: string}
              field2: {type: string}
              field3: {type: string}
              field4: {type: string}
              field5: {type: string}
