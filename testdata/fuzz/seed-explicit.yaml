---
{

 apiVersion: apiextensions.k8s.io/v1, # it's: [a, "note
 kind: CustomResourceDefinition,

 metadata: { # it's: [a, "note
  name: as.example.com, # it's: [a, "note
  },

 spec: { # it's: [a, "note
  group: example.com,
  names: {
   kind: A,
   plural: as
   },
  scope: Cluster,
  versions: [
   {
    name: v1,
    served: true,
    storage: true,
    additionalPrinterColumns: [
     {
      description: '- It


         '
      }
     ],
    schema: {
     openAPIV3Schema: {
      anyOf: [
       {
        properties: {}
        }
       ],
      description: v1.2.3 It the  the


         the it's e.g.  v1.2.3


         it's 日本語。,
      type: object,
      properties: {},
      default: 'Replicas

       ? description: Replicas


       It true

       '
      },
     },
    subresources: {
     status: {}
     }
    }
   ]
  }
 }
