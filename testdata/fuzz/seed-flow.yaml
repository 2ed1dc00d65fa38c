? "apiVersion"
: apiextensions.k8s.io/v1
kind : CustomResourceDefinition
"metadata":
 name: as.example.com
? spec
: { group: example.com, names: { kind: A, plural: as}, scope: Cluster, versions: [ { name: v1, served: true, storage : true, "schema": { openAPIV3Schema: {"enum": [ [ {description: false,properties: null}]],description : '',"type": object}}, subresources: { status: {}}}, { name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object,properties: { größe: { type: object, items: {properties: {'017': { type: object, default: { description: {description: [ false],properties: null,}}}},example: { description: false, properties: null},description: counts counts 🙂
  🙂 🙂
  counts counts
  counts counts,type: object}, description: 🙂 🙂
   counts}}}}, subresources: {"status": {}}}]}