apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: braces.example.com
spec:
  group: example.com
  names: {kind: Brace, plural: braces}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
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
          action:
            type: string
            description: 'Kept. Use {{`{{ a. B }}`}} here. And more.'
          condition:
            type: string
            description: 'Kept. {{ if .a }}Yes. No.{{ end }} And more.'
          closed:
            type: string
            description: 'Use {{ .a }}. And a good deal more.'
          unclosed:
            type: string
            description: 'Type {{ first. And a good deal more.'
