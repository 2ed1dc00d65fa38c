apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: app}
spec:
  pipeline:
  - step: patch
    functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - base: {apiVersion: db.cloud.example.com/v1, kind: Cluster}
  - step: render
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      inline:
        template: |
          {{ range .queues }}
          ---
          kind: Queue
          metadata:
            kind: Topic
          apiVersion: "mail.cloud.example.com/v1"
          {{ end }}
