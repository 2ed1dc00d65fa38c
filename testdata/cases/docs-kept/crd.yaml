apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: notes.example.com
spec:
  group: example.com
  names: {kind: Note, plural: notes}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          a:
            description: &text This text is long enough for two copies of it to be most of the CRD. This text is long enough for two copies of it to be most of the CRD. This text is long enough for two copies of it to be most of the CRD. This text is long enough for two copies of it to be most of the CRD. This text is long enough for two copies of it to be most of the CRD. This text is long enough for two copies of it to be most of the CRD.
            type: string
          b: {description: *text, type: string}
          c: {description: *text, type: string}
          d: {description: *text, type: string}
          e: {description: *text, type: string}
          f: {description: *text, type: string}
