{{ include "api" . }}
kind: First
metadata: {name: a}
