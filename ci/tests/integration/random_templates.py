"""Random Helm templates of CRDs. They depend on the values `a` and `b`, and always compile, but
some do not render as YAML."""

import re

VALUES = """\
word: text
names: [one, two]
extra: {minLength: 1}
lines: {pattern: "a\\n\\n"}
none: ""
"""
HELPERS = """\
{{- define "limits" -}}
maxLength: 9
{{- end }}
{{- define "head" -}}
type: object
properties:
  name: {type: string}
{{- end }}
{{- define "open" -}}
default:
{{- end }}
{{- define "alias" -}}
default: *n1
{{- end }}
{{- define "object" -}}
apiVersion: v1
kind: ConfigMap
metadata: {name: printed}
{{- end }}
"""
FEATURES = (
    *("anchors", "merges", "conditions", "loops", "includes", "inline", "literals", "blocks"),
    *("trims", "blanks", "flow", "openers", "variables", "twins"),
)
TEXTS = ("Short.", "The first sentence. And then a second one, which is a good deal longer.")
LITERALS = ('{{ "{{" }} .name }}', "{{`{{ .key }}`}}")
BLOCK_HEADERS = ("|", "|-", "|+", ">", ">-", ">+")
FIELD_NAMES = ("description", "title", "example", "externalDocs", "size", "mode", "path")


def pad(column, *lines):
    return [" " * column + line if line else "" for line in lines]


