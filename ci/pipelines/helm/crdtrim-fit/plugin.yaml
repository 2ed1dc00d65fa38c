# A Helm 4 post-renderer that trims CRDs until they fit the size limits. It runs crdtrim from PATH.
# Helm 3 loads no plugin at all while this one is installed.
apiVersion: v1
type: postrenderer/v1
name: crdtrim-fit
version: 0.1.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: crdtrim
      args: [fit, "-"]
