{{ define "inner" }}string{{ end }}
