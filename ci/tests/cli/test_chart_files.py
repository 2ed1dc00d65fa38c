"""Each CRD that Helm would install is read, whatever its file is called."""

import shutil
import subprocess

from diffing import kinds
from lib.chart_routes import CHART, CRD, DELETING, write_chart
from lib.stray_braces import described
from program import InFolder

INVALID = CRD.replace("Cluster", "Wrong")


def helper(name, text):
    return '{{- define "' + name + '" -}}\n' + text + "{{- end }}\n"


def layouts(crd):
    return {
        "another ending": {"templates/crd.tpl": crd},
        "no ending": {"templates/more/crd": crd},
        "a helper": {
            "templates/_crd.tpl": helper("name", "lamps") + helper("crd", crd),
            "templates/all.yaml": '{{ include "crd" . }}\n',
        },
        "a file that is read": {
            "files/crd.txt": crd,
            "templates/all.yaml": '{{ .Files.Get "files/crd.txt" }}\n',
        },
        "a hidden folder that is read": {
            ".crds/crd.yaml": crd,
            "templates/all.yaml": '{{ .Files.Get ".crds/crd.yaml" }}\n',
        },
        "hidden in crds/": {"crds/.crd.yaml": crd},
        "hidden below templates/": {"templates/more/.crd.yaml": crd},
        "in a subchart": {"charts/sub/Chart.yaml": CHART, "charts/sub/templates/crd.txt": crd},
    }


class ChartFiles(InFolder):
    flags = ("--no-config", "--disable=versions/helm-uninstall")

    def chart(self, files, name="chart"):
        shutil.rmtree(self.folder / name, ignore_errors=True)
        write_chart(self.folder / name, files, "lamps")

    def rules(self, *args, status=0):
        return [each["rule"] for each in self.report("check", *args, status=status)["findings"]]

    def test_the_crd_is_checked_in_a_folder_and_in_an_archive(self):
        for layout, files in layouts(INVALID).items():
            self.chart(files)
            subprocess.run(["tar", "czf", "chart.tgz", "chart"], cwd=self.folder, check=True)
            for path in ".", "chart", "chart.tgz":
                with self.subTest(layout, path=path):
                    self.assertEqual(self.rules(path, status=1), ["schema/invalid"])

    def test_the_folder_of_templates_may_be_named_alone(self):
        self.chart({"templates/crd.tpl": INVALID, "crds/.other.yaml": INVALID})
        for path in "chart/templates", "chart/crds":
            self.assertEqual(self.rules(path, status=1), ["schema/invalid"])

    def test_two_such_folders_are_compared_as_parts_of_their_charts(self):
        for route in "ignored", "named as a helper", "switched off":
            with self.subTest(route):
                for side, files in zip(("old", "new"), DELETING[route], strict=True):
                    self.chart(files, side)
                report = self.report("diff", "old/templates", "new/templates", status=1)
                self.assertIn("`helm upgrade` deletes it", report["changes"][0]["message"])

    def test_the_crd_is_compared_and_stripped(self):
        wide = described("A lamp.")
        narrow = wide.replace("Cluster", "Namespaced")
        for layout, files in layouts(wide).items():
            with self.subTest(layout):
                self.chart(files, "old")
                self.chart(layouts(narrow)[layout], "new")
                report = self.report("diff", "old", "new", status=1)
                unapplied = [("risky", "installation")] if "crds/" in layout else []
                self.assertEqual(kinds(report), [("breaking", "scope"), *unapplied])
                self.chart(files, "new")
                self.crdtrim("strip", "-i", "new")
                self.assertNotIn(
                    "A lamp.",
                    (
                        self.folder
                        / "new"
                        / next(name for name, text in files.items() if "A lamp." in text)
                    ).read_text(),
                )
                self.assertEqual(self.report("verify", "old", "new")["findings"], [])

    def test_a_crd_that_cannot_be_read_is_named_as_unseen(self):
        for text in (
            helper("a", CRD) + helper("b", CRD.replace("lamps", "bulbs")),
            helper("a", CRD[: CRD.index("spec:")] + "spec: {{ toJson .Values.spec }}\n"),
        ):
            self.chart({"templates/_crds.tpl": text, "templates/all.yaml": '{{ include "a" . }}'})
            (finding,) = self.report("check", "chart")["findings"]
            self.assertEqual(finding["rule"], "input/opaque")
            self.assertEqual(finding["file"], "chart/templates/_crds.tpl")

    def test_nothing_is_said_of_what_helm_does_not_install(self):
        lookup = '{{ lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "kind" }}'
        self.chart(
            {
                "templates/crd.yaml": CRD,
                "templates/_helpers.tpl": helper("has", lookup),
                "templates/NOTES.txt": INVALID,
                "templates/.crd.yaml": INVALID,
                "templates/crd.bak": INVALID,
                ".helmignore": "*.bak\n",
                "crds/crd.txt": INVALID,
                ".github/crd.yaml": INVALID,
            }
        )
        self.assertEqual(self.rules("chart"), [])

    def test_such_a_file_can_be_excluded(self):
        self.chart({"templates/crd.yaml": CRD, "templates/bad.tpl": INVALID})
        self.assertEqual(self.rules("--exclude", "*.tpl", "chart"), [])

    def test_verify_knows_that_a_subchart_installs_its_hidden_template(self):
        sub = {"charts/sub/Chart.yaml": CHART}
        self.chart({**sub, "charts/sub/templates/.crd.yaml": CRD}, "old")
        self.chart({**sub, "charts/sub/crds/crd.yaml": CRD}, "new")
        findings = self.report("verify", "old", "new", status=1)["findings"]
        self.assertIn("it was installed from charts/", findings[0]["message"])

    def test_a_subchart_has_its_own_values_whatever_its_folder_is_called(self):
        self.chart(
            {
                "templates/crd.yaml": CRD,
                "charts/a/Chart.yaml": "apiVersion: v2\nname: b\nversion: 1.0.0\n",
                "charts/a/values.yaml": "on_: true\n",
                "charts/a/templates/crd.yaml": "{{ if .Values.on_ }}\n"
                + CRD.replace("lamps", "bulbs")
                + '{{ include "absent" . }}\n{{ end }}\n',
                "charts/b/README.md": "",
                "charts/b/values.yaml": "on_: false\n",
            }
        )
        self.assertIn("input/broken-template", self.rules("chart", status=1))

    def test_a_broken_lock_file_of_a_subchart_keeps_helm_from_loading_the_chart(self):
        self.chart(
            {
                "crds/crd.yaml": CRD,
                "charts/sub/Chart.yaml": CHART,
                "charts/sub/Chart.lock": "a: [\n",
            }
        )
        messages = [each["message"] for each in self.report("check", "chart")["findings"]]
        self.assertIn(
            "Helm cannot load chart/charts/sub/Chart.lock: it is not valid YAML", messages
        )

    def test_verify_still_finds_the_helpers_that_precede_a_broken_action(self):
        crd = CRD.replace("Cluster", '{{ include "scope" . }}')
        for name, rest in ("old", ""), ("new", "{{ if .Values.a }}"):
            helpers = helper("scope", "Cluster") + rest
            self.chart({"templates/crd.yaml": crd, "templates/_helpers.tpl": helpers}, name)
        findings = self.report("verify", "old", "new", status=1)["findings"]
        messages = " ".join(each["message"] for each in findings)
        self.assertIn("helpers that do not parse", messages)
        self.assertNotIn("`scope`", messages)
