apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: "::error::a\n::error::b ##[error]c|d<script>%0A\e[31m`[e](http://f){0}"
spec:
  group: "::warning::g"
  scope: Namespaced
  names: {plural: odds, kind: Odd}
  versions:
    - name: "::notice::v1"
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            "\r::error::field": {type: string, description: Some words.}
