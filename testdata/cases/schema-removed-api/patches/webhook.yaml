apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: lamps.example.com
spec:
  conversion: {strategy: Webhook}
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: lamps.example.com
spec:
  validation:
    openAPIV3Schema: {type: object}
