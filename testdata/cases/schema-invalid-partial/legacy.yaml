apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: gadgets.example.com
spec:
  group: example.com
  names: {plural: gadgets, kind: Gadget}
  version: v1
  validation:
    openAPIV3Schema:
      properties:
        spec: {required: [color]}
