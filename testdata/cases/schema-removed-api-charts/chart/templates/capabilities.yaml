{{- if .Capabilities.APIVersions.Has "apiextensions.k8s.io/v1" }}
{{- else }}
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: firsts.example.com}
spec:
  group: example.com
  version: v1
  names: {kind: First, plural: firsts}
  validation: {openAPIV3Schema: {type: object}}
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: middles.example.com}
spec:
  group: example.com
  version: v1
  names: {kind: Middle, plural: middles}
  validation: {openAPIV3Schema: {type: object}}
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: lasts.example.com}
spec:
  group: example.com
  version: v1
  names: {kind: Last, plural: lasts}
  validation: {openAPIV3Schema: {type: object}}
{{- end }}
