apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: helds.example.com
spec:
  group: example.com
  names: {kind: Held, plural: helds}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    {{- if .Values.brief }}
    schema:
      openAPIV3Schema:
        description: This text holds an action, {{ .Chart.Name }}, so it cannot go, and it is long enough to be over the limit when the other branch fits.
        type: object
    {{- else }}
    schema:
      openAPIV3Schema:
        description: This text can go. It is the longer of the two, by enough to make its branch the largest one before the edit, though not after it.
        type: object
        properties:
          spec: {type: object}
    {{- end }}
