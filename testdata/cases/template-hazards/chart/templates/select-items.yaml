apiVersion: v1
kind: List
items:
- {{ include "other" . | nindent 2 }}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: bs.example.com}
  spec:
    group: example.com
    names: {kind: B, plural: bs}
