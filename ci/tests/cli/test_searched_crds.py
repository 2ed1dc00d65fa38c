"""Templates that make their CRDs from other text: what an edit does to them, and what is seen."""

import base64
import shutil
import textwrap

from packing import chart_yaml
from program import HEAD
from test_charts import Charts

LAMP = (
    HEAD + "          size:\n            type: string\n            description: Big.\n"
).encode()
READ = b'(.Files.Get "l.yaml")'
HARMFUL = b'{{ replace "description: Big." "maxLength: 3" %s }}' % READ


class Edits(Charts):
    def strip(self, template, status, verdict=0):
        """Gives what `verify` finds between the chart and a copy without the description."""
        self.chart({"l.yaml": LAMP, "templates/a.yaml": template})
        shutil.copytree(self.folder / "c", self.folder / "old", dirs_exist_ok=True)
        out, err = self.crdtrim("strip", "-i", "c", status=status)
        self.assertEqual((self.folder / "c/l.yaml").read_bytes() == LAMP, status == 1)
        self.assertEqual("add --render, so that Helm judges" in out.decode() + err, status == 1)
        self.write("c/l.yaml", self.stripped(LAMP))
        findings = self.report("verify", "old", "c", status=verdict)["findings"]
        return [finding["rule"] for finding in findings]

    def test_a_description_that_decides_more(self):
        for template in (
            HARMFUL,
            b"{{ if .Values.off }}%s{{ end }}" % HARMFUL,
            # Neither the values nor the longest branch keep what `replace` makes.
            b"{{ if .Values.off }}%s{{ else }}{{ %s }}\n# %s{{ end }}" % (HARMFUL, READ, b"x" * 99),
            b"{{ $a := %s }}{{ if .Values.off }}{{ $a =%s{{ end }}{{ $a }}" % (READ, HARMFUL[2:]),
            b"{{ ternary (%s) %s .Values.off }}" % (HARMFUL[2:-2], READ),
            b'{{ if contains "Big" %s }}{{ %s }}{{ end }}' % (READ, READ),
        ):
            with self.subTest(template=template):
                self.assertEqual(self.strip(template, 1, verdict=1), ["verify/changed"])

    def test_a_file_that_only_other_values_name(self):
        read = b'($.Files.Get (printf "%s.yaml" .))'
        template = b"{{ range .Values.none }}%s{{ end }}" % HARMFUL.replace(READ, read)
        self.chart({"l.yaml": LAMP, "templates/a.yaml": template})
        self.crdtrim("strip", "-i", "c", status=1)
        self.assertEqual((self.folder / "c/l.yaml").read_bytes(), LAMP)

    def test_a_file_that_is_named_without_its_chart(self):
        for folder in ("files", "crds"):
            template = HARMFUL.replace(b"l.yaml", b"%s/l.yaml" % folder.encode())
            self.chart({f"{folder}/l.yaml": LAMP, "templates/a.yaml": template})
            for path in (f"c/{folder}/l.yaml", f"c/{folder}"):
                with self.subTest(path=path):
                    self.crdtrim("strip", "-i", path, status=1)
                    self.assertEqual((self.folder / f"c/{folder}/l.yaml").read_bytes(), LAMP)
        self.write("c/templates/a.yaml", b'{{ .Files.Get "crds/l.yaml" }}')
        self.crdtrim("strip", "-i", "c/crds/l.yaml")
        self.assertEqual((self.folder / "c/crds/l.yaml").read_bytes(), self.stripped(LAMP))

    def test_a_glob_that_matches_nothing_reads_no_file(self):
        template = (
            b'{{ range $path, $_ := .Files.Glob "dashboards/*.json" }}\n'
            b"kind: ConfigMap\napiVersion: v1\nmetadata: {name: a}\n"
            b"data: {a: {{ $.Files.Get $path | toJson }} }\n{{ end }}"
        )
        self.assertEqual(self.strip(template, 0), [])

    def test_one_in_a_helper(self):
        template = b'{{ define "a" }}\n%s    subresources: {}\n{{ end }}\n' % LAMP
        template += HARMFUL.replace(READ, b'(include "a" .)')
        self.chart({"templates/a.yaml": template})
        self.crdtrim("strip", "-i", "c", status=1)
        self.assertEqual((self.folder / "c/templates/a.yaml").read_bytes(), template)

    def test_what_cannot_be_told(self):
        templates = [
            b'{{ regexReplaceAll "description: B.*" %s "maxLength: 3" }}' % READ,
            b"kind: ConfigMap\napiVersion: v1\nmetadata: {name: a}\n"
            + b'data: {a: {{ contains "Big" %s }} }' % READ,
            b'{{ replace "description: Big." (.Values.a | default "description: Big.") %s }}'
            % READ,
        ]
        for template in templates:
            with self.subTest(template=template):
                self.assertEqual(self.strip(template, 1), ["verify/unknown"])

    def test_harmless_ones_are_rewritten(self):
        templates = [
            b'{{ replace "scope: Cluster" "scope: Namespaced" %s }}' % READ,
            b'{{ regexReplaceAll "group: example.com" %s "group: example.org" }}' % READ,
            b'{{ set (fromYaml %s) "status" (dict) | toYaml }}' % READ,
            b'{{ range regexSplit "(?m)^---$" %s -1 }}\n---\n{{ fromYaml . | toYaml }}{{ end }}'
            % READ,
        ]
        for template in templates:
            with self.subTest(template=template):
                self.assertEqual(self.strip(template, 0), [])


class Unread(Charts):
    def test_a_crd_that_stands_in_no_file_that_is_read(self):
        indented = textwrap.indent(LAMP.decode(), "  ").encode()
        cases = [
            (b"{{ toYaml .Values.a }}", {"values.yaml": b"a:\n" + indented}),
            (b"{{ tpl .Values.a . }}", {"values.yaml": b"a: |\n" + indented}),
            (
                LAMP.replace(b"CustomResourceDefinition", b"{{ .Values.a }}"),
                {"values.yaml": b"a: CustomResourceDefinition"},
            ),
            (b'{{ .Files.Get "a" | b64dec }}', {"a": base64.b64encode(LAMP)}),
            (
                b'{{ .Subcharts.s.Files.Get "b" }}',
                {"charts/s/Chart.yaml": chart_yaml("s"), "charts/s/b": LAMP},
            ),
        ]
        for template, files in cases:
            with self.subTest(template=template):
                self.chart(files | {"templates/a.yaml": template})
                (finding,) = self.findings("input/opaque", "c")
                self.assertEqual(finding["file"], "c/templates/a.yaml")
                self.crdtrim("fit", "--check", "c", status=1)

    def test_helm_installs_from_any_folder_of_crds(self):
        self.chart({"crds/node_modules/l.yaml": LAMP})
        self.assertEqual(len(self.report("size", "c")["crds"]), 1)
