"""Descriptions with braces, as a CRD's YAML has them."""

from lib.chart_routes import CRD


def described(text: str) -> str:
    schema = f"\n        description: {text}\n        type: object"
    return CRD.replace(" {type: object}", schema)


def block(*lines: str) -> str:
    return "|-" + "".join(f"\n          {line}" for line in lines)


# Helm cannot parse these.
UNPARSED = [
    "A lamp in {{ room }}.",
    "Such as {{ $labels.name }} or {{ $value }}",
    '"Such as {{ index .Data \\"a\\" }}."',
    "'Such as {{ ''a b'' }}.'",
    "Such as {{}} or {{{ a }}}.",
    "Open with {{ and close with }}.",
    "It starts with {{, like others.",
    "Close it with {{ end }} at last.",
    "Such as {{ `a` | shout }}.",
    "Such as {{ room\n          number }} here.",
    block("For example:", "{{ room }}"),
    block('{{"a": {"b": 1}}}', "is JSON."),
]
# Helm would run these, and print something else or fail.
STRAY = [
    "Such as {{ .Labels.name }}.",
    "Such as {{ . }} or {{ date }}.",
    "Such as {{ if .On }}on{{ else }}off{{ end }}",
    block("{{ range $item := .Items }}", "- {{ $item.name }}", "{{ end }}"),
    block("Such as", '{{- printf "%s" .Name -}}', "here."),
]
# Whole templates.
MEANT = [
    described("Made by {{ .Release.Name }}."),
    described('Made by {{ include "name" . }}.'),
    "{{- $name := 1 }}\n---\n" + described("Made by {{ $name }}."),
    "{{- range .Values.kinds }}\n---\n" + described("A {{ .name }}.") + "{{- end }}\n",
]
