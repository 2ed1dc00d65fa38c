"""`vendor --render`, with real Helm and kustomize."""

import json

from lib.cluster import BIN
from support import ScratchTest, crdtrim, make_crd, make_object, path_with, run, write_files

CHART = "apiVersion: v2\nname: operator\nversion: 1.0.0\n"
LAMPS, GEARS = make_crd("lamps", 2), make_crd("gears", 2)
WEBHOOK = """\
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        service: {name: "{{ .Release.Name }}", namespace: "{{ .Release.Namespace }}"}
"""


class VendorTest(ScratchTest):
    def vendor(self, *args, status=0):
        write_files(self.folder, {"kubeconfig": ""})
        env = path_with(BIN) | {
            "KUBECONFIG": str(self.folder / "kubeconfig"),
            "HOME": str(self.folder),
        }
        flags = "-o", "out", "--format=json"
        return crdtrim("vendor", *flags, *args, cwd=self.folder, env=env, status=status).stdout

    def chart(self, files):
        write_files(self.folder / "chart", {"Chart.yaml": CHART} | files)

    def written(self):
        return sorted(path.name.split(".")[0] for path in (self.folder / "out").glob("*.com.yaml"))

    def test_values_decide_which_crds_a_chart_has(self):
        self.chart({"templates/l.yaml": "{{ if .Values.lamps }}\n" + LAMPS + "{{ end }}"})
        self.assertIn("has no CRD", self.vendor("--render", "chart", status=1))
        write_files(self.folder, {"values.yaml": "lamps: true\n"})
        self.vendor("--render", "--values=values.yaml", "chart")
        self.assertIn(
            "name: lamps.example.com", run(BIN / "kustomize", "build", self.folder / "out").stdout
        )

    def test_a_webhook_gets_the_release_that_the_user_names(self):
        self.chart({"templates/l.yaml": LAMPS + WEBHOOK})
        self.assertIn("--namespace", self.vendor("--render", "chart", status=1))
        self.vendor("--render", "--release=mine", "--namespace=here", "chart")
        text = (self.folder / "out/lamps.example.com.yaml").read_text()
        self.assertRegex(text, r"name: mine\n +namespace: here\n")

    def test_a_crd_that_differs_at_each_run_is_refused(self):
        self.chart(
            {"templates/l.yaml": LAMPS + WEBHOOK + "        caBundle: {{ uuidv4 | b64enc }}\n"}
        )
        flags = "--render", "--release=a", "--namespace=b"
        self.assertIn("each run of Helm", self.vendor(*flags, "chart", status=1))

    def test_what_the_chart_and_its_release_install_is_in_use(self):
        asks = '{{ if and .Values.gear (.Capabilities.APIVersions.Has "example.com/v1") }}\n'
        gear = asks + make_object("gears", "g") + "{{ end }}"
        self.chart({"crds/l.yaml": LAMPS, "crds/g.yaml": GEARS, "templates/g.yaml": gear})
        chart = {
            "spec": {
                "chart": "operator",
                "version": "1.0.0",
                "sourceRef": {"kind": "HelmRepository", "name": "r"},
            }
        }
        release = {
            "apiVersion": "helm.toolkit.fluxcd.io/v2",
            "kind": "HelmRelease",
            "metadata": {"name": "o"},
        }
        flags = "--used-by=use", "--remove=unused-crds", "chart"

        def deploy(**values):
            spec = {"chart": chart, "values": values}
            files = {
                "r.json": json.dumps({**release, "spec": spec}),
                "l.yaml": make_object("lamps", "l"),
            }
            write_files(self.folder / "use", files)

        deploy()
        self.vendor("--render", *flags)
        self.assertEqual(self.written(), ["lamps"])
        deploy(gear=True)
        self.vendor("--render", *flags)
        self.assertEqual(self.written(), ["gears", "lamps"])

    def test_a_kustomization_is_built_unless_its_files_are_the_same(self):
        files = {
            "l.yaml": LAMPS,
            "g.yaml": GEARS,
            "kustomization.yaml": "resources: [l.yaml, g.yaml]\n",
        }
        write_files(self.folder / "k", files)
        self.vendor("k")
        operation = "- {op: add, path: /spec/names/shortNames, value: [lp]}"
        patch = json.dumps({"target": {"name": "lamps.example.com"}, "patch": operation})
        write_files(
            self.folder / "k",
            {"kustomization.yaml": f"resources: [l.yaml, g.yaml]\npatches: [{patch}]\n"},
        )
        self.assertIn("pass --render", self.vendor("k", status=1))
        self.vendor("--render", "k")
        self.assertIn("- lp", (self.folder / "out/lamps.example.com.yaml").read_text())
