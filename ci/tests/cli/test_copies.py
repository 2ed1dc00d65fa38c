"""Copies of a CRD count once and give one finding; parts of a CRD are no CRDs."""

import json

from test_printed_commands import CHART, HEAD, Commands, lamps

SMALL = (HEAD + "          spec: {type: object, properties: {watts: {type: integer}}}\n").encode()
PART = b"""apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lamps.example.com
spec:
  group: example.com
"""


class Copies(Commands):
    def text(self, *args):
        return self.crdtrim(*args, "--fail-on=never")[0].decode()

    def files(self, finding):
        return [(each["file"], each["severity"]) for each in (finding, *finding["also_in"])]

    def as_template(self, content):
        self.write("chart/Chart.yaml", CHART)
        self.write("chart/templates/l.yaml", b"{{- if .Values.crds }}\n%s{{- end }}\n" % content)


class Totals(Copies):
    def test_a_name_counts_by_its_largest_copy(self):
        for name, fields in (("a", 2), ("b", 5), ("c", 3)):
            self.write(f"{name}.yaml", lamps(fields))
        report = self.report("size")
        self.assertEqual(len(report["crds"]), 3)
        self.assertEqual(report["total"]["cost"], self.report("size", "b.yaml")["total"]["cost"])
        self.assertEqual(report["breakdown"], self.report("size", "b.yaml")["breakdown"])
        self.assertIn("Checked 1 CRD (3 copies) in 3 files", self.text("check"))
        self.assertEqual(self.findings("size/crd-count", "--set=size/crd-count.max=1"), [])

    def test_a_lever_saves_what_the_total_then_loses(self):
        self.write("documented.yaml", lamps(5))
        self.write("then-largest.yaml", lamps(3, keyword="pattern"))
        before = self.apply_bytes()
        (lever,) = self.report("size")["levers"]
        after = self.report("strip", "--check", ".", status=1)["total"]["cost_after"]
        self.run_printed(lever["command"])
        self.assertEqual(before - self.apply_bytes(), lever["saves"]["apply_bytes"])
        self.assertEqual((after["crds"], after["apply_bytes"]), (1, self.apply_bytes()))

    def test_select_and_verify_count_names(self):
        for name in ("old/a", "old/b", "new/a", "new/b"):
            self.write(f"{name}.yaml", SMALL)
        self.assertIn("Compared 1 CRD (2 copies)", self.text("verify", "old", "new"))
        out, err = self.crdtrim("select", "--match=*", "--emit=names", "old")
        self.assertEqual(out, b"lamps.example.com\n")
        self.assertIn("Kept 1 of 1 CRD (2 copies)", err)

    def test_names_with_actions_are_not_known_to_be_equal(self):
        for action in (b"{{ .Values.name }}", b'{{ "lamps" }}'):
            computed = SMALL.replace(b"name: lamps.", b"name: %s." % action)
            self.as_template(computed + b"---\n" + computed)
            self.assertEqual(self.report("size")["total"]["cost"]["crds"], 2)


