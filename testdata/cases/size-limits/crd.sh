#!/bin/sh
# crd.sh DOC_BYTES DATA_BYTES [VERSION...]: a CRD whose versions have equal schemas, each with a
# description and a default of those lengths.
filler() {
    head -c "$1" /dev/zero | tr '\0' x
}
doc=$(filler "$1")
data=$(filler "$2")
shift 2
cat <<END
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: blobs.example.com
spec:
  group: example.com
  names: {kind: Blob, plural: blobs}
  scope: Namespaced
  versions:
END
storage=true
for version in v1 "$@"; do
    cat <<END
  - name: $version
    served: true
    storage: $storage
    schema:
      openAPIV3Schema:
        type: object
        properties:
          data:
            type: string
            description: "$doc"
            default: "$data"
END
    storage=false
done
