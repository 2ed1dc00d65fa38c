{{ include "thing" . }}
