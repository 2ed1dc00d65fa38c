---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: schedules.snapshots.example.com
spec:
  group: snapshots.example.com
  names:
    kind: Schedule
    listKind: ScheduleList
    plural: schedules
    singular: schedule
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.cron
      name: Cron
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: A Schedule creates Backups at set times, and deletes the old
          ones.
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
            description: When to back up, and what to keep.
            properties:
              cron:
                description: |-
                  When to run, as five fields of cron, e.g. "30 2 * * *". A run that is missed by more
                  than an hour is skipped.
                type: string
              retention:
                description: How many Backups to keep. One that any of these counts
                  covers is kept.
                properties:
                  daily:
                    description: The last of each day, for this many days.
                    format: int32
                    minimum: 0
                    type: integer
                  last:
                    default: 3
                    description: This many of the newest.
                    format: int32
                    minimum: 1
                    type: integer
                  weekly:
                    description: The last of each week, for this many weeks.
                    format: int32
                    minimum: 0
                    type: integer
                type: object
              suspend:
                description: Whether to create no Backups for now.
                type: boolean
              template:
                description: The spec of each Backup.
                properties:
                  agent:
                    description: The pod that reads the volumes and uploads them.
                    properties:
                      container:
                        description: Overrides for the agent's container.
                        properties:
                          args:
                            description: Arguments of the command. References such
                              as $(NAME) are replaced from the environment.
                            items:
                              type: string
                            type: array
                          command:
                            description: The program to run, without a shell. The
                              default is the image's entry point.
                            items:
                              type: string
                            type: array
                          env:
                            description: |-
                              Environment variables. The operator adds SNAPSHOT_ID and SNAPSHOT_PATH, which cannot be
                              overridden.
                            items:
                              description: One environment variable.
                              properties:
                                name:
                                  description: The name of the variable.
                                  type: string
                                value:
                                  description: Its value. Leave this empty when valueFrom
                                    is set.
                                  type: string
                                valueFrom:
                                  description: Where to read the value from when the
                                    container starts.
                                  properties:
                                    configMapKeyRef:
                                      description: A key of a ConfigMap.
                                      properties:
                                        key:
                                          description: |-
                                            The key whose value is read. It must be a valid key of a ConfigMap: letters, digits,
                                            '-', '_' and '.'. Trailing newlines in the value are dropped.
                                          type: string
                                        name:
                                          description: |-
                                            The name of the ConfigMap, in the namespace of the object that refers to it. The
                                            operator watches it, and a change takes effect at the next run. See
                                            https://docs.example.com/snapshots/v1.4/credentials.html for how to rotate it.
                                          type: string
                                        optional:
                                          description: |-
                                            Whether the ConfigMap or its key may be missing. If false, the run waits and the Ready
                                            condition names what it waits for.
                                          type: boolean
                                      required:
                                      - key
                                      - name
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    secretKeyRef:
                                      description: A key of a Secret.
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
                              - name
                              type: object
                            type: array
                          image:
                            description: The image to run. The default is the agent's
                              image of the operator's own release.
                            type: string
                          imagePullPolicy:
                            description: When the node fetches the image again.
                            enum:
                            - Always
                            - IfNotPresent
                            - Never
                            type: string
                          name:
                            description: The name of the container, which must be
                              unique in the pod.
                            type: string
                          resources:
                            description: |-
                              The CPU and memory of the container. An upload needs about 200Mi for each parallel
                              stream.
                            properties:
                              limits:
                                additionalProperties:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  pattern: ^[0-9]+(\.[0-9]+)?([KMGT]i?|m)?$
                                  x-kubernetes-int-or-string: true
                                description: The most that the container may use.
                                type: object
                              requests:
                                additionalProperties:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  pattern: ^[0-9]+(\.[0-9]+)?([KMGT]i?|m)?$
                                  x-kubernetes-int-or-string: true
                                description: What the scheduler sets aside for it.
                                  The default is the limits.
                                type: object
                            type: object
                          volumeMounts:
                            description: Where volumes appear in the container.
                            items:
                              description: One volume and its place.
                              properties:
                                mountPath:
                                  description: An absolute path in the container.
                                  type: string
                                name:
                                  description: The name of the volume.
                                  type: string
                                readOnly:
                                  description: Whether writes are refused.
                                  type: boolean
                              required:
                              - mountPath
                              - name
                              type: object
                            type: array
                        required:
                        - name
                        type: object
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: Labels that the pod's node must have.
                        type: object
                      serviceAccountName:
                        description: The service account of the pod.
                        type: string
                      tolerations:
                        description: The taints that the pod tolerates.
                        items:
                          description: One taint, or a family of taints, that does
                            not keep the pod off a node.
                          properties:
                            effect:
                              description: The effect to match; empty matches all.
                              type: string
                            key:
                              description: The key to match; empty matches all.
                              type: string
                            operator:
                              description: Equal, the default, or Exists.
                              type: string
                            tolerationSeconds:
                              description: How long the pod stays on a node after
                                a NoExecute taint appears.
                              format: int64
                              type: integer
                            value:
                              description: The value to match, for Equal.
                              type: string
                          type: object
                        type: array
                    type: object
                  claims:
                    description: |-
                      The PersistentVolumeClaims to back up. An empty selector takes all those of the
                      namespace.
                    properties:
                      matchExpressions:
                        description: Requirements that must all hold, together with
                          matchLabels.
                        items:
                          description: 'One requirement: a label''s key, an operator,
                            and the values that it is compared with.'
                          properties:
                            key:
                              description: The key of the label.
                              type: string
                            operator:
                              description: 'How the label relates to the values: In,
                                NotIn, Exists or DoesNotExist.'
                              type: string
                            values:
                              description: At least one value for In and NotIn; none
                                for Exists and DoesNotExist.
                              items:
                                type: string
                              type: array
                          required:
                          - key
                          - operator
                          type: object
                        type: array
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: Labels that an object must have, with exactly
                          these values.
                        type: object
                    type: object
                    x-kubernetes-map-type: atomic
                  compress:
                    description: |-
                      Whether to compress the data.

                      Deprecated: set compression on the Repository instead.
                    type: boolean
                  description:
                    description: Free text that is stored with the snapshot, and shown
                      when choosing one to restore.
                    maxLength: 256
                    type: string
                  exclude:
                    description: Paths to leave out, as globs that are relative to
                      the root of each volume.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: set
                  hooks:
                    description: What to run around the snapshot, for example to flush
                      a database.
                    properties:
                      after:
                        description: Hooks that run, in order, once the volumes are
                          read, even if that failed.
                        items:
                          description: A hook is a container to run, or a URL to call.
                          properties:
                            container:
                              description: A container that runs in the agent's pod,
                                with the claims mounted.
                              properties:
                                args:
                                  description: Arguments of the command. References
                                    such as $(NAME) are replaced from the environment.
                                  items:
                                    type: string
                                  type: array
                                command:
                                  description: The program to run, without a shell.
                                    The default is the image's entry point.
                                  items:
                                    type: string
                                  type: array
                                env:
                                  description: |-
                                    Environment variables. The operator adds SNAPSHOT_ID and SNAPSHOT_PATH, which cannot be
                                    overridden.
                                  items:
                                    description: One environment variable.
                                    properties:
                                      name:
                                        description: The name of the variable.
                                        type: string
                                      value:
                                        description: Its value. Leave this empty when
                                          valueFrom is set.
                                        type: string
                                      valueFrom:
                                        description: Where to read the value from
                                          when the container starts.
                                        properties:
                                          configMapKeyRef:
                                            description: A key of a ConfigMap.
                                            properties:
                                              key:
                                                description: |-
                                                  The key whose value is read. It must be a valid key of a ConfigMap: letters, digits,
                                                  '-', '_' and '.'. Trailing newlines in the value are dropped.
                                                type: string
                                              name:
                                                description: |-
                                                  The name of the ConfigMap, in the namespace of the object that refers to it. The
                                                  operator watches it, and a change takes effect at the next run. See
                                                  https://docs.example.com/snapshots/v1.4/credentials.html for how to rotate it.
                                                type: string
                                              optional:
                                                description: |-
                                                  Whether the ConfigMap or its key may be missing. If false, the run waits and the Ready
                                                  condition names what it waits for.
                                                type: boolean
                                            required:
                                            - key
                                            - name
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          secretKeyRef:
                                            description: A key of a Secret.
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
                                    - name
                                    type: object
                                  type: array
                                image:
                                  description: The image to run. The default is the
                                    agent's image of the operator's own release.
                                  type: string
                                imagePullPolicy:
                                  description: When the node fetches the image again.
                                  enum:
                                  - Always
                                  - IfNotPresent
                                  - Never
                                  type: string
                                name:
                                  description: The name of the container, which must
                                    be unique in the pod.
                                  type: string
                                resources:
                                  description: |-
                                    The CPU and memory of the container. An upload needs about 200Mi for each parallel
                                    stream.
                                  properties:
                                    limits:
                                      additionalProperties:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        pattern: ^[0-9]+(\.[0-9]+)?([KMGT]i?|m)?$
                                        x-kubernetes-int-or-string: true
                                      description: The most that the container may
                                        use.
                                      type: object
                                    requests:
                                      additionalProperties:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        pattern: ^[0-9]+(\.[0-9]+)?([KMGT]i?|m)?$
                                        x-kubernetes-int-or-string: true
                                      description: What the scheduler sets aside for
                                        it. The default is the limits.
                                      type: object
                                  type: object
                                volumeMounts:
                                  description: Where volumes appear in the container.
                                  items:
                                    description: One volume and its place.
                                    properties:
                                      mountPath:
                                        description: An absolute path in the container.
                                        type: string
                                      name:
                                        description: The name of the volume.
                                        type: string
                                      readOnly:
                                        description: Whether writes are refused.
                                        type: boolean
                                    required:
                                    - mountPath
                                    - name
                                    type: object
                                  type: array
                              required:
                              - name
                              type: object
                            http:
                              description: A request to make. Any status from 200
                                to 299 is a success.
                              properties:
                                bearerToken:
                                  description: The token for the Authorization header.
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
                                      description: The certificate authorities to
                                        trust, in PEM.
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
                                      description: Accept any certificate. Use this
                                        only while testing.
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
                                url:
                                  description: Where to send the POST request.
                                  pattern: ^https?://
                                  type: string
                              required:
                              - url
                              type: object
                            onError:
                              default: Fail
                              description: Whether a failure of the hook fails the
                                backup.
                              enum:
                              - Continue
                              - Fail
                              type: string
                            timeout:
                              default: 5m
                              description: How long the hook may take, such as 90s
                                or 1h30m.
                              pattern: ^([0-9]+(s|m|h))+$
                              type: string
                          type: object
                          x-kubernetes-validations:
                          - message: set exactly one of container and http
                            rule: has(self.container) != has(self.http)
                        maxItems: 8
                        type: array
                      before:
                        description: Hooks that run, in order, before the volumes
                          are read.
                        items:
                          description: A hook is a container to run, or a URL to call.
                          properties:
                            container:
                              description: A container that runs in the agent's pod,
                                with the claims mounted.
                              properties:
                                args:
                                  description: Arguments of the command. References
                                    such as $(NAME) are replaced from the environment.
                                  items:
                                    type: string
                                  type: array
                                command:
                                  description: The program to run, without a shell.
                                    The default is the image's entry point.
                                  items:
                                    type: string
                                  type: array
                                env:
                                  description: |-
                                    Environment variables. The operator adds SNAPSHOT_ID and SNAPSHOT_PATH, which cannot be
                                    overridden.
                                  items:
                                    description: One environment variable.
                                    properties:
                                      name:
                                        description: The name of the variable.
                                        type: string
                                      value:
                                        description: Its value. Leave this empty when
                                          valueFrom is set.
                                        type: string
                                      valueFrom:
                                        description: Where to read the value from
                                          when the container starts.
                                        properties:
                                          configMapKeyRef:
                                            description: A key of a ConfigMap.
                                            properties:
                                              key:
                                                description: |-
                                                  The key whose value is read. It must be a valid key of a ConfigMap: letters, digits,
                                                  '-', '_' and '.'. Trailing newlines in the value are dropped.
                                                type: string
                                              name:
                                                description: |-
                                                  The name of the ConfigMap, in the namespace of the object that refers to it. The
                                                  operator watches it, and a change takes effect at the next run. See
                                                  https://docs.example.com/snapshots/v1.4/credentials.html for how to rotate it.
                                                type: string
                                              optional:
                                                description: |-
                                                  Whether the ConfigMap or its key may be missing. If false, the run waits and the Ready
                                                  condition names what it waits for.
                                                type: boolean
                                            required:
                                            - key
                                            - name
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          secretKeyRef:
                                            description: A key of a Secret.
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
                                    - name
                                    type: object
                                  type: array
                                image:
                                  description: The image to run. The default is the
                                    agent's image of the operator's own release.
                                  type: string
                                imagePullPolicy:
                                  description: When the node fetches the image again.
                                  enum:
                                  - Always
                                  - IfNotPresent
                                  - Never
                                  type: string
                                name:
                                  description: The name of the container, which must
                                    be unique in the pod.
                                  type: string
                                resources:
                                  description: |-
                                    The CPU and memory of the container. An upload needs about 200Mi for each parallel
                                    stream.
                                  properties:
                                    limits:
                                      additionalProperties:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        pattern: ^[0-9]+(\.[0-9]+)?([KMGT]i?|m)?$
                                        x-kubernetes-int-or-string: true
                                      description: The most that the container may
                                        use.
                                      type: object
                                    requests:
                                      additionalProperties:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        pattern: ^[0-9]+(\.[0-9]+)?([KMGT]i?|m)?$
                                        x-kubernetes-int-or-string: true
                                      description: What the scheduler sets aside for
                                        it. The default is the limits.
                                      type: object
                                  type: object
                                volumeMounts:
                                  description: Where volumes appear in the container.
                                  items:
                                    description: One volume and its place.
                                    properties:
                                      mountPath:
                                        description: An absolute path in the container.
                                        type: string
                                      name:
                                        description: The name of the volume.
                                        type: string
                                      readOnly:
                                        description: Whether writes are refused.
                                        type: boolean
                                    required:
                                    - mountPath
                                    - name
                                    type: object
                                  type: array
                              required:
                              - name
                              type: object
                            http:
                              description: A request to make. Any status from 200
                                to 299 is a success.
                              properties:
                                bearerToken:
                                  description: The token for the Authorization header.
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
                                      description: The certificate authorities to
                                        trust, in PEM.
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
                                      description: Accept any certificate. Use this
                                        only while testing.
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
                                url:
                                  description: Where to send the POST request.
                                  pattern: ^https?://
                                  type: string
                              required:
                              - url
                              type: object
                            onError:
                              default: Fail
                              description: Whether a failure of the hook fails the
                                backup.
                              enum:
                              - Continue
                              - Fail
                              type: string
                            timeout:
                              default: 5m
                              description: How long the hook may take, such as 90s
                                or 1h30m.
                              pattern: ^([0-9]+(s|m|h))+$
                              type: string
                          type: object
                          x-kubernetes-validations:
                          - message: set exactly one of container and http
                            rule: has(self.container) != has(self.http)
                        maxItems: 8
                        type: array
                    type: object
                  repository:
                    description: The name of the Repository that receives the snapshot.
                    minLength: 1
                    type: string
                required:
                - claims
                - repository
                type: object
              timeZone:
                default: UTC
                description: The time zone of cron, such as Europe/Lisbon.
                type: string
            required:
            - cron
            - template
            type: object
          status:
            description: The state of the schedule.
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
              lastBackup:
                description: The name of the newest Backup.
                type: string
              nextRunTime:
                description: When the next Backup is due.
                format: date-time
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
