apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: helds.{{ .Values.group }}
spec:
  group: {{ .Values.group }}
  names: {kind: Held, plural: helds}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          goes:
            type: string
            {{- if .Values.long }}
            description: One branch.
            {{- else }}
            description: The other.
            {{- end }}
          computed:
            description: Made by {{ .Chart.Name }}.
            type: string
          continued:
            type: string
            description: |-
              More follows:
              {{- .Values.more | nindent 14 }}
          hollow:
            description: The only entry that is always there.
            {{- if .Values.typed }}
            type: string
            {{- end }}
