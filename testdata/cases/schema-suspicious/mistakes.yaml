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
              required: [replica]
              properties:
                replicas: {type: integer, minimum: 5, maximum: 3}
                ratio: {type: number, minimum: 1, maximum: 1, exclusiveMaximum: true}
                tls: {type: string, enum: [on, "off"]}
                names:
                  type: array
                  items: {type: string, maxLenght: 63}
