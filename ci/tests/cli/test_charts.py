"""What counts towards a chart's size without Helm, and which remedies it is offered."""

from packing import chart_yaml, packed_chart
from program import WIDGET
from test_printed_commands import Commands, lamps

HEAVY = lamps(100)
OVER_APPLY = lamps(300)


class Charts(Commands):
    def chart(self, files, more=""):
        for name, content in ({"Chart.yaml": chart_yaml("c", more)} | files).items():
            self.write(f"c/{name}", content)

    def packed_bytes(self, *args):
        return self.report("size", "c", *args)["packages"][0]["cost"]["packed_bytes"]

    def helm_findings(self):
        return self.findings("size/helm-limit", "--limits=helm", "c")


class Figures(Charts):
    def copies(self):
        """How often the Secret holds HEAVY, which packs to about 75,000 bytes."""
        return round(self.packed_bytes() / 75_000)

    def test_aliases_conditions_and_tags(self):
        sub = packed_chart("sub", {"templates/a.yaml": HEAVY, "values.yaml": b"own: false\n"})
        cases = [
            ("[]", "", 1),
            ("[{name: sub, alias: a}, {name: sub, alias: b}]", "", 2),
            ("[{name: sub, condition: sub.own}]", "", 0),
            ("[{name: sub, condition: sub.own}]", "sub: {own: true}", 1),
            ("[{name: sub, alias: a, condition: 'none,a.own'}]", "", 0),
            ("[{name: sub, condition: none}]", "", 1),
            ("[{name: sub, alias: a, version: 0.9.0, condition: up}]", "up: false", 1),
            ("[{name: sub, tags: [a, b]}]", "tags: {a: false}", 0),
            ("[{name: sub, tags: [a, b]}]", "tags: {a: false, b: true}", 1),
            ("[{name: sub, tags: [a], condition: up}]", "tags: {a: false}\nup: true", 1),
        ]
        for dependencies, values, copies in cases:
            with self.subTest(dependencies=dependencies, values=values):
                files = {"charts/sub.tgz": sub, "values.yaml": values.encode()}
                self.chart(files, f"dependencies: {dependencies}\n")
                self.assertEqual(self.copies(), copies)

    def test_what_a_subchart_prints_of_its_files(self):
        cases = [
            (b'{{ .Files.Get "defs/a.yaml" }}', 1),
            (b'{{ range $p, $_ := .Files.Glob "defs/*" }}\n{{ $.Files.Get $p }}\n{{ end }}', 2),
            (b'{{ range $p, $_ := .Files.Glob "defs/*" }}\n# {{ $p }}\n{{ end }}', 0),
            (b'{{ if .Values.global.up }}\n{{ .Files.Get "defs/a.yaml" }}\n{{ end }}', 1),
            (b'{{ if .Values.none }}\n{{ .Files.Get "defs/a.yaml" }}\n{{ end }}', 0),
            (b'{{ define "a" }}' + HEAVY + b'{{ end }}{{ include "a" . }}', 1),
            (
                b'{{ define "a" }}{{ if .Values.x }}%s{{ end }}{{ end }}' % HEAVY
                + b'{{ include "a" (dict "Values" (dict "x" true)) }}',
                1,
            ),
        ]
        files = {"values.yaml": b"global: {up: true}", "charts/s/Chart.yaml": chart_yaml("s")}
        self.chart(files | {f"charts/s/defs/{name}.yaml": HEAVY for name in "ab"})
        for template, copies in cases:
            with self.subTest(template=template[:80]):
                self.write("c/charts/s/templates/a.yaml", template)
                self.assertEqual(self.copies(), copies)

    def test_imported_values_are_stored_twice(self):
        exports = b"exports:\n  all:\n" + b"".join(b"    " + x for x in HEAVY.splitlines(True))
        files = {"charts/sub.tgz": packed_chart("sub", {"values.yaml": exports})}
        self.chart(files, "dependencies: [{name: sub, import-values: [all]}]\n")
        self.assertEqual(self.copies(), 2)

    def test_a_branch_that_is_off_is_a_warning_that_fit_mends(self):
        self.chart({"templates/a.yaml": b"{{- if .Values.up }}\n" + lamps(700) + b"{{- end }}\n"})
        finding = self.mend("size/helm-limit", "--limits=helm", "c")
        self.assertIn("with other values", finding["message"])

    def test_a_rendered_crd_is_credited_only_with_its_own_source(self):
        sub = packed_chart("sub", {"templates/a.yaml": HEAVY})
        self.chart({"crds/a.yaml": HEAVY, "charts/sub.tgz": sub, "charts/sub.tgz.prov": b""})
        self.write("out.txt", b"---\n# Source: c/charts/sub/templates/a.yaml\n" + HEAVY)
        flags = ("--rendered=out.txt", "--max-size=5000", "--check", "c")
        (package,) = self.report("fit", *flags, status=1)["packages"]
        self.assertEqual(round(package["cost_after"]["packed_bytes"] / 75_000), 1)


