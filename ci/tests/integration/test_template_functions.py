"""What crdtrim makes of a template's actions without Helm, against what Helm 3 and 4 print."""

import base64
import json
import random
import re

from lib.cluster import BIN, HELM3_BIN
from support import ScratchTest, crdtrim, path_with, run, write_files

LONG = "Go breaks a text at a blank once its line is past eighty columns, and then again. " * 3
VALUES = {
    "word": "hi",
    "n": 3,
    "no": False,
    "list": ["b", "a", "b", ""],
    "map": {"b": {"c": 1}, "a": [{"x": 1, "y": [2]}, [3], {}], "e": []},
    "texts": ["", "true", "1", "a: b", "- a", "it's", "'a", "a\nb", "a\n", "a \nb", LONG.strip()],
    "sub": {"given": 1},
    "global": {"g": 2},
}
FILES = {
    "Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.2.3\nappVersion: v9\n",
    "values.yaml": json.dumps(VALUES),
    "defs/a.txt": "one\ntwo\n",
    "defs/b.yml": "{{ .Values.word }}",
    "defs/deep/c.yaml": "# A note.\n---\nk: [1, 2]\n",
    "charts/sub/Chart.yaml": "apiVersion: v2\nname: sub\nversion: 1.0.0\n",
    "charts/sub/values.yaml": "own: 5\n",
    "charts/sub/file.txt": "of sub",
    "charts/sub/templates/_h.tpl": '{{ define "h" }}of sub{{ end }}',
    "templates/_h.tpl": '{{ define "h" }}<{{ . }}>{{ end }}{{ define "down" }}{{ . }}'
    '{{ if gt . 0 }}{{ include "down" (sub . 1) }}{{ end }}{{ end }}',
    "templates/z.yaml": '{{ $_ := set .Values "early" true }}',
}
EXPRESSIONS = r"""
.Values.map | toYaml
.Values.map | toPrettyJson
dict "deep" (dict "er" .Values.texts) | toYaml
.Values.texts | toYaml | fromYamlArray | toJson
list .Values.map .Values.list .Values.none | toString
.Files.Get "defs/deep/c.yaml" | fromYaml | mustToJson
`{"a": [1]}` | fromJson | toYaml | nindent 2
print 1 2 "a" 3 | cat "b" | println
printf "%s %d%% %q %v" .Values.word 3 "a\"b" .Values.no
quote .Values.word .Values.none 1 | squote
"  a b " | trim | title | replace " " "--" | trunc 3 | trimSuffix "-" | trimPrefix "A"
list (trunc -2 "abc") (trimAll "-_" "_-a-b_") (upper "a") (lower "Ab") (repeat 2 "ab")
"query-front_end" | camelcase | untitle
splitList "/" "a//b" | join "+" | b64enc
list (split "." "a.b")._1 (base "a/b.txt") (regexReplaceAll "[0-9]" "abc" "x")
list (contains "b" "abc") (hasPrefix "b" "abc") (hasSuffix "c" "abc") (regexMatch "^a.c$" "abc")
list (index .Values.map "a" 0 "y") (get .Values "none") (dig "b" "c" 7 .Values.map)
list (dig "b" "z" 7 .Values.map) (hasKey .Values "no") (len .Values.list) (until 3)
merge (dict "a" "" "b" (dict "d" 2) "e" 1) (deepCopy .Values.map) | toJson
mergeOverwrite (dict "a" 1 "b" (dict "d" 2)) (deepCopy .Values.map) | toJson
list (pick .Values.map "b") (omit .Values.map "a") (unset (dict "a" 1 "b" 2) "a") | toJson
list (keys .Values.map | sortAlpha) (values .Values.map.b) (concat (list 1) (list 2))
list (uniq .Values.list) (compact .Values.list) (without .Values.list "b") (reverse .Values.list)
list (append (list 1) 2) (prepend (list 1) 2) (first .Values.list) (has "a" .Values.list)
list (and 1 0 2) (or 0 "" "a") (not 0) (coalesce "" "b") (default 4 .Values.no) (empty .Values.map)
list (ternary 1 2 false) (eq .Values.word "a" "hi") (ne 1 2) (lt 2 10) (ge (int .Values.n) 3)
list (kindOf .Values.n) (kindIs "map" .Values.map) (typeIs "string" 1) (kindIs "invalid" nil)
list (add 1 2 3) (sub 1 2) (mul 2 3) (div 7 2) (mod 7 2) (max 1 5) (min 1 5) (add1 1) (atoi "12")
list (semverCompare ">=1.14.0-0" "v1.34.0") (semverCompare "< 1.21-0" "1.34.0")
list (semverCompare ">=1.2, <2" "1.9.9") (semverCompare "^1.2" "2.0.0")
semverCompare "~1.2" "1.2.9"
list .Chart.Name .Chart.Version .Chart.AppVersion .Release.Name .Release.IsInstall
list .Capabilities.KubeVersion.Minor (.Capabilities.APIVersions.Has "apps/v1") .Template.BasePath
list .Values.early .Values.sub.own .Subcharts.sub.Values.given .Subcharts.sub.Values.global.g
.Subcharts.sub.Files.Get "file.txt"
list (.Files.Lines "defs/a.txt") (.Files.Glob "defs/*.txt").AsConfig
(.Files.Glob "**.txt").AsSecrets
list (tpl (.Files.Get "defs/b.yml") .) (include "h" 1) (include "down" 3)
list (b64dec "YQ==") (b64dec "YWI=") (b64dec "YWJjZA==") (regexSplit "---" "a---b" -1)
list (regexReplaceAll "a.b" "1 a.b 2" "c") (fromYaml "a: 1000000\nb: 999999\nc: 0.00001234")
""".strip().splitlines()
TEMPLATES = [f"{{{{ {expression} }}}}" for expression in EXPRESSIONS] + [
    "a {{- 1 -}} \n b {{ 2 }} c{{/* }} */}}",
    "{{ $a := 1 }}{{ if true }}{{ $a := 2 }}{{ end }}"
    "{{ with 3 }}{{ $a = add $a . }}{{ end }}{{ $a }}",
    "{{ with .Values.none }}a{{ else with .Values.word }}{{ . }}{{ $.Values.n }}{{ end }}",
    "{{ range $k, $v := .Values.map }}{{ $k }}{{ len $v }}{{ else }}none{{ end }}",
    "{{ range until 5 }}{{ if eq . 1 }}{{ continue }}{{ else if eq . 3 }}{{ break }}{{ end }}"
    "{{ . }}{{ end }}",
    '{{ range $p, $_ := .Files.Glob "defs/**.{yaml,yml}" }}{{ $p }} {{ end }}',
    '{{ range $p, $_ := .Files.Glob "defs/[a-b].???" }}{{ $p }} {{ end }}',
    '{{ $a := dict }}{{ $b := $a }}{{ $_ := set $b "k" 1 }}{{ $a.k }}{{ template "h" $a.k }}',
]
# No command prints a guess. But this much shows in the size, and is printed if a guess is wrong.
BALLAST = random.Random(1).randbytes(50_000).hex()


