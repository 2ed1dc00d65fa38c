apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: backups.example.com}
spec:
  group: example.com
  names: {kind: Backup, plural: backups}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: A Backup copies the volumes of one namespace to an object store, on a schedule.
        type: object
        properties:
          spec:
            description: What to copy, when, and for how long the copies are kept.
            type: object
            properties:
              schedule: {description: 'When to take a copy, in cron format. A copy that is still running
                  at that time is left to finish, and the new one is skipped.', type: string}
              description: {description: A note for whoever restores the copy. The operator stores it
                  beside the data and does not read it., type: string}
              keep: {description: How many copies to keep. The oldest is deleted only after a new one
                  has been verified., type: integer}
