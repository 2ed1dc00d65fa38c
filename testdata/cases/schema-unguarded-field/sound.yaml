apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  names: {kind: Lamp, plural: lamps}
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
            type: object
            required: [needed]
            properties:
              needed: {type: integer}
              preset: {type: integer, default: 1}
              a: {type: integer}
              b: {type: integer}
              mode: {type: string, enum: [dim, full]}
              pair:
                type: object
                properties:
                  left: {type: integer}
                x-kubernetes-validations:
                - rule: has(self.left)
                - {rule: self.left < 5, message: the rule above refuses the object anyway}
              named:
                type: object
                properties:
                  name: {type: string}
                x-kubernetes-validations:
                - {rule: self.name.size() > 0, message: it is meant to demand the field}
            x-kubernetes-validations:
            - rule: self.needed < 5 && self.preset < 5
            - rule: "!has(self.a) || self.a < 5"
            - rule: "has(self.a) && has(self.b) ? self.a <= self.b : true"
            - rule: self.?a.orValue(0) < 5
            - rule: "!has(self.mode) || self.mode != 'off' || self.b < 5"
          status:
            type: object
            properties:
              lit: {type: integer}
            x-kubernetes-validations:
            - rule: self.lit < 5
        x-kubernetes-validations:
        - rule: self.spec.needed < 5
