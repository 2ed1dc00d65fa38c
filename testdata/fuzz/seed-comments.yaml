---
  apiVersion: # it's: [a, "note
   apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
   name: as.example.com
  spec:
   group: |-
     example.com
   names:
    kind: |-
      A
    plural: as
   scope: Cluster
   versions:
    -
     name: |-
       v1
     served: true
     storage: true
     schema:
      openAPIV3Schema:
       properties: {}
       items:
        type: |-
          object
        properties:
         'y':
          description: |-
            {y},

            counts
          externalDocs:
           description:
            🙂 🙂 of 🙂 counts
        description: counts of of counts of 🙂 🙂 v1.2.3


          Replicas # it's: [a, "note
       "description":   >3- # text
          
       type: object