apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: runners.example.com}
spec:
  group: example.com
  names: {kind: Runner, plural: runners}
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
              endures:
                description: The taints that runners tolerate.
                type: array
                items:
                  type: object
                  properties:
                    effect: {description: The taint effect to match., type: string}
                    key: {description: The taint key., type: string}
                    operator: {description: Exists or Equal., type: string}
                    tolerationSeconds: {description: For how long., type: integer}
                    value: {description: The taint value., type: string}
                    reason: {description: Why the taint is tolerated., type: string}
              tolerations:
                description: How many failures a run may have.
                type: object
                properties:
                  key: {description: The name of the check., type: string}
                  value: {description: The failures allowed., type: integer}
              pods:
                description: The pods to run beside.
                type: object
                properties:
                  matchExpressions:
                    description: A list of requirements.
                    type: array
                    items:
                      type: object
                      properties:
                        key: {description: The label key., type: string}
                  matchLabels:
                    description: A map of labels.
                    type: object
                    additionalProperties: {type: string}
              quota:
                description: 'Not a ResourceRequirements: most of its fields are strangers.'
                type: object
                properties:
                  limits: {description: Daily limits., type: string}
                  requests: {description: Requests in a day., type: string}
                  owner: {description: Who pays., type: string}
