apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: reads.example.com}
spec:
  group: example.com
  version: v1
  names: {kind: Read, plural: reads}
  validation: {openAPIV3Schema: {type: object}}