class Advice(Charts):
    def remedies(self):
        (finding,) = self.helm_findings()
        return " | ".join(each.get("command") or each["advice"] for each in finding["remedies"])

    def test_templates_may_move_to_a_subchart_but_are_not_minified(self):
        self.chart({"templates/a.yaml": lamps(700)})
        self.assertRegex(self.remedies(), r"^crdtrim fit [^|]*\| move the CRDs to a subchart[^|]*$")

    def test_a_move_comes_with_its_danger_and_never_first_if_it_leaves_the_release(self):
        for fields, move in ((700, "to a subchart"), (1500, "in the crds/ of a chart")):
            self.chart({"templates/a.yaml": lamps(fields, "pattern")})
            (finding,) = self.helm_findings()
            texts = [remedy["advice"] for remedy in finding["remedies"] if "advice" in remedy]
            self.assertRegex(texts[-1], move + ".*deletes a CRD.*objects.*resource-policy: keep")
            self.assertNotIn("crds/", texts[0])

    def test_a_subchart_is_not_told_to_become_one(self):
        template = b"{{- if true }}\n" + lamps(1500) + b"{{- end }}\n"
        self.chart({"charts/s/Chart.yaml": chart_yaml("s"), "charts/s/templates/a.yaml": template})
        self.assertNotRegex(self.remedies(), "subchart|minify")
        self.mend("size/helm-limit", "--limits=helm", "c")

    def test_minifying_is_offered_where_it_is_enough(self):
        comments = b"".join(b"#" + line for line in lamps(1500).splitlines(keepends=True))
        self.chart({"crds/a.yaml": comments + WIDGET})
        self.mend("size/helm-limit", "--limits=helm", "c")
        self.assertEqual((self.folder / "c/crds/a.yaml").read_bytes().count(b"#"), 0)

    def test_a_command_names_the_archive(self):
        self.write("c.tgz", packed_chart("c", {"templates/a.yaml": lamps(700)}))
        self.mend("size/helm-limit", "--limits=helm", "c.tgz")
        self.mend("size/apply-limit", "c.tgz")

    def test_the_apply_limit_in_a_chart(self):
        key = b"metadata:\n  annotations:\n    argocd.argoproj.io/sync-options: %s\n"
        cases = [(b"Prune=false", "error"), (b"Replace=true", "note")]
        for option, severity in [*cases, (b"Prune=false, ServerSideApply=true", "note")]:
            annotated = OVER_APPLY.replace(b"metadata:\n", key % option)
            self.chart({"crds/a.yaml": annotated})
            (finding,) = self.findings("size/apply-limit", "c")
            self.assertEqual(finding["severity"], severity)
            self.assertIn("Argo CD", finding["details"][1])
        self.write("plain.yaml", annotated)
        self.assertEqual(self.findings("size/apply-limit", "plain.yaml")[0]["severity"], "error")


class FilesThatTemplatesRead(Charts):
    def test_text_that_a_template_searches_is_not_minified(self):
        template = b'{{ .Files.Get "w.yaml" | replace "scope: Namespaced" "scope: Cluster" }}'
        self.chart({"w.yaml": WIDGET, "templates/a.yaml": template})
        self.crdtrim("strip", "--minify", "-i", "c", status=1)
        self.assertEqual((self.folder / "c/w.yaml").read_bytes(), WIDGET)
        self.crdtrim("strip", "-i", "c")

    def test_a_file_for_tpl_is_a_template(self):
        text = WIDGET.replace(b"Namespaced", b"""'{{ print "Cluster" }}'""")
        self.chart({"w.yaml": text, "templates/a.yaml": b'{{ tpl (.Files.Get "w.yaml") . }}'})
        self.crdtrim("strip", "--minify", "-i", "c", status=1)
        self.assertEqual((self.folder / "c/w.yaml").read_bytes(), text)

    def test_select_keeps_a_file_that_a_template_includes(self):
        checksum = b'# {{ include (print $.Template.BasePath "/w.yaml") . | sha256sum }}\n'
        self.chart({"templates/w.yaml": WIDGET, "templates/a.yaml": checksum})
        self.crdtrim("select", "--match=none", "-o", "out", "c", status=1)
        self.assertEqual((self.folder / "out/templates/w.yaml").read_bytes(), WIDGET)
