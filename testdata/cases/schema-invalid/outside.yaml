apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
  labels: {version: 1.5}
spec:
  group: example.com
  names: {plural: widgets, kind: Widget}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      deprecationWarning: Use v2.
      additionalPrinterColumns:
        - {name: Age, type: time, jsonPath: metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          type: object
  conversion: {strategy: Webhook}
