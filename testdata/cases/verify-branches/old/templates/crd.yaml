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
          a:
            description: Write {{ "{{" }} .name }} here.
            type: string
          {{- if .Values.x }}
          b: {type: string}
          {{- end }}
          c:
            type: string
            default: &colour "{{ .Values.one }}"
            enum: [*colour]
            {{- if not .Values.x }}
            maxLength: 10
            {{- else }}
            maxLength: 20
            {{- end }}
          {{ .Values.key }}: {type: string}
