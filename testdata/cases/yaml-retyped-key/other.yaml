apiVersion: v1
kind: ConfigMap
metadata: {name: other}
data: {on: push}
