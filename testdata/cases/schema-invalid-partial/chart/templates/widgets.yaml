apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.{{ .Values.group }}
  labels:
    {{- include "widgets.labels" . | nindent 4 }}
    {{ .Values.labelKey }}: {{ .Chart.Version | quote }}
spec:
  group: {{ .Values.group }}
  names: {plural: widgets, kind: Widget}
  scope: {{ .Values.scope }}
  versions:
    - name: v1
      served: {{ .Values.served }}
      storage: {{ .Values.stored }}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            ready:
              type: boolean
            spec:
              type: object
              required: [color]
              {{- if .Values.strict }}
              properties:
                size:
                  {{- toYaml .Values.sizeSchema | nindent 18 }}
              {{- else }}
              additionalProperties: {type: string}
              {{- end }}
