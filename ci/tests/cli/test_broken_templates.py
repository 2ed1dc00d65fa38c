"""Templates with CRDs that Helm cannot render, and the braces that `strip --fix` mends."""

from diffing import kinds
from lib.chart_routes import CRD, JOINED, UNKNOWN, annotated, in_subchart, switched, write_chart
from lib.stray_braces import MEANT, STRAY, UNPARSED, described
from program import InFolder

BRACES = "yaml/template-braces"
BROKEN = "input/broken-template"


class InChart(InFolder):
    flags = ("--no-config", "--disable=versions/helm-uninstall")

    def chart(self, text, name="chart", **files):
        write_chart(self.folder / name, {"templates/crd.yaml": text, **files}, "lamps")

    def found(self, *args, status):
        findings = self.report(*args, status=status)["findings"]
        return [(each["severity"], each["rule"]) for each in findings]

    def text(self):
        return (self.folder / "chart/templates/crd.yaml").read_text()


class Parsing(InChart):
    def test_a_template_that_does_not_parse_is_an_error_at_its_action(self):
        for text, line, why in (
            ("{{- if .Values.a }}\n" + CRD, 1, "this `if` has no `end`"),
            (CRD + "{{- end }}\n", 15, "this `end` closes nothing"),
            (switched(".Values.a | nto"), 1, "Helm has no function `nto`"),
            (switched("1.2.3"), 1, "this action has a number that Go cannot read"),
            (switched("08"), 1, "this action has a number that Go cannot read"),
            (CRD + "---\n# {{ $a }}\n", 16, "this action does not parse"),
            (CRD + "# {{ $a }}\n", 15, "the variable `$a` is not declared"),
        ):
            self.chart(text)
            for path in "chart", "chart/templates/crd.yaml":
                with self.subTest(why, path=path):
                    (finding,) = self.report("check", path, status=1)["findings"]
                    self.assertEqual((finding["rule"], finding["line"]), (BROKEN, line))
                    self.assertEqual(finding["message"], f"Helm cannot render this template: {why}")

    def test_a_branch_and_a_variable_may_span_documents(self):
        self.chart("{{- $a := 1 }}\n{{- if $a }}\n---\n" + CRD + "---\n# {{ $a }}\n{{- end }}\n")
        self.assertEqual(self.found("check", "chart", status=0), [])

    def test_files_that_helm_does_not_load_or_that_have_no_crd_are_not_judged(self):
        files = {".helmignore": "crd.yaml\n", "templates/other.yaml": "{{ if }}\n"}
        self.chart(CRD + "{{- end }}\n", **files)
        found = self.found("check", "--fail-on=never", "chart", status=0)
        self.assertNotIn(("error", BROKEN), found)

    def test_a_file_is_judged_if_a_template_gives_it_to_tpl(self):
        files = {"files/crd.yaml": described("A {{ room }}.")}
        self.chart('{{ tpl (.Files.Get "files/crd.yaml") . }}\n', **files)
        self.assertEqual(self.found("check", "chart", status=1), [("error", BRACES)])
        self.chart('# {{ tpl "a" . }}\n{{ .Files.Get "files/crd.yaml" }}\n', **files)
        self.assertEqual(self.found("check", "chart", status=0), [("warning", BRACES)])

    def test_a_variable_or_a_value_called_tpl_is_no_call(self):
        for text in (
            '{{ $tpl := .Files.Get "files/crd.yaml" }}{{ $tpl }}',
            '{{ .Values.tpl | default (.Files.Get "files/crd.yaml") }}',
        ):
            with self.subTest(text):
                self.chart(text, **{"files/crd.yaml": described("A {{ room }}.")})
                self.assertEqual(self.found("check", "chart", status=0), [])

    def test_only_a_new_fault_is_a_change(self):
        self.chart(described("A lamp."), "old")
        self.chart(described("A {{ room }}."), "new")
        self.assertIn(("breaking", "template"), kinds(self.report("diff", "old", "new", status=1)))
        self.assertNotIn(("breaking", "template"), kinds(self.report("diff", "new", "old")))
        self.assertEqual(kinds(self.report("diff", "new", "new")), [])

    def test_nothing_is_quoted_from_a_document_beside_the_crd(self):
        self.chart(CRD, "old")
        self.chart(CRD + "---\nkind: Secret\nstringData:\n  a: x{{hunter2}}\n", "new")
        for args in ("check", "new"), ("diff", "old", "new"), ("verify", "old", "new"):
            with self.subTest(args[0]):
                report = str(self.report(*args, status=1))
                self.assertIn("Helm cannot render", report)
                self.assertNotIn("hunter2", report)

    def test_a_subchart_that_is_switched_off_gets_no_error(self):
        files = {"charts/sub/templates/crd.yaml": described("A {{ room }}.")}
        for enabled, status in ("true", 1), ("false", 0):
            write_chart(self.folder / "chart", {**in_subchart(enabled), **files}, "lamps")
            self.assertIn(BRACES, dict(map(reversed, self.found("check", "chart", status=status))))
        self.found("strip", "--fix", BRACES, "-i", "chart", status=0)
        self.assertEqual(self.found("check", "chart", status=0), [])


