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
        type: object
        properties:
          a:
            type: string
            enum:
            - one
            - two
            x-kubernetes-validations:
            - rule: self.startsWith('a long beginning that both sides have in common') && self.size() < 10 && self.endsWith('and a long end that they share as well')
          b: {type: integer, minimum: 1, maximum: 5}
