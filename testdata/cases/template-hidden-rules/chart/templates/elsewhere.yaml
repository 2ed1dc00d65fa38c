apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: elsewheres.example.com
  labels:
    {{- include "labels" . | nindent 4 }}
spec:
  group: example.com
  names: {kind: Elsewhere, plural: elsewheres}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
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
          status:
            type: object
            x-kubernetes-validations:
            - rule: {{ .Values.rule | quote }}
