apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.example.com
spec:
  group: example.com
  names: {kind: Queue, plural: queues}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [storage]
            x-kubernetes-validations:
            - rule: self.replicas <= self.maxReplicas
              message: must not exceed maxReplicas
              fieldPath: .replicas
            properties:
              storage:
                type: string
                enum: [Memory, Disk]
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: cannot be changed
              replicas: {type: integer, minimum: 1, default: 1}
              maxReplicas: {type: integer, default: 3}
              retention: {type: string, pattern: '^[0-9]+[hd]$'}
          status:
            type: object
            properties:
              ready: {type: boolean}
