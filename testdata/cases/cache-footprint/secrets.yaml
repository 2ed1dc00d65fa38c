# As the API server lists them: the items have no kind.
apiVersion: v1
kind: SecretList
items:
  - metadata: {name: tls, namespace: default, labels: {app: web}}
    data: {key: bmV2ZXItc2hvd24=}
  - metadata: {name: token, namespace: other, annotations: {applied: never-shown}}
    data: {key: bmV2ZXItc2hvd24=}
