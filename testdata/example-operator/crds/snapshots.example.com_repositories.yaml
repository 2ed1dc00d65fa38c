---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: repositories.snapshots.example.com
spec:
  group: snapshots.example.com
  names:
    kind: Repository
    listKind: RepositoryList
    plural: repositories
    singular: repository
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.snapshots
      name: Snapshots
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: A Repository is encrypted storage for snapshots.
        properties:
          apiVersion:
            description: |-
              The group and version of the schema that this object is written in. The server may
              convert it to another version.
            type: string
          kind:
            description: The type of this object, in CamelCase. It cannot be changed.
            type: string
          metadata:
            type: object
          spec:
            description: Where the snapshots are, and how to reach them.
            properties:
              compression:
                default: Fast
                description: How hard to compress new data.
                enum:
                - None
                - Fast
                - Best
                type: string
              password:
                description: The password that the snapshots are encrypted with. Without
                  it nothing can be restored.
                properties:
                  key:
                    description: |-
                      The key whose value is read. It must be a valid key of a Secret: letters, digits, '-',
                      '_' and '.'. Trailing newlines in the value are dropped.
                    type: string
                  name:
                    description: |-
                      The name of the Secret, in the namespace of the object that refers to it. The operator
                      watches it, and a change takes effect at the next run. See
                      https://docs.example.com/snapshots/v1.4/credentials.html for how to rotate it.
                    type: string
                  optional:
                    description: |-
                      Whether the Secret or its key may be missing. If false, the run waits and the Ready
                      condition names what it waits for.
                    type: boolean
                required:
                - key
                - name
                type: object
                x-kubernetes-map-type: atomic
              s3:
                description: A bucket of any service that speaks the S3 protocol.
                properties:
                  accessKeyID:
                    description: The name of the access key.
                    properties:
                      key:
                        description: |-
                          The key whose value is read. It must be a valid key of a Secret: letters, digits, '-',
                          '_' and '.'. Trailing newlines in the value are dropped.
                        type: string
                      name:
                        description: |-
                          The name of the Secret, in the namespace of the object that refers to it. The operator
                          watches it, and a change takes effect at the next run. See
                          https://docs.example.com/snapshots/v1.4/credentials.html for how to rotate it.
                        type: string
                      optional:
                        description: |-
                          Whether the Secret or its key may be missing. If false, the run waits and the Ready
                          condition names what it waits for.
                        type: boolean
                    required:
                    - key
                    - name
                    type: object
                    x-kubernetes-map-type: atomic
                  bucket:
                    description: The name of the bucket.
                    type: string
                    x-kubernetes-validations:
                    - message: bucket cannot be changed
                      rule: self == oldSelf
                  endpoint:
                    description: The URL of the service.
                    type: string
                  secretAccessKey:
                    description: The secret part of the access key.
                    properties:
                      key:
                        description: |-
                          The key whose value is read. It must be a valid key of a Secret: letters, digits, '-',
                          '_' and '.'. Trailing newlines in the value are dropped.
                        type: string
                      name:
                        description: |-
                          The name of the Secret, in the namespace of the object that refers to it. The operator
                          watches it, and a change takes effect at the next run. See
                          https://docs.example.com/snapshots/v1.4/credentials.html for how to rotate it.
                        type: string
                      optional:
                        description: |-
                          Whether the Secret or its key may be missing. If false, the run waits and the Ready
                          condition names what it waits for.
                        type: boolean
                    required:
                    - key
                    - name
                    type: object
                    x-kubernetes-map-type: atomic
                  tls:
                    description: |-
                      How the connection is secured. Without it, the system's certificate authorities are
                      trusted.
                    properties:
                      ca:
                        description: The certificate authorities to trust, in PEM.
                        properties:
                          key:
                            description: |-
                              The key whose value is read. It must be a valid key of a Secret: letters, digits, '-',
                              '_' and '.'. Trailing newlines in the value are dropped.
                            type: string
                          name:
                            description: |-
                              The name of the Secret, in the namespace of the object that refers to it. The operator
                              watches it, and a change takes effect at the next run. See
                              https://docs.example.com/snapshots/v1.4/credentials.html for how to rotate it.
                            type: string
                          optional:
                            description: |-
                              Whether the Secret or its key may be missing. If false, the run waits and the Ready
                              condition names what it waits for.
                            type: boolean
                        required:
                        - key
                        - name
                        type: object
                        x-kubernetes-map-type: atomic
                      cert:
                        description: The client's certificate, in PEM.
                        properties:
                          key:
                            description: |-
                              The key whose value is read. It must be a valid key of a Secret: letters, digits, '-',
                              '_' and '.'. Trailing newlines in the value are dropped.
                            type: string
                          name:
                            description: |-
                              The name of the Secret, in the namespace of the object that refers to it. The operator
                              watches it, and a change takes effect at the next run. See
                              https://docs.example.com/snapshots/v1.4/credentials.html for how to rotate it.
                            type: string
                          optional:
                            description: |-
                              Whether the Secret or its key may be missing. If false, the run waits and the Ready
                              condition names what it waits for.
                            type: boolean
                        required:
                        - key
                        - name
                        type: object
                        x-kubernetes-map-type: atomic
                      insecureSkipVerify:
                        description: Accept any certificate. Use this only while testing.
                        type: boolean
                      key:
                        description: The client's private key, in PEM.
                        properties:
                          key:
                            description: |-
                              The key whose value is read. It must be a valid key of a Secret: letters, digits, '-',
                              '_' and '.'. Trailing newlines in the value are dropped.
                            type: string
                          name:
                            description: |-
                              The name of the Secret, in the namespace of the object that refers to it. The operator
                              watches it, and a change takes effect at the next run. See
                              https://docs.example.com/snapshots/v1.4/credentials.html for how to rotate it.
                            type: string
                          optional:
                            description: |-
                              Whether the Secret or its key may be missing. If false, the run waits and the Ready
                              condition names what it waits for.
                            type: boolean
                        required:
                        - key
                        - name
                        type: object
                        x-kubernetes-map-type: atomic
                    type: object
                required:
                - bucket
                type: object
            required:
            - password
            - s3
            type: object
          status:
            description: The state of the repository.
            properties:
              conditions:
                description: The latest observations of the object's state.
                items:
                  description: One aspect of the object's state.
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                    message:
                      description: The details, for people to read.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: The generation of the object that the condition
                        was computed from.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: The cause of the last change, as one CamelCase
                        word.
                      maxLength: 1024
                      type: string
                    status:
                      description: Whether the condition holds.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: The name of the condition, such as Ready.
                      maxLength: 316
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              snapshots:
                description: How many snapshots it holds.
                format: int32
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