class Running(InChart):
    def test_a_sure_failure_passes_no_command(self):
        user = annotated('    {{ include "a" . }}')
        helper = '{{ define "a" }}a: b{{ end }}'
        for before, text, helpers in (
            (described("A lamp."), described("A {{ .metadata.name }}."), helper),
            (described("A lamp."), described("A {{title}}."), helper),
            (CRD, switched("or .Values.crds.install true"), helper),
            (CRD, switched("true").replace("end }}", "end -}}") + "---\n", helper),
            (CRD, "# A lamp.\n" + switched("true").replace("true }}", "true -}}"), helper),
            (user, user, helper.replace("a: b", "a: b\nc: d\n  e: f")),
            (user, user, helper.replace('"a"', '"b"')),
            (user, user, helper.removesuffix("{{ end }}")),
        ):
            with self.subTest(text, helpers=helpers):
                self.chart(before, "old", **{"templates/_a.tpl": helper})
                self.chart(text, "new", **{"templates/_a.tpl": helpers})
                for command in ("check",), ("fit", "--check"):
                    self.assertIn(("error", BROKEN), self.found(*command, "new", status=1))
                self.assertIn(
                    ("error", "diff/template"), self.found("diff", "old", "new", status=1)
                )
                found = self.found("verify", "old", "new", status=1)
                self.assertIn(("error", "verify/changed"), found)

    def test_two_objects_in_one_document_are_an_error(self):
        for text, is_joined in JOINED:
            with self.subTest(text):
                self.chart(text)
                found = self.found("check", "chart", status=int(is_joined))
                self.assertEqual(("error", BROKEN) in found, is_joined)

    def test_an_action_that_helm_may_not_reach_is_no_error(self):
        for text in (
            switched("false", '# {{ include "a" . }}\n'),
            switched(UNKNOWN, '# {{ include "a" . }}\n'),
            "# {{ and .a .a.b }}\n",
            "# {{ (.Values.a).b }} {{ .Values.AsMap.a }} {{ .Chart.Annotations.a }}\n",
            '# {{ $_ := set .Values "a" dict }}{{ .Values.a.b }}\n',
        ):
            with self.subTest(text):
                self.chart(CRD + text)
                self.assertEqual(self.found("check", "chart", status=0), [])

    def test_a_new_action_in_documentation_is_a_change(self):
        for first in "", "# {{ .Release.Name }}\n":
            self.chart(first + described("A lamp."), "old")
            self.chart(first + described("A {{ .Values.a }}."), "new")
            self.assertIn(("risky", "template"), kinds(self.report("diff", "old", "new")))


class Literals(InChart):
    def test_a_literal_that_breaks_the_yaml_passes_no_command(self):
        self.chart(described("A lamp."), "old")
        for text in (
            'A {{ "a: b" }} lamp.',
            "{{`{{ room }}`}}",
            '"A {{ `"` }} lamp."',
            '{{ "5" }}',
            '|\n          {{- "A lamp." }}',
        ):
            with self.subTest(text):
                self.chart(described(text), "new")
                self.assertEqual(self.found("check", "new", status=1), [("error", BROKEN)])
                found = self.found("verify", "old", "new", status=1)
                self.assertIn(("error", "verify/changed"), found)
                report = self.report("diff", "old", "new", status=1)
                self.assertIn(("breaking", "template"), kinds(report))

    def test_other_literals_are_documentation(self):
        self.chart(described("A lamp."), "old")
        for text in "A {{`{{ room }}`}}.", '"A {{ `a: b` }}."', '|\n          {{ "a: b" }}':
            with self.subTest(text):
                self.chart(described(text), "new")
                self.assertEqual(self.found("check", "new", status=0), [])
                self.assertEqual(self.found("verify", "old", "new", status=0), [])


class Braces(InChart):
    def fix(self, status=0):
        return self.found("strip", "--fix", BRACES, "-i", "chart", status=status)

    def test_braces_that_do_not_parse_are_one_error_with_a_fix(self):
        self.chart(described("A lamp in {{ room }}."))
        (finding,) = self.report("check", "chart", status=1)["findings"]
        self.assertEqual((finding["severity"], finding["rule"]), ("error", BRACES))
        self.assertIn(f"--fix {BRACES} -i", finding["fix"])
        self.fix()
        self.assertIn("description: A lamp in {{`{{ room }}`}}.\n", self.text())

    def test_the_fix_leaves_nothing_to_report(self):
        for text in *UNPARSED, *STRAY:
            with self.subTest(text):
                self.chart(switched("true", described(text)))
                self.report("check", "chart", status=int(text in UNPARSED or ".Labels" in text))
                self.assertEqual(self.fix(), [])
                self.assertEqual(self.found("check", "chart", status=0), [])

    def test_an_action_that_may_be_meant_stays_with_a_note(self):
        for text in MEANT:
            with self.subTest(text):
                self.chart(text)
                before = self.text()
                self.assertEqual(self.fix(), [("note", "strip/kept")])
                self.assertEqual(self.text(), before)

    def test_braces_that_would_be_no_yaml_are_refused(self):
        self.chart(described("{{ room }}"))
        before = self.text()
        (finding,) = self.report("check", "chart", status=1)["findings"]
        self.assertNotIn("--fix", str(finding))
        self.assertIn(("error", "strip/refused"), self.fix(status=1))
        self.assertEqual(self.text(), before)

    def test_the_fix_fails_if_the_template_is_still_broken(self):
        self.chart("{{- if true }}\n" + described("A {{ room }}."))
        self.assertEqual(self.fix(status=1), [("error", BROKEN)])

    def test_the_advice_to_move_the_crd_names_the_deletion(self):
        self.chart(described("A {{ .Room }}."))
        out = " ".join(self.crdtrim("check", "chart")[0].decode().split())
        self.assertIn(
            "Without that release, the next `helm upgrade` deletes the CRD and all its objects", out
        )
        self.assertIn("helm.sh/resource-policy: keep", out)
