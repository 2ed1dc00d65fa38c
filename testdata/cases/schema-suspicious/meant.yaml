apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names: {plural: widgets, kind: Widget}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                exact: {type: string, minLength: 3, maxLength: 3}
                ratio: {type: number, enum: [1, 1.5]}
                mode: {type: string, nullable: true, enum: [fast, null]}
                labels: {type: object, required: [app], additionalProperties: {type: string}}
                open: {type: object, required: [any], x-kubernetes-preserve-unknown-fields: true}
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  required: [kind]
                  properties:
                    metadata: {type: object, required: [name]}
