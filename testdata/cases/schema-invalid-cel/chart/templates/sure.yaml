apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tags.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: tags, kind: Tag}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            description: Tags of {{ .Release.Name | quote }}
            type: array
            items: {type: string, maxLength: 99}
            x-kubernetes-validations:
            - rule: self.all(t, t.contains('a'))
