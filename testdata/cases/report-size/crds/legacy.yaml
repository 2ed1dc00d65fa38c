apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: vans.depot.example.com
spec:
  group: depot.example.com
  version: v1
  scope: Cluster
  names: {plural: vans, kind: Van}
  validation:
    openAPIV3Schema:
      properties:
        plate: {type: string, description: As it is written on the van.}
