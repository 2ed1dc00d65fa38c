"""The ids of a command's own findings have help, and obey settings unless they are refusals."""

import re
from pathlib import Path

from diffing import STRING, Diffing, crd, obj, saved, version


class OwnIds(Diffing):
    flags = ()

    def setUp(self):
        super().setUp()
        self.put("old.json", crd(version(obj({"a": STRING, "b": obj({"c" * 80: STRING})}))))
        self.put("new.json", crd(version(obj({"a": STRING}))))

    def found(self, *args, status=0):
        report = self.report(*args, status=status)
        return [(each["rule"], each["severity"]) for each in report["findings"]]

    def test_each_id_in_a_golden_report_has_help(self):
        cases = Path(__file__).parents[3] / "testdata/cases"
        text = "".join(path.read_text(errors="replace") for path in cases.glob("*/expected"))
        printed = set(re.findall(r"^(?:error|warning|note)\[([a-z]+/[a-z-]+)\]", text, re.M))
        printed = {each for each in printed if not each.startswith("custom/")}
        self.assertIn("strip/refused", printed)
        listed = {each["id"]: each["help"] for each in self.report("rules")["rules"]}
        self.assertEqual(printed - set(listed), set())
        self.assertIn("HelmRelease", self.crdtrim("rules", "input/opaque")[0].decode())

    def test_a_kind_of_change_takes_a_severity_or_is_turned_off(self):
        diff = ("diff", "old.json", "new.json")
        self.assertEqual(self.found(*diff, status=1), [("diff/field-removed", "error")])
        lowered = self.found(*diff, "--set=diff/field-removed.severity=note")
        self.assertEqual(lowered, [("diff/field-removed", "note")])
        self.write(".crdtrim.yaml", b"rules: {diff/field-removed: off}")
        self.assertEqual(self.found(*diff), [])
        self.assertIn("1 breaking change; 1 finding turned off", self.crdtrim(*diff)[0].decode())

    def test_a_severity_for_one_kind_holds_for_its_compatible_changes(self):
        diff = ("diff", "new.json", "old.json")
        raised = self.found(*diff, "--set=diff/field-added.severity=error", status=1)
        self.assertEqual(raised, [("diff/field-added", "error")])
        self.write(".crdtrim.yaml", b"rules: {diff/field-added: warning}")
        self.assertEqual(self.found(*diff), [("diff/field-added", "warning")])
        for rules in (b"diff: error", b"diff: {severity: error}", b"diff/field-added: on"):
            self.write(".crdtrim.yaml", b"rules: {%s}" % rules)
            self.assertEqual(self.found(*diff), [])

    def test_a_warning_can_be_raised_or_ignored_by_name(self):
        strip = ("strip", "--collapse=spec.b", "-o", "out", "old.json")
        raised = self.found(*strip, "--set=strip/collapsed.severity=error", status=1)
        self.assertEqual(raised, [("strip/collapsed", "error")])
        self.write(".crdtrim.yaml", b"ignore: [{file: old.json}]")
        self.assertEqual(self.found(*strip), [("strip/collapsed", "warning")])
        self.write(".crdtrim.yaml", b"ignore: [{rule: strip/collapsed, file: old.json}]")
        self.assertEqual(self.found(*strip), [])

    def test_the_sum_of_loosened_crds_leaves_out_those_that_are_ignored(self):
        strip = ("strip", "--loosen=spec.b", "-o", "out", "old.json")
        self.assertIn(("strip/loosened", "warning"), self.found(*strip))
        self.write(".crdtrim.yaml", b"ignore: [{rule: strip/loosened, file: old.json}]")
        self.assertEqual(self.found(*strip), [])

    def test_a_kind_of_change_is_listed_with_a_severity_only_if_it_has_one(self):
        self.assertIn(b"(by class)", self.crdtrim("rules", "diff/enum")[0])
        self.write(".crdtrim.yaml", b"rules: {diff/enum: error}")
        self.assertIn(b"(error)", self.crdtrim("rules", "diff/enum")[0])

    def test_a_refusal_stays(self):
        drop = ("strip", "--drop-version=v1", "-o", "out", "old.json")
        self.assertEqual(
            self.found(*drop, "--disable=strip", status=1), [("strip/refused", "error")]
        )
        _, err = self.crdtrim(*drop, "--disable=strip/refused", status=2)
        self.assertIn("no setting changes it", err)

    def test_a_wildcard_does_not_pass_over_a_stored_version_in_silence(self):
        two = crd(version(obj()), version(obj(), "v1beta1"))
        self.put("two.json", two)
        self.put("saved.json", saved(two, "v1beta1", "v1"))
        drop = ("strip", "--drop-version=*", "--saved=saved.json", "-o", "out", "two.json")
        self.assertEqual(self.found(*drop, status=1), [("strip/refused", "error")])

    def test_a_withheld_verdict_stays(self):
        self.write("use/main.jsonnet", b"{}")
        self.write(".crdtrim.yaml", b"rules: {input: off}\nignore: [{rule: input}]")
        select = ("select", "--used-by=use", "--emit=unused", "old.json")
        out, err = self.crdtrim(*select, status=1)
        self.assertEqual(out, b"")
        self.assertIn("a program in Jsonnet", err)

    def test_verify_does_not_call_a_hidden_difference_none(self):
        out, _ = self.crdtrim("verify", "--disable=verify/changed", "old.json", "new.json")
        self.assertIn("no other difference", out.decode())
