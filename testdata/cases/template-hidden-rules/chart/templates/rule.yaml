apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: rules.example.com
spec:
  group: example.com
  names: {kind: Rule, plural: rules}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations:
        - rule: {{ .Values.rule | quote }}
        properties:
          spec:
            description: The spec.
            type: object
            properties:
              inner:
                type: object
                properties:
                  a: {type: string}
