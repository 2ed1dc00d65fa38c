apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: xlamps.example.com}
spec:
  group: example.com
  names: {kind: XLamp, plural: xlamps}
  scope: LegacyCluster
  claimNames: {kind: Lamp, plural: lamps}
  connectionSecretKeys: [token]
  versions:
  - name: v1
    served: true
    referenceable: true
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}
