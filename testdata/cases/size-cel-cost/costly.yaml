apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: lamps, kind: Lamp}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: array
            items: {type: string}
            x-kubernetes-validations:
            - rule: self.all(t, t.matches('^[a-z]+(-[a-z]+)*$'))
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: routes.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: routes, kind: Route}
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
            additionalProperties:
              type: object
              properties:
                path: {type: string, maxLength: 1024}
              x-kubernetes-validations:
              - rule: |-
                  !self.path.contains('//') &&
                    !self.path.contains('..')
                message: must be a clean path
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: quotas.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: quotas, kind: Quota}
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
              limit: {type: integer}
              namespace: {type: string, maxLength: 63}
            x-kubernetes-validations:
            - rule: self.limit < 10
              messageExpression: "'the limit is ' + string(self.limit)"
            - rule: self.namespace.matches('^[a-z]+$')
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ports.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: ports, kind: Port}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: array
            items: {type: integer}
            x-kubernetes-validations:
            - rule: self.exists(p, p > 1)
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: notes.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: notes, kind: Note}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: array
            maxItems: 2000
            default: [a, b]
            items:
              type: string
              maxLength: 10000
              x-kubernetes-validations:
              - rule: "!self.contains('<a')"
              - rule: "!self.contains('<b')"
              - rule: "!self.contains('<c')"
              - rule: "!self.contains('<d')"
              - rule: "!self.contains('<e')"
              - rule: "!self.contains('<f')"
              - rule: "!self.contains('<g')"
              - rule: "!self.contains('<h')"
              - rule: "!self.contains('<i')"
              - rule: "!self.contains('<j')"
              - rule: "!self.contains('<k')"
              - rule: "!self.contains('<l')"
              - rule: "!self.contains('<m')"
