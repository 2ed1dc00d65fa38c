"""The `gitlab` and `junit` reports, held to what their readers ask and to the JSON report."""

import json
import os
from xml.etree import ElementTree

from program import LARGE, WIDGET, InFolder

SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}
ODD = "a\"'<b>&amp;]]>\x01\x1b\x7f\x85\ufffe\uffff\r\n::error::##[x][[ATTACHMENT|/x]]é"
ODD_AS_SHOWN = (
    r"""a"'<b>&amp;]]>\x01\x1b\x7f\u0085\ufffe\uffff\x0d\n::error::\x23#[x]\x5b[ATTACHMENT|/x]]é"""
)


def crd(name, **properties):
    schema = {"openAPIV3Schema": {"type": "object", "properties": properties}}
    spec = {
        "group": "example.com",
        "scope": "Cluster",
        "names": {"kind": "Thing", "plural": "things"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    head = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    return json.dumps({**head, "metadata": {"name": name}, "spec": spec}, indent=1).encode()


def documented(size):
    return crd("things.example.com", a={"type": "string", "description": "x" * size})


class Reports(InFolder):
    def reports(self, *args, status, **options):
        """Gives the issues and the test cases of one run, after checking the form of both."""
        wanted = (f"--report={name}={name}.out" for name in ("json", "gitlab", "junit"))
        self.crdtrim(*args, *wanted, status=status, **options)
        report, issues = (
            json.loads((self.folder / name).read_text("utf-8"))
            for name in ("json.out", "gitlab.out")
        )
        self.check_issues(issues, report)
        return issues, self.checked_cases(status)

    def check_issues(self, issues, report):
        expected = [("crdtrim/problem", "critical", each) for each in report["errors"]]
        expected += [(f["rule"], SEVERITIES[f["severity"]], f) for f in report["findings"]]
        for issue, (rule, severity, source) in zip(issues, expected, strict=True):
            self.assertEqual((issue["check_name"], issue["severity"]), (rule, severity))
            self.assertTrue(issue["description"].startswith(source["message"]))
            self.assertRegex(issue["fingerprint"], r"^[0-9a-f]{16}(-\d+)?$")
            self.assertNotRegex(issue["location"]["path"], r"^($|/|\./)")
            self.assertGreaterEqual(issue["location"]["lines"]["begin"], 1)
            if source["line"]:
                self.assertEqual(issue["location"]["lines"]["begin"], source["line"])
        self.assertEqual(len({issue["fingerprint"] for issue in issues}), len(issues))

    def checked_cases(self, status):
        root = ElementTree.parse(self.folder / "junit.out").getroot()
        (suite,) = root
        self.assertEqual((root.tag, suite.tag), ("testsuites", "testsuite"))
        self.assertEqual({case.tag for case in suite}, {"testcase"})
        names = {(case.attrib["classname"], case.attrib["name"]) for case in suite}
        self.assertEqual(len(names), len(suite))
        failures, errors = (len(suite.findall(f"*/{tag}")) for tag in ("failure", "error"))
        for element in root, suite:
            counts = [int(element.get(name)) for name in ("tests", "failures", "errors")]
            self.assertEqual(counts, [len(suite), failures, errors])
        self.assertEqual(2 if errors else 1 if failures else 0, status)
        return list(suite)

    def fingerprints(self, *args, status):
        issues, _ = self.reports(*args, status=status)
        return {issue["fingerprint"]: issue["check_name"] for issue in issues}

    def test_junit_fails_exactly_when_the_run_does(self):
        self.write("crds/large.yaml", LARGE)
        self.write("changed/large.yaml", LARGE.replace(b"type: integer", b"type: string"))
        for status, command in [
            (0, "check crds"),
            (1, "check crds --fail-on warning"),
            (1, "check crds --fail-on note --disable versions"),
            (0, "check crds --fail-on warning --disable versions"),
            (1, "check crds --max-size 100"),
            (0, "check crds --max-size 100 --fail-on never"),
            (2, "check crds missing.yaml --fail-on never"),
            (0, "size crds"),
            (0, "strip crds"),
            (1, "strip crds --check --fail-on never"),
            (0, "fit crds --check"),
            (1, "fit crds --max-size 100 --fail-on never"),
            (0, "select crds --match * --emit names"),
            (1, "select crds --match none --fail-on warning --emit names"),
            (0, "verify crds crds"),
            (1, "verify crds changed --fail-on never"),
            (0, "diff crds crds"),
            (1, "diff crds changed"),
            (0, "rules --format junit"),
        ]:
            with self.subTest(command):
                self.reports(*command.split(), status=status)

    def test_a_failed_write_is_an_error(self):
        self.write("a.yaml", WIDGET)
        self.crdtrim("check", "--report=junit=junit.out", "--report=sarif=no/folder", status=2)
        self.checked_cases(status=2)
        reader, writer = os.pipe()
        os.close(reader)
        self.reports("strip", "a.yaml", status=2, stdout=writer)
        os.close(writer)

    def test_a_clean_run_has_no_issue_and_a_passing_test(self):
        self.write("a.json", documented(1))
        issues, (case,) = self.reports("check", "a.json", status=0)
        self.assertEqual(issues, [])
        self.assertEqual(case.findtext("system-out"), "Checked 1 CRD in 1 file: no findings")

    def test_a_finding_that_passes_keeps_its_text(self):
        self.write("large.yaml", LARGE)
        _, (case, *_) = self.reports("check", str(self.folder / "large.yaml"), status=0)
        self.assertEqual(case.get("classname"), "large.yaml")
        self.assertEqual(
            case.get("name"), "versions/unserved backups.snapshots.example.com v1alpha1"
        )
        self.assertRegex(
            case.findtext("system-out"), r"(?s)large.yaml:\d+.*versions: crdtrim strip"
        )

    def test_fingerprints_outlast_lines_figures_and_other_findings(self):
        check = ("--max-size", "500", "--set", "size/memory.budget=1")
        self.write("crds/b.json", documented(900_000))
        before = self.fingerprints("check", "crds", *check, status=1)
        self.assertLessEqual({"size/apply-limit", "size/memory"}, set(before.values()))
        self.write("crds/b.json", b"\n\n\n" + documented(1_200_000))
        self.write("crds/a.yaml", LARGE)
        after = self.fingerprints("check", self.folder / "crds", *check, status=1)
        self.assertLess(before.keys(), after.keys())

    def test_a_fingerprint_is_the_same_in_every_release_until_the_finding_worsens(self):
        self.write("a.json", documented(300_000))
        check = ("check", "a.json", "--disable", "docs")
        released = "2469412091f62702"
        self.assertEqual(self.fingerprints(*check, status=1), {released: "size/apply-limit"})
        self.write("a.json", documented(255_000))
        ((fingerprint, rule),) = self.fingerprints(*check, status=0).items()
        self.assertEqual(rule, "size/apply-limit")
        self.assertNotEqual(fingerprint, released)

    def test_findings_that_differ_only_in_their_line_stay_apart(self):
        self.write("a.yaml", b"kind: CustomResourceDefinition\n\t: [\n---\n" * 3)
        issues, cases = self.reports("check", "a.yaml", status=2)
        self.assertEqual((len(issues), len(cases)), (3, 4))

    def test_names_stay_text(self):
        for name in (b"\xff<.json", b"\\xff<.json"):
            self.write(os.fsdecode(b"old/" + name), crd(ODD + name.hex(), **{ODD: {}}))
        self.write("new/a.json", crd(ODD + b"\xff<.json".hex(), b={}))
        for command in ("check old", "verify old new", "diff old new"):
            with self.subTest(command):
                issues, cases = self.reports(*command.split(), status=1)
                self.assertIn(ODD, issues[0]["description"])
                self.assertIn(ODD_AS_SHOWN, cases[0].get("name"))
                self.assertIn(ODD_AS_SHOWN, cases[0].find("failure").get("message"))
                self.assertIn(ODD_AS_SHOWN, cases[0].findtext("failure"))
                self.assertIn("old/\\xff<.json", {case.get("classname") for case in cases})
                for name in ("gitlab.out", "junit.out"):
                    text = (self.folder / name).read_text("utf-8")
                    self.assertNotRegex(text, r"(?m)^\s*::|##\[|[\x00-\x09\x0b-\x1f\x7f-\x9f]")
