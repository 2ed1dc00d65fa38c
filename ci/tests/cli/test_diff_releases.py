"""What `diff` says of a CRD that leaves a Helm release, and of values that other files change."""

import shutil

from diffing import kinds
from lib.chart_routes import (
    CRD,
    DELETING,
    HARMLESS,
    IN_CRDS,
    PLAIN,
    UNKNOWN,
    by_value,
    glued,
    switched,
    write_chart,
)
from program import InFolder

DELETES = "`helm upgrade` deletes it with all its objects"


class Charts(InFolder):
    def changes(self, old, new, status, command="diff"):
        for side, files in ("old", old), ("new", new):
            shutil.rmtree(self.folder / side, ignore_errors=True)
            write_chart(self.folder / side, files, "lamps")
        return self.report(command, "old", "new", status=status)


def breaks(report):
    return [each["message"] for each in report["changes"] if each["class"] == "breaking"]


class LeavingTheRelease(Charts):
    def test_each_route_out_is_one_break_that_names_the_deletion(self):
        for route, (old, new) in DELETING.items():
            with self.subTest(route):
                (message,) = breaks(self.changes(old, new, 1))
                self.assertTrue(message.endswith(DELETES), message)

    def test_a_crd_that_stays_or_is_kept_is_no_break(self):
        for route, (old, new) in HARMLESS.items():
            with self.subTest(route):
                self.assertEqual(breaks(self.changes(old, new, 0)), [])

    def test_a_crd_that_only_some_switch_on_is_deleted_for_them(self):
        (message,) = breaks(self.changes(by_value("false"), IN_CRDS, 1))
        self.assertIn(DELETES, message)
        self.assertEqual(kinds(self.changes(by_value("false"), by_value("false"), 0)), [])

    def test_a_renamed_switch_may_delete_the_crd_for_those_who_set_it(self):
        renamed = {"templates/crd.yaml": switched(".Values.crds.on"), "values.yaml": "crds: {}\n"}
        findings = self.changes(by_value("false"), renamed, 0)["findings"]
        self.assertTrue(findings)
        for finding in findings:
            self.assertRegex(str(finding["advice"]), "may delete a CRD.*--render.*--values")

    def test_verify_passes_no_route_out_and_none_in(self):
        for route, (old, new) in DELETING.items():
            for pair in (old, new), (new, old):
                with self.subTest(route):
                    findings = self.changes(*pair, 1, "verify")["findings"]
                    self.assertIn("error", [each["severity"] for each in findings])

    def test_of_two_objects_in_one_document_the_first_is_lost(self):
        changes = self.changes(glued("---\n"), glued(""), 1)["changes"]
        self.assertEqual([each["crd"] for each in changes], ["lamps.lamps.example.com"])

    def test_a_doubt_says_what_is_at_stake(self):
        report = self.changes(PLAIN, {"templates/crd.yaml": switched(UNKNOWN)}, 0)
        (finding,) = report["findings"]
        self.assertRegex(str(finding), "`helm upgrade` may delete a CRD.*--render")

    def test_a_move_to_another_chart_is_a_break(self):
        for side, holder, other in ("old", "a", "b"), ("new", "b", "a"):
            files = {"templates/crd.yaml": CRD.replace("NAME", "x")}
            write_chart(self.folder / side / holder, files, holder)
            write_chart(self.folder / side / other, {}, other)
        (message,) = breaks(self.report("diff", "old", "new", status=1))
        self.assertEqual(message, f"the CRD has moved to the chart b, so {DELETES}")

    def test_a_chart_may_move_to_another_folder(self):
        for folder in "old/a", "new/charts/a":
            write_chart(self.folder / folder, PLAIN, "a")
        for folder in "old/b", "new/charts/b":
            write_chart(self.folder / folder, PLAIN, "b")
        self.assertEqual(kinds(self.report("diff", "old", "new")), [])

    def test_a_computed_name_is_shown_as_it_is_written(self):
        template = CRD.replace("NAME", "{{ .Values.group }}")
        old, new = (
            {
                "templates/crd.yaml": switched(".Values.install", template),
                "values.yaml": f"group: secret\ninstall: {install}\n",
            }
            for install in ("true", "false")
        )
        report = self.changes(old, new, 1)
        self.assertIn(DELETES, breaks(report)[0])
        self.assertNotIn("secret", str(report))


class ValuesThatOtherFilesChange(Charts):
    def chart(self, setter, values="", helper=""):
        return {
            "templates/crd.yaml": switched(".Values.crds.install"),
            "templates/z.yaml": setter,
            "templates/_z.tpl": helper,
            "values.yaml": "crds: {install: true}\n" + values,
        }

    def test_a_new_or_lost_action_that_changes_the_value(self):
        helper = '{{ define "off" }}{{ unset .Values.crds "install" }}{{ end }}'
        helper += '{{ define "empty" }}{{ unset . "install" }}{{ end }}'
        for setter in (
            '{{ $_ := set .Values.crds "install" false }}',
            '{{ $crds := .Values.crds }}{{ $_ := set $crds "install" false }}',
            '{{ with .Values.crds }}{{ $_ := unset . "install" }}{{ end }}',
            '{{ $_ := mergeOverwrite .Values (dict "crds" (dict "install" false)) }}',
            '{{ $_ := include "off" . }}',
            '{{ $_ := include "empty" .Values.crds }}',
        ):
            with self.subTest(setter):
                old, new = (self.chart(each, helper=helper) for each in ("", setter))
                self.assertIn(DELETES, breaks(self.changes(old, new, 1))[0])
            maybe = switched('.Capabilities.APIVersions.Has "example.com/v1"', setter)
            for old, new in ("", maybe), (setter, ""):
                with self.subTest(old=old, new=new):
                    report = self.changes(
                        *(self.chart(each, helper=helper) for each in (old, new)), 0
                    )
                    self.assertEqual(kinds(report), [("risky", "template")])

    def test_the_value_that_decides_on_such_an_action_counts(self):
        setter = '{{ if .Values.slim }}{{ $_ := set .Values.crds "install" false }}{{ end }}'
        old, new = (self.chart(setter, f"slim: {slim}\n") for slim in ("false", "true"))
        self.assertIn(DELETES, breaks(self.changes(old, new, 1))[0])
        self.assertEqual(kinds(self.changes(new, old, 0)), [("risky", "template")])

    def test_changes_to_other_maps_do_not_count(self):
        for setter in (
            '{{ $_ := set .Values.crds "other" 1 }}',
            '{{ $_ := set .Values.image "tag" 1 }}',
            '{{ range .Values.hooks }}{{ $_ := set . "install" 1 }}{{ end }}',
            '{{ $own := dict }}{{ $_ := set $own "install" 1 }}',
            "{{ $_ := merge (deepCopy .Values.crds) .Values.more }}",
        ):
            with self.subTest(setter):
                self.assertEqual(kinds(self.changes(self.chart(""), self.chart(setter), 0)), [])
