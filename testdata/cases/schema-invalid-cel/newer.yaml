apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: lamps, kind: Lamp}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              namespace: {type: string, maxLength: 63}
            x-kubernetes-validations:
            - rule: self.namespace != 'default'
            - rule: isIP(self.__namespace__)
            - {rule: oldSelf.hasValue(), optionalOldSelf: true}
