apiVersion: {{ include "crdVersion" . }}
kind: CustomResourceDefinition
metadata: {name: computeds.example.com}
spec:
  group: example.com
  version: v1
  names: {kind: Computed, plural: computeds}
  validation: {openAPIV3Schema: {type: object}}
