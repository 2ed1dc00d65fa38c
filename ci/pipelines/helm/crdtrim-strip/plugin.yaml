# A Helm 4 post-renderer that removes the documentation of CRDs. It runs crdtrim from PATH.
# Helm 3 loads no plugin at all while this one is installed.
apiVersion: v1
type: postrenderer/v1
name: crdtrim-strip
version: 0.1.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: crdtrim
      args: [strip, "-"]
