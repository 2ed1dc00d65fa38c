apiVersion: v1
kind: ConfigMap
metadata: {name: other}
...
apiVersion: v1
kind: Secret
stringData: {password: never-shown}