class Findings(Copies):
    def test_one_command_mends_every_copy(self):
        self.write("config/it's -i here.yaml", lamps(300))
        self.write("bundle/-i.yaml", lamps(300) + b"---\n" + lamps(300))
        self.as_template(lamps(300))
        finding = self.mend("size/apply-limit")
        self.assertEqual(len(finding["also_in"]), 3)
        self.assertEqual(finding["fix"].count("crdtrim"), 1)
        self.assertEqual(finding["fix"].count("bundle/"), 1)

    def test_the_worst_copy_speaks_and_each_gets_its_own_goal(self):
        for name, fields in (("a", 240), ("b", 280), ("c", 300)):
            self.write(f"{name}.yaml", lamps(fields))
        (finding,) = self.findings("size/apply-limit")
        self.assertEqual(
            self.files(finding), [("c.yaml", "error"), ("a.yaml", "warning"), ("b.yaml", "error")]
        )
        self.assertIn("also in a.yaml:2:1, as a warning", self.text("check"))
        self.run_printed(finding["fix"])
        (left,) = self.findings("size/apply-limit")
        self.assertEqual(sorted(self.files(left)), [("b.yaml", "warning"), ("c.yaml", "warning")])

    def test_the_worst_copy_goes_by_its_size_and_not_by_the_unit_of_its_figure(self):
        second = "  - {name: v2, served: true, schema: {openAPIV3Schema: {type: object}}}\n"
        for name, count in ("a", 2), ("b", 600):
            fields = "".join(f"          f{i}: {{type: string}}\n" for i in range(count))
            self.write(f"{name}.yaml", (HEAD + fields + second).encode())
        (finding,) = self.findings("versions/too-many", "--set=versions/too-many.max=1")
        self.assertEqual(self.files(finding), [("b.yaml", "warning"), ("a.yaml", "warning")])
        self.assertIn("MiB", finding["details"][0])

    def test_of_copies_that_are_equally_bad_the_largest_speaks(self):
        for name, text in ("a", ""), ("b", "description: Long."):
            fields = "".join(f"          f{i}: {{type: string, {text}}}\n" for i in range(20))
            self.write(f"{name}.yaml", (HEAD + fields).encode())
        (finding,) = self.findings("size/huge-schema", "--set=size/huge-schema.max-nodes=10")
        self.assertEqual([file for file, _ in self.files(finding)], ["b.yaml", "a.yaml"])

    def test_a_copy_that_no_command_mends_keeps_its_finding(self):
        self.write("a.yaml", lamps(300))
        self.write("b.yaml", lamps(300, keyword="pattern"))
        found = {each["file"]: self.commands(each) for each in self.findings("size/apply-limit")}
        self.assertEqual(found, {"a.yaml": ["crdtrim fit -i a.yaml"], "b.yaml": []})

    def test_one_mistake_does_not_hide_another(self):
        array = SMALL.replace(b"integer", b"array")
        self.write("a.yaml", array)
        self.write("b.yaml", b"# Lower down.\n" + array)
        self.write("c.yaml", array + b"          status: {type: thing}\n")
        self.write("d.yaml", SMALL.replace(b"integer", b"thing"))
        found = [[file for file, _ in self.files(f)] for f in self.findings("schema/invalid")]
        self.assertEqual(found, [["a.yaml", "b.yaml"], ["c.yaml"], ["d.yaml"]])

    def test_many_copies_make_a_short_report(self):
        for i in range(150):
            self.write(f"{i:03}.yaml", lamps(1))
        check = ("check", "--max-size=1000")
        short = self.text(*check)
        self.assertIn("and in 146 more copies", short)
        self.assertLess(len(short), 1000)
        self.assertEqual(self.text(*check, "--format=github").count("::error"), 1)
        (result,) = json.loads(self.text(*check, "--format=sarif"))["runs"][0]["results"]
        self.assertEqual(len(result["relatedLocations"]), 100)
        whole = self.text(*check, "--all")
        self.assertEqual(whole.count("also in"), 149)
        self.run_printed(next(line for line in whole.splitlines() if " -i " in line).split(": ")[1])
        self.crdtrim(*check)

    def test_a_baseline_accepts_all_copies_until_one_gets_worse(self):
        self.write("a.yaml", lamps(240))
        self.write(
            "more-memory.yaml",
            SMALL + b"".join(b"          f%d: {type: string}\n" % i for i in range(2000)),
        )
        self.crdtrim("check", "--write-baseline=.baseline")
        self.crdtrim("check", "--baseline=.baseline", "--fail-on=note")
        self.write("b.yaml", lamps(300))
        (finding,) = self.findings("size/apply-limit", "--baseline=.baseline")
        self.assertEqual(self.files(finding)[0], ("b.yaml", "error"))

    def test_ignore_silences_all_copies(self):
        self.write("a.yaml", lamps(300))
        self.write("b.yaml", lamps(301))
        self.write(".crdtrim.yaml", b"ignore: [{crd: lamps.example.com}]\n")
        self.assertEqual(self.report("check")["findings"], [])


