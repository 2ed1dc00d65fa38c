"""Crossplane's definitions are seen as the CRDs that they become, and never rewritten."""

from program import InFolder

SCHEMA = b"""    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              watts: {type: integer, description: The power.}
"""
XRD = (
    b"""apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xlamps.example.com
spec:
  group: example.com
  names: {kind: XLamp, plural: xlamps}
  claimNames: {kind: Lamp, plural: lamps}
  versions:
  - name: v1
    served: true
    referenceable: true
"""
    + SCHEMA
)
XRD_V2 = XRD.replace(b"io/v1", b"io/v2").replace(
    b"  claimNames: {kind: Lamp, plural: lamps}\n", b""
)
MRD = (
    b"""apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata:
  name: bulbs.home.example.com
spec:
  group: home.example.com
  names: {kind: Bulb, plural: bulbs}
  versions:
  - name: v1
    served: true
    storage: true
"""
    + SCHEMA
)
ACTIVE = MRD.replace(b"\nspec:\n", b"\nspec:\n  state: Active\n")
POLICY = b"""apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata: {name: home}
spec:
  activate: [%s]
"""


class Definitions(InFolder):
    def findings(self, content):
        self.write("d.yaml", content)
        return self.report("check", "--fail-on=never")["findings"]

    def fields(self, content):
        self.write("d.yaml", content)
        return {
            (row["crd"], row["field"]) for row in self.report("size", "--by=field")["breakdown"]
        }

    def test_an_xrd_becomes_a_composite_and_a_claim(self):
        self.assertEqual(self.findings(XRD), [])
        rows = [
            (row["name"], row["line"], row["defined_by"]) for row in self.report("size")["crds"]
        ]
        kind = "CompositeResourceDefinition"
        self.assertEqual(rows, [("xlamps.example.com", 2, kind), ("lamps.example.com", 8, kind)])
        fields = self.fields(XRD)
        for name, own in (("xlamps", "spec.claimRef"), ("lamps", "spec.resourceRef")):
            for field in ("spec.watts", "status.conditions", own):
                self.assertIn((f"{name}.example.com", field), fields)

    def test_v2_keeps_its_own_fields_apart(self):
        self.assertEqual(self.findings(XRD_V2), [])
        fields = {field for _, field in self.fields(XRD_V2)}
        self.assertIn("spec.crossplane.compositionRef", fields)
        self.assertNotIn("spec.compositionRef", fields)

    def test_a_mistake_is_told_once_at_its_line(self):
        for content, line in ((XRD, 20), (XRD_V2, 19), (MRD, 19)):
            for newline in (b"\n", b"\r\n"):
                broken = content.replace(b"integer", b"array").replace(b"\n", newline)
                found = [(f["rule"], f["line"], f["field"]) for f in self.findings(broken)]
                self.assertEqual(found, [("schema/invalid", line, "spec.watts")])

    def test_referenceable_marks_the_storage_version(self):
        (finding,) = self.findings(XRD.replace(b"referenceable: true", b"referenceable: false"))
        self.assertEqual(finding["advice"], ["set `referenceable: true` on exactly one version"])

    def test_what_crossplane_drops_is_no_mistake(self):
        for old, new in (
            (b"        type: object\n        properties:", b"        properties:"),
            (b"          spec:", b"          extra: {type: array}\n          spec:"),
            (b"          spec:", b"          metadata: {required: [x]}\n          spec:"),
            (b"{type: integer,", b"{Type: integer, unknown: 1,"),
            (b"              watts:", b"              compositionRef: {}\n              watts:"),
        ):
            with self.subTest(new):
                self.assertIn(old, XRD)
                self.assertEqual(self.findings(XRD.replace(old, new)), [])

    def test_names_that_helm_computes_are_shown_as_written(self):
        self.write("chart/Chart.yaml", b"apiVersion: v2\nname: lamps\nversion: 1.0.0\n")
        self.write("chart/templates/d.yaml", XRD.replace(b"example.com", b"{{ .Values.group }}"))
        report = self.report("check")
        names = [row["name"] for row in report["crds"]]
        self.assertEqual(names, ["xlamps.{{ .Values.group }}", "lamps.{{ .Values.group }}"])
        self.assertEqual(report["findings"], [])

    def test_a_template_that_hides_the_schema_is_told(self):
        self.write("chart/Chart.yaml", b"apiVersion: v2\nname: lamps\nversion: 1.0.0\n")
        for rest in (b'    schema: {{ include "s" . }}\n', b"    schema: [\n{{ .Values.rest }}\n"):
            path = self.write("chart/templates/d.yaml", XRD.replace(SCHEMA, rest))
            rules = [each["rule"] for each in self.report("check")["findings"]]
            self.assertEqual(rules, ["input/too-dynamic"])
            self.assertEqual(self.crdtrim("strip", path)[0], path.read_bytes())

    def test_fields_written_as_a_list_are_a_mistake(self):
        (finding,) = self.findings(XRD.replace(b"  watts:", b"  - watts:"))
        self.assertIn("`properties` must be a map", finding["message"])

    def test_nothing_is_offered_or_rewritten(self):
        for content in (XRD, ACTIVE):
            large = content.replace(b"The power.", b"word " * 320_000)
            findings = self.findings(large)
            self.assertIn("size/etcd-limit", [each["rule"] for each in findings])
            self.assertNotIn("size/apply-limit", [each["rule"] for each in findings])
            self.assertNotRegex(str([each["remedies"] for each in findings]), "crdtrim (strip|fit)")
            self.assertEqual(self.report("size")["levers"], [])
            for command in (("strip",), ("fit",), ("select", "--match=none")):
                self.assertEqual(self.crdtrim(*command, "d.yaml")[0], large)

    def test_an_inactive_definition_takes_memory_but_is_no_crd(self):
        self.write("d.yaml", MRD)
        report = self.report("size", "--by=version")
        (row,), total = report["crds"], report["total"]["cost"]
        self.assertFalse(row["active"])
        self.assertEqual((total["crds"], total["openapi_v2_bytes"]), (0, 0))
        heap = row["cost"]["heap_bytes"]
        self.assertEqual((total["heap_bytes"], total["inactive_heap_bytes"]), (heap, heap))
        self.assertTrue(0 < report["breakdown"][0]["heap_bytes"] < heap < 10_000)
        self.assertIn(b"Checked 1 CRD (1 inactive)", self.crdtrim("check")[0])
        self.write("d.yaml", ACTIVE)
        total = self.report("size")["total"]["cost"]
        self.assertGreater(total["heap_bytes"], 500_000)
        self.assertNotIn("inactive_heap_bytes", total)

    def test_each_side_of_a_diff_has_its_own_inactive_definitions(self):
        self.write("off.yaml", MRD)
        self.write("on.yaml", ACTIVE)
        for files in (("off.yaml", "on.yaml"), ("on.yaml", "off.yaml")):
            total = self.report("diff", *files)["total"]
            sizes = [self.report("size", file)["total"]["cost"] for file in files]
            self.assertEqual([total["cost"], total["cost_after"]], sizes)

    def test_budgets_count_definitions(self):
        self.write(".crdtrim.yaml", b"rules: {size/memory: {budget: 1Ki}}\n")
        self.flags = ("--config=.crdtrim.yaml",)
        for content in (MRD, ACTIVE, XRD):
            (finding,) = self.findings(content)
            self.assertEqual(finding["rule"], "size/memory")
            self.assertEqual("inactive" in str(finding["details"]), content == MRD)
            self.assertEqual("crdtrim select" in str(finding["remedies"]), content != MRD)
            _, err = self.crdtrim("fit", "--max-memory=1Ki", "d.yaml", status=1)
            self.assertIn("error[fit/cannot-fit]", err)
            self.assertEqual(self.crdtrim("fit", "--max-memory=9Mi", "d.yaml")[0], content)


