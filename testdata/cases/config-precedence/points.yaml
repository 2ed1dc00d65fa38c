apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: points.example.com}
spec:
  group: example.com
  names: {kind: Point, plural: points}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          y: {type: number, description: TODO}
