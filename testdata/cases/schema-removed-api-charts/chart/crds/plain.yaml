apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: plains.example.com}
spec:
  group: example.com
  version: v1
  names: {kind: Plain, plural: plains}
  validation: {openAPIV3Schema: {type: object}}
