apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
 versions:
 - schema:
      openAPIV3Schema:
       a:
      openAPIV3Schema:
       description: 
{{end}}