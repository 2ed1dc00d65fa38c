--- # first

apiVersion: >-
  apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
 name:
  as.example.com
spec:
 group: |-
   example.com
 names:
  kind: |-
    A
  plural: |-
    as
 scope: Cluster

 versions:
 - {
  "name": v1,

  served: true,
  storage: true,
  schema: { # it's: [a, "note
   "openAPIV3Schema": {

    type: object, # it's: [a, "note
    properties: {title: { description: &a1 'v1.2.3 日本語。 v1.2.3 Replicas  - v1.2.3
       "so" e.g. ? v1.2.3', type: object, properties: { title: &a2 { description: *a1, type: object, properties: {}, example: { description: 'It "so"

       the 日本語。 e.g. It  ... the Replicas  a	b

       '}}, externalDocs: { type: object, properties: {}}},},externalDocs: { <<: *a2}}
    }
   },
  subresources: {
   status: {}
   }
  }
