apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lamps.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Lamp, plural: lamps}
  versions:
  - name: v1
    served: true
    storage: true
    selectableFields: [{jsonPath: .spec.color}]
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              color: {type: string}
              bulbs:
                type: array
                items:
                  type: integer
                  x-kubernetes-validations:
                  - {rule: self > 0, reason: FieldValueForbidden}
                  - {rule: self < 9, reason: FieldValueForbidden}
