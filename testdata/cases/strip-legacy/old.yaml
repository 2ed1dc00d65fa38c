apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: olds.example.com}
spec:
  group: example.com
  version: v1
  names: {kind: Old, plural: olds}
  validation:
    openAPIV3Schema:
      description: doc
      definitions:
        description: {description: doc, type: string}
      patternProperties:
        title: {title: doc}
      dependencies:
        description: [title]
        title: {description: doc, required: [description]}
      additionalItems: {description: doc}
      items:
      - description: doc
        type: string
