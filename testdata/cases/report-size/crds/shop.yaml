apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: orders.shop.example.com
spec:
  group: shop.example.com
  scope: Namespaced
  names: {plural: orders, kind: Order}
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
              description: What the customer asked for, and where it is to be sent.
              oneOf:
                - properties: {lines: {minItems: 1}}
              properties:
                lines:
                  type: array
                  items:
                    type: object
                    properties:
                      count:
                        type: integer
                        description: How many of the article.
                        x-kubernetes-validations: [{rule: self > 0}]
                labels:
                  type: object
                  additionalProperties:
                    type: object
                    properties:
                      colour: {type: string}
    - name: v1beta1
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: string, description: The whole order as one line of text.}
    - name: v1alpha1
      served: false
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            article: {type: string, description: The one article that could be ordered.}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: carts.shop.example.com
spec:
  group: shop.example.com
  scope: Namespaced
  names: {plural: carts, kind: Cart}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object}