class Generator:
    """Writes one file, with a few of the features. Methods give lists of lines."""

    def __init__(self, rng, unserved):
        self.rng = rng
        self.unserved = unserved
        self.features = rng.sample(FEATURES, rng.randint(1, 7))
        self.depth = self.pick(1, 2, 2)
        self.schemas, self.texts, self.anchors = [], [], 0

    def uses(self, feature, chance):
        return feature in self.features and self.rng.random() < chance

    def pick(self, *choices):
        return self.rng.choice(choices)

    def action(self, column, body):
        """A line that holds one action which prints nothing."""
        left = self.pick("{{-", "{{-", "{{")
        right = "-}}" if self.uses("trims", 0.12) else "}}"
        tail = self.pick("  ", " # note") if self.uses("blanks", 0.1) else ""
        line = f"{left} {body} {right}{tail}".replace("{{ /*", "{{/*").replace("*/ }}", "*/}}")
        return pad(self.pick(0, column, column, column + 4), line)

    def condition(self):
        return f"{self.pick('if', 'if', 'if not', 'with')} $.Values.{self.pick('a', 'b')}"

    def maybe(self, column, make, chance=0.2):
        """The lines of `make`, which may be put under a condition or into a loop."""
        if self.uses("loops", chance / 3):
            return self.action(column, "range $.Values.names") + make() + self.action(column, "end")
        if not self.uses("conditions", chance):
            return make()
        condition = self.condition()
        lines = self.action(column, condition) + make()
        if self.rng.random() < 0.3:
            lines += self.action(column, self.pick("else", f"else {condition[:-1]}b")) + make()
        return lines + self.action(column, "end")

    def twice(self, column, make):
        """The lines of `make`, which may come once in each branch of a condition."""
        if not self.uses("twins", 0.3):
            return make()
        first = make()
        lines = self.action(column, self.condition()) + first + self.action(column, "else")
        return lines + self.pick(first, make()) + self.action(column, "end")

    def anchor(self, known):
        if not self.uses("anchors", 0.25) and not self.uses("merges", 0.2):
            return ""
        if known and self.rng.random() < 0.1:
            return self.rng.choice(known)
        self.anchors += 1
        return f"n{self.anchors}"

    def text(self):
        text = self.pick(*TEXTS)
        if self.uses("literals", 0.3):
            return self.pick(f"Use {self.pick(*LITERALS)} so. {text}", f"{text} {LITERALS[0]}")
        if self.uses("inline", 0.15):
            return text + self.pick(" {{ $.Values.word }}", "{{ if $.Values.a }} More.{{ end }}")
        return text

    def scalar(self, column, key):
        if self.texts and self.uses("anchors", 0.2):
            return pad(column, f"{key}: *{self.rng.choice(self.texts)}")
        name = self.anchor(self.texts)
        self.texts += [name] if name else []
        head = f"{key}: &{name}" if name else f"{key}:"
        if not self.uses("blocks", 0.6):
            quote = self.pick("", "", "'")
            return pad(column, f"{head} {quote}{self.text()}{quote}")
        lines = pad(column, f"{head} {self.pick(*BLOCK_HEADERS)}") + pad(column + 2, self.text())
        if self.rng.random() < 0.3:
            lines += self.maybe(column + 2, lambda: pad(column + 2, self.pick("More.", "More.  ")))
        return lines + [""] * self.pick(0, 0, 1, 2)

    def output(self, column):
        """A line that prints entries in `column`, or more of the entry above."""
        what = self.pick(
            'include "limits" $',
            "toYaml $.Values.extra",
            "toYaml $.Values.lines",
            "$.Values.none",
            'include "alias" $' if "n1" in self.schemas + self.texts else "$.Values.none",
        )
        return self.pick(
            pad(column, f"{{{{- {what} | nindent {column} }}}}"),
            pad(column, f"{{{{ {what} | nindent {column} }}}}"),
            [f"{{{{ {what} | indent {column} }}}}"],
            pad(column, f"{{{{- $.Values.word | nindent {column + 2} }}}}"),
        )

    def filler(self, column):
        """What may stand between two entries."""
        lines = []
        if self.uses("includes", 0.12):
            lines += self.maybe(column, lambda: self.output(column), 0.4)
        if self.uses("blanks", 0.2):
            lines += self.pick([""], [" " * (column + 4)], pad(self.pick(0, column + 2), "# note"))
        if self.uses("trims", 0.08) or self.uses("variables", 0.05):
            lines += self.action(column, self.pick("/* note */", "$x := 1"))
        return lines

    def example(self, column):
        items = pad(column, "example:", "- one")
        if self.uses("includes", 0.5):
            items += pad(column, f"{{{{- toYaml $.Values.names | nindent {column} }}}}")
        return self.pick(items, pad(column, "example:", "  description: Data."))

    def default(self, column):
        if self.schemas and self.uses("anchors", 0.3):
            alias = f"*{self.rng.choice(self.schemas)}"
            hidden = f"{{{{ if $.Values.a }}}}{alias}{{{{ else }}}}1{{{{ end }}}}"
            return pad(column, f"default: {hidden if self.uses('inline', 0.3) else alias}")
        if self.uses("inline", 0.4):
            return pad(column, "default: {{ $.Values.word }}")
        return self.scalar(column, "default")

    def fields(self, column, depth, names):
        lines = []
        for name in names:
            lines += self.maybe(column, lambda name=name: self.field(column, name, depth))
        return lines

    def field(self, column, name, depth):
        if self.schemas and self.uses("anchors", 0.3):
            return pad(column, f"{name}: *{self.rng.choice(self.schemas)}")
        if self.uses("flow", 0.25):
            value = "'{{ $.Values.word }}'" if self.uses("inline", 0.5) else "x"
            entries = [f"description: '{self.text()}'", f"default: {value}", "type: string"]
            self.rng.shuffle(entries)
            return pad(column, f"{name}: {{ {', '.join(entries)} }}")
        anchor = self.anchor(self.schemas)
        lines = pad(column, f"{name}: &{anchor}" if anchor else f"{name}:")
        if self.uses("conditions", 0.03):  # a key that comes and goes without its value
            inline = pad(column, f"{{{{ if $.Values.a }}}}{name}:{{{{ end }}}}")
            around = self.action(column, self.condition()) + lines + self.action(column, "end")
            lines = around if anchor else self.pick(inline, around)
        lines += self.schema(column + 2, depth - 1)
        self.schemas += [anchor] if anchor else []
        return lines

    def nested(self, column, depth):
        names = self.rng.sample(FIELD_NAMES, self.rng.randint(1, 3))
        if self.uses("openers", 0.3):  # the key is printed, and what belongs to it is written
            helper = self.pick("head", "open")
            opener = pad(column, f'{{{{- include "{helper}" $ | nindent {column} }}}}')
            data = pad(column + 2, f"{self.pick(*FIELD_NAMES[:4])}: Data.")
            return opener + self.pick(data, self.fields(column + 2, 0, names))
        if self.rng.random() < 0.75:
            return pad(column, "properties:") + self.fields(column + 2, depth, names)
        if self.rng.random() < 0.5:
            return self.field(column, "items", depth)
        item = self.schema(column + 2, 0)
        if item[0].startswith(" " * (column + 2)) and item[0][column + 2 :][:1].isalpha():
            return pad(column, "allOf:", f"- {item[0].lstrip()}") + item[1:]
        return pad(column, "allOf:", "-") + item

    def schema(self, column, depth, last=None):
        makers = [
            (0.9, lambda: self.scalar(column, "description")),
            (0.9, lambda: pad(column, "type: object")),
            (0.15, lambda: self.scalar(column, "title")),
            (0.15, lambda: self.example(column)),
            (0.05, lambda: pad(column, "externalDocs:", "  url: https://example.com")),
            (0.5, lambda: self.default(column)),
            (0.6 if depth > 0 else 0, lambda: self.nested(column, depth)),
        ]
        chosen = [make for chance, make in makers if self.rng.random() < chance] or [makers[0][1]]
        if self.schemas and self.uses("merges", 0.4):
            merged = self.rng.choice(self.schemas)
            chosen.append(lambda: pad(column, f"<<: *{merged}"))
        self.rng.shuffle(chosen)
        lines = []
        for make in chosen:
            lines += self.maybe(column, make) + self.filler(column)
        return lines + (last() if last else [])

    def version(self, name, served):
        def properties():
            names = self.rng.sample(["target", self.pick(*FIELD_NAMES)], 2)
            return pad(8, "properties:") + self.fields(10, self.depth, names)

        flag = str(served).lower()
        flags = pad(4, f"served: {flag}", f"storage: {flag}")
        if not served and self.uses("inline", 0.3):
            flags[0] = "    served: " + self.pick("{{ $.Values.a }}", '{{ "true" }}')
        head = pad(4, "schema:", "  openAPIV3Schema:")
        schema = self.twice(4, lambda: head + self.schema(8, 0, properties))
        return pad(2, f"- name: {name}") + self.pick(flags + schema, flags + schema, schema + flags)

    def crd(self):
        """Its name starts with `keep` or `drop`. It is written for column 0."""
        plural = f"{self.pick('keep', 'drop')}{self.rng.randrange(10**6)}s"
        lines = ["apiVersion: apiextensions.k8s.io/v1", "kind: CustomResourceDefinition"]
        lines += ["metadata:", f"  name: {plural}.example.com"]
        if self.uses("includes", 0.3):
            lines += ["  labels:", "    {{- toYaml $.Values.extra | nindent 4 }}"]
        elif self.uses("includes", 0.3):
            merge = "toYaml (merge (dict) $.Values.extra $.Values.lines) | nindent 4"
            printed = self.pick('include "limits" $', merge)
            lines += ["  labels:", f"    {{{{ {printed} }}}}"]
        if self.uses("variables", 0.5):
            lines += ["  annotations: {count: '{{ $count }}{{ $state.mark }}'}"]
        lines += ["spec:", "  group: example.com", f"  names: {{kind: Thing, plural: {plural}}}"]
        lines += ["  versions:"]
        if self.rng.random() < self.unserved:
            lines += self.version("v0", served=False)
        lines += self.version("v1", served=True)
        if self.uses("includes", 0.2):
            lines += ["  {{- toYaml $.Values.extra | nindent 2 }}"]
        if self.uses("variables", 0.3):
            lines += [self.pick("{{- $count = 2 }}", '{{- $_ := set $state "mark" 2 }}')]
        return lines

    def item(self):
        lines = [deeper(line) for line in self.crd()]
        return ["-" + lines[0][1:], *lines[1:]]

    def list_of_crds(self):
        lines = ["apiVersion: v1", "kind: List", "items:"]
        for _ in range(self.rng.randint(1, 3)):
            lines += self.maybe(0, self.item, 0.3)
            if self.uses("includes", 0.2):
                lines += ['- {{ include "object" $ | nindent 2 }}']
            if self.uses("includes", 0.2):
                lines += ['{{ list (include "object" $ | fromYaml) | toYaml }}']
        return lines

    def document(self):
        self.schemas, self.texts, self.anchors = [], [], 0
        lines = self.list_of_crds() if self.rng.random() < 0.25 else self.twice(0, self.crd)
        if self.uses("conditions", 0.3):
            lines = self.action(0, self.condition()) + lines + self.action(0, "end")
        if self.uses("blanks", 0.15):
            lines += ["{{/*", "---", "kind: Commented", "*/}}"]
        if self.uses("includes", 0.15):
            lines += ['{{ print "---\\n" (include "object" $) }}']
        return lines

    def file(self):
        lines = (
            ["{{- $count := 1 }}{{ $state := dict }}", "---"]
            if "variables" in self.features
            else []
        )
        shared = self.uses("conditions", 0.4)  # one `if` around all documents
        lines += [*self.action(0, self.condition()), *self.pick([], ["---"])] if shared else []
        lines += self.document()
        for _ in range(self.pick(0, 0, 0, 1, 2)):
            if self.uses("conditions", 0.3):
                opening = f"{{{{- {self.condition()} }}}}"
                lines += self.pick([opening, "---"], [f"--- {opening}"], ["---", opening])
                lines += self.document() + self.pick(["{{- end }}"], ["--- {{- end }}"])
            else:
                lines += ["---", *self.document()]
        lines += self.action(0, "end") if shared else []
        end = "\r\n" if self.rng.random() < 0.05 else "\n"
        return end.join(lines) + end


def deeper(line):
    """The line two columns further in, with what it prints."""
    line = re.sub(r"(?<=indent )\d+", lambda match: str(int(match[0]) + 2), line)
    return line if not line or (line.startswith("{{") and "| indent" in line) else "  " + line


def random_file(rng, unserved):
    """`unserved` is the chance that a CRD has a version that is not served."""
    return Generator(rng, unserved).file()
