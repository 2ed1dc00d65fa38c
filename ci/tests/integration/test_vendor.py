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

    def deploy(self, **values):
        source = {"kind": "HelmRepository", "name": "r"}
        chart = {"spec": {"chart": "operator", "version": "1.0.0", "sourceRef": source}}
        release = {
            "apiVersion": "helm.toolkit.fluxcd.io/v2",
            "kind": "HelmRelease",
            "metadata": {"name": "o"},
            "spec": {"chart": chart, "values": values},
        }
        files = {"r.json": json.dumps(release), "l.yaml": make_object("lamps", "l")}
        write_files(self.folder / "use", files)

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
        gear = "{{ if .Values.gear }}\n" + make_object("gears", "g") + "{{ end }}"
        self.chart({"crds/l.yaml": LAMPS, "crds/g.yaml": GEARS, "templates/g.yaml": gear})
        flags = "--used-by=use", "--remove=unused-crds", "chart"
        self.deploy()
        self.vendor("--render", *flags)
        self.assertEqual(self.written(), ["lamps"])
        self.deploy(gear=True)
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

    def test_a_crd_that_only_the_release_switches_on_is_missed(self):
        gears = "{{ if .Values.gears }}\n" + GEARS + "{{ end }}"
        self.chart({"crds/l.yaml": LAMPS, "templates/g.yaml": gears})
        flags = "--render", "--used-by=use", "chart"
        self.deploy(gears=True)
        self.assertIn("installs gears.example.com", self.vendor(*flags, status=1))
        self.deploy()
        self.assertNotIn("switch off", self.vendor(*flags))
        write_files(self.folder, {"use/g.yaml": make_object("gears", "g")})
        self.assertIn("need gears.example.com", self.vendor(*flags))

    def test_a_release_s_objects_are_judged_with_its_values(self):
        gear = make_object("gears", "g") + '{{ required "it is missing" .Values.key }}: {}\n'
        self.chart({"templates/g.yaml": gear})
        write_files(self.folder, {"source/g.yaml": GEARS})
        flags = "--render", "--used-by=use", "--used-by=chart", "source"
        self.deploy(key="typo")
        self.assertIn("objects/unknown-field", self.vendor(*flags, status=1))
        self.deploy(key="# none")
        self.vendor(*flags)

    def test_what_only_a_real_cluster_would_get_is_in_use(self):
        helper = '{{ define "has" }}{{ if lookup "v1" "Namespace" "" "a" }}y{{ end }}{{ end }}'
        has = '.Capabilities.APIVersions.Has "%s/v1"'
        conditions = [
            'include "has" .',
            ".Release.IsUpgrade",
            'semverCompare "<1.30-0" .Capabilities.KubeVersion.Version',
            f"and ({has % 'a.example.com'}) (not ({has % 'b.example.com'}))",
        ]
        self.deploy()
        write_files(self.folder, {"source/l.yaml": LAMPS, "source/g.yaml": GEARS})
        for condition in conditions:
            gear = "{{ if " + condition + " }}\n" + make_object("gears", "g") + "{{ end }}"
            files = {"templates/g.yaml": gear, "templates/_h.tpl": helper}
            self.chart(files | {"crds/l.yaml": LAMPS, "crds/g.yaml": GEARS})
            for use in ("use", "--used-by=chart", "source"), ("use/l.yaml", "chart"):
                with self.subTest(condition=condition, use=use):
                    self.vendor("--render", "--remove=unused-crds", "--used-by", *use)
                    self.assertEqual(self.written(), ["gears", "lamps"])

    def test_a_refusal_quotes_no_value(self):
        names = LAMPS.replace(
            "type: string", "type: string\n            default: {{ .Values.word }}", 1
        )
        self.chart({"templates/l.yaml": names})
        for word in "hunter", "other":
            write_files(self.folder, {"values.yaml": f"word: {word}\n"})
            report = self.vendor("--render", "--values=values.yaml", "--accept", "chart")
        self.assertIn("diff/", report)
        self.assertNotIn("hunter", report)
