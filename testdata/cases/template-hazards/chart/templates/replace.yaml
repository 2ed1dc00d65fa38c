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
          literal:
            type: object
            default: {subject: '{{ "{{" }} .name }}'}
            properties:
              subject: {type: string}
          escaped:
            description: "Write \x7b{ .name }} here. This sentence is too long to stay."
            type: string
