#!/bin/sh
# Makes a CRD of each line of standard input, which is the schema of its spec.
n=0
while read -r schema; do
    n=$((n + 1))
    printf '%s\n' --- "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.line$n.example.com}
spec:
  group: line$n.example.com
  scope: Namespaced
  names: {kind: Lamp, plural: lamps}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: $schema}}}}"
done
