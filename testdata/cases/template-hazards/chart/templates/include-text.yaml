apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          first:
            description: Goes, as it stands above the action.
            type: string
          spec:
            {{- include "open" . | nindent 12 }}
              title: Data.
              example: Data.
          next:
            description: Goes, as its key closes what was printed.
            type: string
