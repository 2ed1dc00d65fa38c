#!/bin/sh
# Prints the CRDs of a made-up provider.
crd() {
    cat <<END
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: $2.$3}
spec:
  group: $3
  names: {kind: $1, plural: $2}
  scope: Cluster
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
END
}
crd Bucket buckets store.cloud.example.com
crd Cluster clusters db.cloud.example.com
crd Cluster clusters kube.cloud.example.com
crd IdentityProviderConfig identityproviderconfigs kube.cloud.example.com
crd ProviderConfig providerconfigs cloud.example.com
crd Queue queues mail.cloud.example.com
crd Topic topics mail.cloud.example.com
