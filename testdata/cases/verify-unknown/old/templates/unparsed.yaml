apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec: {{ "{" }}
  group: example.com, scope: Cluster}
