apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gadgets.example.com
spec:
  group: example.com
  names: {kind: Gadget, plural: gadgets}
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
            description: About {{ .Values.word }}.
            type: string
          b:
            description: All that keeps `b` from being null.
            {{- if .Values.x }}
            type: string
            {{- end }}
