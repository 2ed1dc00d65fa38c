"""Helm templates of CRDs, written to be awkward. They depend on the values `a` and `b`."""

import textwrap

VALUES = "a: true\nb: true\nword: text\nnames: [one, two]\nextra: {minLength: 1}\n"
HELPERS = '{{- define "limits" -}}\nmaxLength: 9\n{{- end }}\n'

# Each is the schema of one field. Nothing in these excuses a description that stays.
EDITABLE = {
    "plain": "description: Some text.\ntype: string",
    "last": "type: string\ndescription: |-\n  Two\n\n  paragraphs.",
    "kept-newlines": "type: string\ndescription: |+\n  Text.\n",
    "wrapped": "description: A plain scalar\n  over two lines.\ntype: string",
    "escaped": 'description: Write {{ "{{" }} .name }} here.\ntype: string',
    "raw-string": "description: |-\n  Write\n  {{`{{ .name }}`}}\n  here.\ntype: string",
    "quoted-escape": 'description: "Write {{ "{{" }} .name }} here."\ntype: string',
    "value": 'default: "{{ .Values.word }}"\ndescription: Text.\ntype: string',
    "bare-value": "description: Text.\ndefault: {{ .Values.word | quote }}\ntype: string",
    "block-above": "default: |\n  {{ .Values.word }}\ndescription: |-\n  Text.\ntype: string",
    "comment": "{{- /* description: not\n one */}}\ndescription: Text.\ntype: string",
    "condition-after": "type: string\ndescription: |-\n  Text.\n{{- if .Values.a }}\n"
    "minLength: 1\n{{- end }}",
    "deep-condition": "type: string\ndescription: |-\n  Text.\n    {{- if .Values.b }}\n"
    "minLength: 1\n    {{- end }}",
    "conditional-docs": "{{- if .Values.a }}\ndescription: Text.\n{{- end }}\ntype: string",
    "untrimmed": "{{ if .Values.b }}\ndescription: Text.\n{{ end }}\ntype: string",
    "either-docs": "type: string\n{{- if .Values.a }}\ndescription: One.\n{{- else }}\n"
    "description: Other.\n{{- end }}",
    "included": 'description: Text.\ntype: string\n{{- include "limits" $ | nindent @ }}',
    "enum": "description: Text.\nenum:\n{{- range .Values.names }}\n- {{ . }}\n{{- end }}\n"
    "type: string",
    "emptied": "type: array\nitems:\n  description: Text.",
    "flow": '{description: Text., default: "{{ .Values.word }}", type: string}',
    "field-name": "type: object\nproperties:\n  {{- if .Values.a }}\n  description:\n"
    "    description: Text.\n    type: string\n  {{- end }}\n  title:\n    type: string",
}

