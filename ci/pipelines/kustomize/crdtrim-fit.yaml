# A kustomize transformer that trims CRDs until they fit the size limits. It runs crdtrim from PATH,
# and needs kustomize 5.7 or later, as `kustomize build --enable-alpha-plugins --enable-exec`.
apiVersion: crdtrim/v1
kind: Transformer
metadata:
  name: crdtrim-fit
  annotations:
    config.kubernetes.io/function: |
      exec:
        path: crdtrim
        args: [fit, "-"]