class TemplateFunctions(ScratchTest):
    def printed_by(self, helm):
        defined = "".join(
            f'{{{{ define "{i}" }}}}{t}{{{{ end }}}}' for i, t in enumerate(TEMPLATES)
        )
        lines = (f'k{i}: x{{{{ include "{i}" . | b64enc }}}}\n' for i in range(len(TEMPLATES)))
        more = {"templates/_all.tpl": defined, "templates/a.yaml": "".join(lines)}
        write_files(self.folder / "c", FILES | more)
        write_files(self.folder, {"kubeconfig": ""})
        command = (helm / "helm", "template", "--kubeconfig=kubeconfig", "--kube-version=1.34.0")
        output = run(*command, "c", "c", cwd=self.folder, env=path_with(helm)).stdout
        return [base64.b64decode(text).decode() for text in re.findall(r"(?m)^k\d+: x(.*)", output)]

    def size_if_not(self, index, expected):
        condition = f'ne (include "{index}" .) (.Files.Get "expected")'
        template = (
            f'{{{{ if {condition} }}}}# {{{{ .Subcharts.sub.Files.Get "ballast" }}}}{{{{ end }}}}'
        )
        files = {"expected": expected, "charts/sub/ballast": BALLAST, "templates/a.yaml": template}
        write_files(self.folder / "c", files)
        report = json.loads(crdtrim("size", "--format=json", self.folder / "c").stdout)
        return report["packages"][0]["cost"]["packed_bytes"]

    def test_each_template_gives_what_helm_prints(self):
        printed = self.printed_by(BIN)
        self.assertEqual(self.printed_by(HELM3_BIN), printed)
        self.assertEqual(len(printed), len(TEMPLATES))
        self.assertGreater(self.size_if_not(0, "something else"), 50_000)
        for index, expected in enumerate(printed):
            with self.subTest(template=TEMPLATES[index], expected=expected):
                self.assertLess(self.size_if_not(index, expected), 50_000)
