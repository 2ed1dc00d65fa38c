apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: digests.example.com}
spec:
  group: example.com
  names: {kind: Digest, plural: digests}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: false
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          kind: {description: The kind of the object., type: string}
          spec: {description: What to sum up., type: object}
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          kind: {description: The kind of the object., type: string}
          spec: {description: What to sum up., type: object}
