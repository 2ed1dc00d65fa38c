apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: dynamics.example.com
spec:
  {{- toYaml .Values.spec | nindent 2 }}