class Differing(Copies):
    def differences(self, *args, **options):
        report = self.report("check", *args, **options)
        notes = [each for each in report["findings"] if each["rule"] == "input/differing-copies"]
        return [each["details"][0].split("this copy ")[1] for each in notes]

    def setUp(self):
        super().setUp()
        self.write("a.yaml", SMALL)

    def test_what_users_would_notice_is_told(self):
        for old, new, told in (
            (b"integer", b"string", "differs in `spec.watts` of v1"),
            (b"watts", b"volts", "lacks `spec.watts` of v1"),
            (b"{watts", b"{hue: {type: string}, watts", "has `spec.hue` of v1"),
            (b"name: v1", b"name: v2", "lacks version v1"),
            (b"served: true", b"served: false", "differs in `served` of v1"),
            (b"Cluster", b"Namespaced", "differs in `scope`"),
        ):
            with self.subTest(told):
                self.write("b.yaml", SMALL.replace(old, new))
                self.assertEqual(self.differences(), [told])

    def test_what_packagers_add_is_not(self):
        for old, new in (
            (b"{type: integer}", b"{description: Power., nullable: false, type: integer}"),
            (b"metadata:\n", b"metadata:\n  labels: {app: lamps}\n  annotations: {a: b}\n"),
            (b"  scope:", b"  conversion: {strategy: None}\n  scope:"),
            (b"plural: lamps", b"plural: lamps, listKind: LampList, shortNames: []"),
            (b"\n", b"\r\n"),
        ):
            with self.subTest(new):
                self.write("b.yaml", SMALL.replace(old, new))
                self.assertEqual(self.differences(), [])

    def test_a_template_differs_only_where_no_action_decides(self):
        computed = SMALL.replace(b"served: true", b"served: {{ .Values.served }}")
        optional = b"{{- if .Values.x }}\n          status: {type: object}\n{{- end }}\n"
        self.as_template(computed + optional)
        self.assertEqual(self.differences(), [])
        self.as_template(computed.replace(b"integer", b"string"))
        self.assertEqual(self.differences(), ["differs in `spec.watts` of v1"])

    def test_an_ignored_copy_is_not_compared(self):
        self.write("0/old.yaml", SMALL.replace(b"integer", b"string"))
        self.write("b.yaml", SMALL)
        self.assertEqual(len(self.differences()), 1)
        self.write(".crdtrim.yaml", b"ignore: [{file: 0/*}]\n")
        self.assertEqual(self.differences(), [])

    def test_a_pipe_is_compared_too(self):
        other = SMALL.replace(b"integer", b"string")
        self.assertEqual(len(self.differences("a.yaml", "-", given=other)), 1)


class Parts(Copies):
    def test_assertions_and_patches_are_no_crds(self):
        names = b"  names: {kind: Lamp, plural: lamps}\n  scope: Cluster\n"
        self.write("a.yaml", SMALL)
        self.write("test/kind.yaml", PART + b"  names: {kind: Lamp}\n")
        self.write("test/stored.yaml", PART + names + b"status: {storedVersions: [v1]}\n")
        self.write("test/01-assert.yaml", PART + names + b"  versions: [{name: v1}]\n")
        self.write("patches/schema.yaml", PART + SMALL[SMALL.index(b"  versions:") :])
        self.assertIn("Checked 1 CRD in 5 files: no findings", self.text("check"))
        self.crdtrim("check", "test/kind.yaml", status=1)

    def test_a_broken_crd_keeps_its_error(self):
        stamp = b"metadata:\n  annotations: {controller-gen.kubebuilder.io/version: v0.16.0}\n"
        for content in (
            SMALL.replace(b"  scope: Cluster\n", b""),
            SMALL[: SMALL.index(b"  versions:")],
            SMALL[: SMALL.index(b"    schema:")],
            SMALL[: SMALL.index(b"  scope:")].replace(b"metadata:\n", stamp),
        ):
            with self.subTest(content):
                self.write("crds/dispatch.yaml", content)
                self.assertEqual(len(self.findings("schema/invalid")), 1)


class AcceptedErrors(Copies):
    def test_one_copy_does_not_excuse_another(self):
        self.write("experimental.yaml", lamps(300))
        self.write("standard.yaml", lamps(240))
        self.crdtrim("check", "--write-baseline=accepted")
        (self.folder / "experimental.yaml").rename(self.folder / "moved.yaml")
        self.crdtrim("check", "--baseline=accepted")
        self.write("standard.yaml", lamps(280))
        self.crdtrim("check", "--baseline=accepted", status=1)

    def test_an_ignored_copy_sets_no_size(self):
        self.write(".crdtrim.yaml", b"ignore: [{file: 'test/*'}]\n")
        self.write("test/l.yaml", lamps(100))
        self.write("l.yaml", lamps(5))
        self.crdtrim("check", "--write-baseline=accepted")
        self.write("l.yaml", lamps(50))
        self.assertEqual(len(self.findings("size/growth", "--baseline=accepted")), 1)
