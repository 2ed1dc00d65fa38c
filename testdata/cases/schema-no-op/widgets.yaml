apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
  creationTimestamp: null
spec:
  group: example.com
  names: {plural: widgets, kind: Widget, singular: widget, listKind: WidgetList}
  scope: Namespaced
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
              required: []
              properties:
                name:
                  description: The name stays documented.
                  type: string
                  nullable: false
                  minLength: 0
                size:
                  type: integer
                  nullable: false
status:
  acceptedNames: {kind: "", plural: ""}
  storedVersions: []
