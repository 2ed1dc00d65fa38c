{{ define "crdVersion" }}apiextensions.k8s.io/v1{{ end }}
