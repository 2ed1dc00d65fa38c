apiVersion: v1
kind: Namespace
...
kind: Secret
