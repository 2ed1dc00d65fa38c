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
            type: object
            properties:
              replicas: {type: integer}
              time-zone: {type: string}
              namespace: {type: string}
            x-kubernetes-validations:
            - rule: self.replica > 0
            - rule: self.time-zone != ''
            - rule: |-
                self.replicas > 0 &&
                  self.replicas = 1
              message: must be one
            - rule: self.namespace.matches('\d')
            - rule: self.namespace != null
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: typos.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: typos, kind: Typo}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: string
            x-kubernetes-validations:
            - rule: self.startswith('a')
