apiVersion: apiextensions.k8s.io/v1 # it's: [a, "note
"kind": CustomResourceDefinition
metadata: { # it's: [a, "note
 "name": as.example.com # it's: [a, "note
 }

spec: # it's: [a, "note
 group:   example.com
 names:

  kind: A
  plural: as
 scope:

  Cluster
 versions:   [{"name": v1,served: true,storage: true,"schema": { openAPIV3Schema: { "description": &a2 🙂 of, type: object, properties: {default: { type: object, properties: { spec: &a1 {type: object,description: 'counts counts of counts 🙂 counts of Replicas Replicas  v1.2.3  Replicas

   '},}, items: &a3 { <<: *a1,}}}, items: { description: *a2, type: object, properties: { größe: *a3, 'y': {properties: { spec: {type: object,title: 'pod.

    '}, two words: &a4 { description: 'pod. pod. pod. größe pod. ', type: object,}, '017': &a5 { description: 'pod. größe Deprecated. of counts

   ', type: object}},items: *a4,description: It v1.2.3 日本語。 v1.2.3,type: object,}}}, externalDocs: {description: 'v1.2.3  &b Replicas
    v1.2.3 #
    v1.2.3 &b
    -


    v1.2.3 日本語。'}}}},{ name: v2, served: true, "storage": false, additionalPrinterColumns: [ {description: 'v1.2.3

    v1.2.3'},], schema: { "openAPIV3Schema": {<<: *a5,"description": *a2}}}] # it's: [a, "note
