apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: unserveds.example.com
spec:
  group: example.com
  names: {kind: Unserved, plural: unserveds}
  scope: Cluster
  versions:
  - name: v1
    served: false
    storage: false
    {{- toYaml .Values.more | nindent 4 }}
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
  - {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
