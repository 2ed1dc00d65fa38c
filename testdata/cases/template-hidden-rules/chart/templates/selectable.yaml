apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: selectables.example.com
spec:
  group: example.com
  names: {kind: Selectable, plural: selectables}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    selectableFields:
    - jsonPath: {{ .Values.path }}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            description: The spec.
            type: object
            properties:
              inner:
                type: object
                properties:
                  a: {type: string}