class Policies(InFolder):
    select = ("select", "provider.yaml", "--used-by=uses")

    def setUp(self):
        super().setUp()
        other = MRD.replace(b"bulb", b"fan").replace(b"Bulb", b"Fan")
        self.write("provider.yaml", MRD + b"---\n" + other)
        self.write("uses/bulb.yaml", b"apiVersion: home.example.com/v1\nkind: Bulb\n")

    def errors(self, *args, status=1):
        report = self.report(*args, status=status)
        return [each["rule"] for each in report["findings"] if each["severity"] == "error"]

    def test_lists_are_made_of_definitions(self):
        self.assertEqual(self.crdtrim(*self.select, "--emit=names")[0], b"bulbs.home.example.com\n")
        self.assertEqual(
            self.crdtrim(*self.select, "--emit=crd-pattern")[0], b"home.example.com/Bulb\n"
        )
        self.write("policy.yaml", self.crdtrim(*self.select, "--emit=activation-policy")[0])
        self.crdtrim(*self.select, "--against=policy.yaml")
        self.crdtrim("check", "policy.yaml")

    def test_what_is_not_activated_keeps_the_heap_of_its_definition(self):
        bulb, fan = (
            row["cost"]["heap_bytes"] for row in self.report("size", "provider.yaml")["crds"]
        )
        self.write("policy.yaml", POLICY % b"bulbs.home.example.com")
        self.write("copy.yaml", (self.folder / "provider.yaml").read_bytes())
        report = self.report(*self.select, "copy.yaml", "--against=policy.yaml")
        kept, after = report["crds"][0]["cost_after"], report["total"]["cost_after"]
        self.assertGreater(kept["heap_bytes"], bulb + 500_000)
        self.assertEqual(after["heap_bytes"], kept["heap_bytes"] + fan)
        self.assertEqual((after["crds"], after["inactive_heap_bytes"]), (1, fan))

    def test_an_unused_definition_frees_only_a_crd_that_exists(self):
        unused = (*self.select, "--emit=unused")
        self.assertIn("would free ~0 B of heap", self.crdtrim(*unused)[1])
        self.write("provider.yaml", ACTIVE.replace(b"bulb", b"fan").replace(b"Bulb", b"Fan"))
        self.assertRegex(self.crdtrim(*unused)[1], r"would free ~\d{3} KiB of heap")

    def test_a_policy_must_activate_what_is_inactive(self):
        self.write("policy.yaml", POLICY % b"fans.home.example.com")
        against = (*self.select, "--against=policy.yaml")
        self.assertEqual(self.errors(*against), ["select/not-activated"])
        self.write("provider.yaml", ACTIVE)
        self.crdtrim(*against)

    def test_a_policy_does_not_pass_unless_some_kind_was_seen(self):
        (self.folder / "uses/bulb.yaml").unlink()
        self.write("uses/main.py", b"import bulb\n")
        self.write("policy.yaml", POLICY % b"fans.home.example.com")
        against = (*self.select, "--against=policy.yaml")
        self.assertEqual(self.errors(*against), ["input/opaque", "select/unchecked"])
        against = (*against, "--exclude=main.py")
        self.assertEqual(self.errors(*against), ["select/unchecked"])
        self.assertEqual(self.errors(*against, "--match=bulbs.*"), ["select/not-activated"])
        self.crdtrim(*against, "--match=fans.*")

    def test_an_empty_policy_is_neither_written_nor_passed(self):
        out, err = self.crdtrim(
            "select", "provider.yaml", "--match=none", "--emit=activation-policy", status=1
        )
        self.assertEqual(out, b"")
        self.assertIn("error[select/empty-policy]", err)
        self.write("policy.yaml", POLICY % b"")
        self.assertEqual(self.errors("check", "policy.yaml"), ["schema/invalid"])
