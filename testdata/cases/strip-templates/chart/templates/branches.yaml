{{- define "labels" -}}
team: a
{{- end -}}
apiVersion: {{ .Values.api }}
kind: CustomResourceDefinition
metadata:
  name: branches.example.com
spec:
  group: example.com
  names: {kind: Branch, plural: branches}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      {{- if .Values.full }}
      openAPIV3Schema:
        description: The larger branch is the one that counts.
        type: object
        properties:
          a:
            type: string
            {{- if .Values.old }}
            nullable: true
            description: Deprecated.
            {{- else }}
            nullable: false
            description: An a.
            {{- end }}
          b:
            default: |
              data
            description: Without this, the blanks of the next line would be data.
                {{ if .Values.long }}
            minLength: 1
                {{ end }}
            type: string
      {{- else }}
      openAPIV3Schema:
        description: Open.
        type: object
      {{- end }}
