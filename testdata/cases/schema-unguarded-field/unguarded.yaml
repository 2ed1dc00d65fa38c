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
            required: [socket, since]
            properties:
              socket: {type: string, enum: [E27, E14]}
              since: {type: string, format: date-time}
              watts: {type: integer, minimum: 5}
              colour: {type: string}
            x-kubernetes-validations:
            - rule: self.colour != 'red' || self.watts < 40
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: fans.example.com}
spec:
  group: example.com
  names: {kind: Fan, plural: fans}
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
            properties:
              blade-count: {type: integer}
            x-kubernetes-validations:
            - rule: self.blade__dash__count == oldSelf.blade__dash__count
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: heaters.example.com}
spec:
  group: example.com
  names: {kind: Heater, plural: heaters}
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
            properties:
              coils:
                type: array
                maxItems: 5
                items:
                  type: object
                  properties:
                    hot: {type: boolean}
            x-kubernetes-validations:
            - rule: |
                !has(self.coils) || self.coils.all(c, has(c.hot) || !c.hot)
