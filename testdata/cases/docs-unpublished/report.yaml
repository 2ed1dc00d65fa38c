apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: reports.example.com}
spec:
  group: example.com
  names: {kind: Report, plural: reports}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: false
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              title: {description: The heading., type: string, title: Title}
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: A Report.
        type: object
        properties:
          apiVersion: {description: The version of the schema., type: string}
          kind: {description: The kind of the object., type: string}
          spec:
            type: object
            properties:
              kind:
                description: The kind of report.
                type: string
                example: weekly
                externalDocs: {url: 'https://example.com/kinds'}
              example: {description: A field that is only called example., type: string}
