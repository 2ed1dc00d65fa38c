---
apiVersion: # it's: [a, "note
 !!str 'apiextensions.k8s.io/v1'
"kind": CustomResourceDefinition
metadata : # it's: [a, "note
 name: |-
   as.example.com
spec:
 group: example.com
 names :
    kind: 'A' # it's: [a, "note
    plural: 'as' # it's: [a, "note
 scope: Cluster

 versions:
 -  name: v1 # it's: [a, "note
    served: true
    storage: true

    schema:
         openAPIV3Schema:
          properties:
           default:
            description: |+
                🙂 counts of
            "description": of of counts of of
            type: object # it's: [a, "note
            title: >-
             counts
             of of
             🙂 counts
             🙂 counts 
            properties: {} # it's: [a, "note
          description: |-
