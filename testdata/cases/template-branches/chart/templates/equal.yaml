apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: equals.example.com
spec:
  group: example.com
  names: {kind: Equal, plural: equals}
  scope: Cluster
  {{- if .Values.two }}
  versions:
  - name: v1
    served: true
    storage: true
    selectableFields: [{jsonPath: .a}]
    schema:
      openAPIV3Schema: {description: New., type: object, properties: {a: {type: string}}}
  - name: v1beta1
    served: true
    storage: false
    schema:
      openAPIV3Schema: {description: Old., type: object, properties: {a: {type: string}}}
  {{- else }}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: |-
          This branch has fewer schema nodes than the other. It has more bytes, and limits count
          bytes, so it is the one that `check` and `size` must judge by. The other one is edited
          all the same, and keeps one description, since its versions' schemas must differ.
          Its own description can go.
        type: object
  {{- end }}
