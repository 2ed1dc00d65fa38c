apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: blanks.example.com
spec:
  group: example.com
  names: {kind: Blank, plural: blanks}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        {{- if .Values.a }}
        default: |
          Text.
        {{- if .Values.b }}
        nullable: true
        {{- end }}
              
        description: Without this, the next action would trim the blanks above from the default.
        {{- end }}
        type: object
