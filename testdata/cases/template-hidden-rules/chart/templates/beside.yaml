apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: besides.example.com
spec:
  group: example.com
  names: {kind: Beside, plural: besides}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        {{- include "rules" . | nindent 8 }}
        properties:
          spec:
            description: The spec.
            type: object
            properties:
              inner:
                type: object
                properties:
                  a: {type: string}
