--- # first

apiVersion: apiextensions.k8s.io/v1

kind: CustomResourceDefinition
metadata:
 name: as.example.com
spec:
 group: example.com
 names:
  kind: A
  plural: !!str as
 scope: Cluster
 versions:
  -
   name: v1
   served:
    true
   storage: true
   additionalPrinterColumns:
    -
     description: |+
       counts of | 🙂 counts a\b

   schema:
    openAPIV3Schema:
     type: object # it's: [a, "note
     description:   !!str counts
        of of 🙂 of of counts 🙂 counts counts 🙂 of of
  -
   name: |-
     v2
   served: true
   storage: false
   schema:
    openAPIV3Schema:
     properties: {} # it's: [a, "note
     items: # it's: [a, "note
      type : object # it's: [a, "note
      title:   >-
       &b
       a	b -
       v1.2.3 It
       v1.2.3

       the -

       -  #
      description :   >-
       description:

       Replicas
       the

       -
     description: >
        the
        ... the


        e.g.  &b
        Replicas
     type: object
   subresources :
     status: {}