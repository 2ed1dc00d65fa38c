{{- if .Values.crds }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: as.example.com
  labels:
    {{- toYaml .Values.labels | nindent 4 }}
spec:
  group: example.com
  names: {kind: A, plural: as}
  versions:
  - name: v1
    served: {{ .Values.served }}
    schema:
      openAPIV3Schema:
        description: Takes {{ "{{" }} x }}. And more.
        properties:
          a:
            {{- if .Values.a }}
            description: |
              One. Two {{ .Values.b }}.
            {{- else }}
            title: t
            {{- end }}
          b:
            description: Only this.
{{- end }}