# Here documentation may stay, but nothing else may change.
HAZARDOUS = {
    "value-in-docs": "description: About {{ .Values.word }}.\ntype: string",
    "only-sure-key": "description: Text.\n{{- if .Values.a }}\ntype: string\n{{- end }}",
    "only-key-is-conditional": "{{- if .Values.a }}\ndescription: Text.\n{{- end }}",
    "sure-key-beside-output": "description: Text.\n{{- with .Values.a }}\n"
    "{{- toYaml $.Values.extra | nindent @ }}\n{{- end }}",
    "condition-in-docs": "description: |-\n  One.\n  {{- if .Values.a }}\n  Two.\n  {{- end }}\n"
    "type: string",
    "condition-leaves-docs": "type: string\ndescription: |-\n  One.\n  {{- if .Values.a }}\n"
    "  Two.\nminLength: 1\n  {{- end }}",
    "output-ends-docs": "default: |-\n  Data.\ndescription: |-\n  One.\n"
    '{{- "Two." | nindent (int (add @ 2)) }}\ntype: string',
    "output-in-docs": "default: |-\n  Data.\ndescription: |-\n  {{ .Values.word }}\ntype: string",
    "output-is-docs": "type: string\ndescription:\n  {{ .Values.word }}",
    "key-after-docs": "type: string\ndescription: Text.{{ if .Values.a }}\nminLength: 1{{ end }}",
    "inline-condition": "{{ if .Values.a }}description: Text.{{ end }}\ntype: string",
    "trims-next-line": "type: array\nitems:\n  type: string\n  {{ if .Values.a -}}\n"
    '  description: Text.{{ "" }}\n  {{- end }}\nminItems: 1',
    "trims-into-docs": "type: array\nitems:\n  type: string\n  {{ $x := 1 -}}\n"
    "  description: Text.\nminItems: 1",
    "blank-joins-block": "default: |+\n  Data.\ndescription: Text.\n{{ if .Values.a }}\n"
    "minLength: 1\n{{ end }}\ntype: string",
    "assignment-in-docs": 'description: Text.{{ $word := "x" }}\ndefault: {{ $word }}\n'
    "type: string",
    "key-is-a-value": "type: object\n{{ if .Values.a }}properties{{ else }}default{{ end }}:\n"
    "  description:\n    type: string\n    title: Text.",
    "parent-is-conditional": "type: object\n{{- if .Values.a }}\ndefault:\n{{- else }}\n"
    "additionalProperties:\n{{- end }}\n  description: Text.\n  type: string",
    "parent-vanishes": "type: object\nproperties:\n  name:\n    type: string\n"
    "{{- if .Values.a }}\nadditionalProperties:\n{{- end }}\n  description: {type: string}",
    "generated-fields": "type: object\nproperties:\n  {{- range .Values.names }}\n  {{ . }}:\n"
    "    description: Text.\n    type: string\n  {{- end }}",
    "defined-elsewhere": 'type: string\n{{- define "data" }}\ndescription: Data.\n{{- end }}\n'
    'default: {{ include "data" . | quote }}',
}

HEAD = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: NAME.example.com
  labels:
    release: {{ .Release.Name }}
spec:
  group: example.com
  names: {kind: Thing, plural: NAME}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: The root.
        type: object
        properties:
"""
FIELD_INDENT = 10


def field(name, schema, indent):
    """`@` in the schema stands for the column of its keys."""
    body = textwrap.indent(schema.replace("@", str(indent + 2)), " " * (indent + 2))
    return f"{' ' * indent}{name}:\n{body}\n"


def one_field(name, schema):
    fields = field("first", schema, FIELD_INDENT) + field("last", "type: string", FIELD_INDENT)
    return HEAD.replace("NAME", name) + fields


def random_fields(rng, indent, depth):
    # The first field is always there, so that `properties` is never null.
    text = field("fixed", "type: string", indent)
    for number in range(rng.randint(1, 4)):
        if depth and rng.random() < 0.4:
            schema = "description: An object.\ntype: object\nproperties:"
            one = field(f"f{number}", schema, indent) + random_fields(rng, indent + 4, depth - 1)
        else:
            one = field(f"f{number}", rng.choice(list(EDITABLE.values())), indent)
        if rng.random() < 0.4:
            margin = " " * rng.choice([0, indent, indent + 6])
            one = f"{margin}{{{{- if .Values.{rng.choice('ab')} }}}}\n{one}"
            if rng.random() < 0.4:
                other = field(f"g{number}", rng.choice(list(EDITABLE.values())), indent)
                one += f"{margin}{{{{- else }}}}\n{other}"
            one += f"{margin}{{{{- end }}}}\n"
        text += one
    return text + field("end", "type: string", indent)


def random_template(rng, name):
    text = HEAD.replace("NAME", name) + random_fields(rng, FIELD_INDENT, 2)
    if rng.random() < 0.5:
        text = f"{{{{- if or .Values.a .Values.b }}}}\n{text}{{{{- end }}}}\n"
    return text.replace("\n", "\r\n") if rng.random() < 0.2 else text
