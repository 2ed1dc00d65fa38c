"""HelmReleases and Applications under --used-by, whose charts real Helm renders."""

import base64
import json
import shutil

from lib.cluster import BIN
from support import ScratchTest, crdtrim, make_crd, path_with, run, write_files

SECRET = "hunter2"
CHART = {
    "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.2.3\n",
    "values.yaml": "lamp: {wanted: false}\n",
    "with-lamp.yaml": "lamp: {wanted: true}\n",
    "templates/lamp.yaml": """\
{{- if .Values.lamp.wanted }}
apiVersion: example.com/v1
kind: Lamp
metadata: {name: "{{ .Release.Name }}-{{ .Values.password }}"}
{{ .Values.lamp.field | default "field0" }}: "{{ .Values.password }}"
{{- end }}
""",
    "templates/desk.yaml": """\
{{- if eq (print .Release.Namespace "/" .Release.Name) "office/office-a" }}
{apiVersion: example.com/v1, kind: Desk, metadata: {name: a}}
{{- end }}
{{- if .Values.fails }}{{ fail .Values.password }}{{ end }}
""",
}
LAMP = {"lamp": {"wanted": True}, "password": SECRET}
REMOTE = {"kind": "HelmRepository", "name": "a"}
OWN = {"kind": "GitRepository", "name": "flux-system"}
GIT = {"repoURL": "https://git.example.com/acme/fleet.git"}
PACKED = "shop-1.2.3.tgz"


def thing(api_version, kind, name="a", **rest):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}} | rest


def flux(version="1.2.3", chart="shop", source=REMOTE, **spec):
    wanted = {"chart": {"spec": {"chart": chart, "version": version, "sourceRef": source}}}
    spec = ({} if "chartRef" in spec else wanted) | {"values": LAMP} | spec
    return thing("helm.toolkit.fluxcd.io/v2", "HelmRelease", spec=spec)


def argo(*more, **source):
    source = source if "path" in source else {"chart": "shop", "targetRevision": "1.2.3"} | source
    spec = {"sources": [source, *more]} if more else {"source": source}
    return thing("argoproj.io/v1alpha1", "Application", spec=spec)


def syncing(*patches):
    spec = {"sourceRef": OWN, "path": "./deploy", "patches": patches}
    return thing("kustomize.toolkit.fluxcd.io/v1", "Kustomization", spec=spec)


class ReleaseObjectsTest(ScratchTest):
    def setUp(self):
        super().setUp()
        files = {f"charts/shop/{name}": text for name, text in CHART.items()}
        files |= {f"crds/{name}.yaml": make_crd(name, 2) for name in ("lamps", "desks")}
        files[".git/config"] = '[remote "origin"]\n\turl = git@git.example.com:acme/fleet.git\n'
        write_files(self.folder, files | {"kubeconfig": "", "tmp/.keep": ""})
        self.env = path_with(BIN) | {
            "KUBECONFIG": str(self.folder / "kubeconfig"),
            "HOME": str(self.folder),
            "TMPDIR": str(self.folder / "tmp"),
        }

    def deploy(self, *objects, name="all.yaml"):
        text = "".join(f"---\n{json.dumps(each)}\n" for each in objects)
        write_files(self.folder, {f"deploy/{name}": text})

    def start(self, *args, status=0):
        flags = "--render", "--used-by", "deploy"
        done = crdtrim(*args, *flags, cwd=self.folder, env=self.env, status=status)
        self.assertNotIn(SECRET, done.stdout + done.stderr)
        self.assertEqual([path.name for path in (self.folder / "tmp").iterdir()], [".keep"])
        return done

    def used(self, *args):
        names = self.start("select", "-q", "crds", "--emit", "names", *args).stdout.split()
        return sorted(name.removesuffix(".example.com") for name in names)

    def assert_unseen(self, why, *args):
        done = self.start("select", "-q", "crds", "--emit", "names", *args, status=1)
        self.assertIn(why, done.stderr)

    def pack(self, into):
        run(BIN / "helm", "package", "charts/shop", "-d", into, cwd=self.folder, env=self.env)

    def test_a_chart_is_found_in_each_place(self):
        self.deploy(flux())
        self.assert_unseen("a Flux HelmRelease whose chart is not at hand")
        self.assertEqual(self.used("charts/shop"), ["lamps"])
        self.assertEqual(self.used("--used-by", "charts"), ["lamps"])
        self.pack("upstream")
        self.assertEqual(self.used(f"upstream/{PACKED}"), ["lamps"])
        self.assertEqual(self.used("--used-by", f"upstream/{PACKED}"), ["lamps"])
        self.pack("deploy")
        self.assertEqual(self.used(), ["lamps"])

    def test_a_release_gives_its_values_its_name_and_its_namespace(self):
        write_files(self.folder, {"env/lamp.yaml": json.dumps(LAMP)})
        on, off = json.dumps(LAMP), {"lamp": {"wanted": False}}
        from_map = {"valuesFrom": [{"kind": "ConfigMap", "name": "a"}]}
        config_map = thing("v1", "ConfigMap", data={"values.yaml": on})
        secret = thing("v1", "Secret", data={"b": base64.b64encode(on.encode()).decode()})
        from_secret = [{"kind": "Secret", "name": "a", "valuesKey": "b"}]
        image = {"url": "oci://example.com/charts/shop", "ref": {"tag": "1.2.3"}}
        oci = thing("source.toolkit.fluxcd.io/v1", "OCIRepository", spec=image)
        switch = {"name": "lamp.wanted", "value": "false"}
        for used, *objects in (
            ([], flux(values={})),
            (["lamps"], flux(chart="./charts/shop", source=OWN)),
            (["desks", "lamps"], flux(targetNamespace="office")),
            (["lamps"], flux(targetNamespace="office", releaseName="b")),
            (["lamps"], flux(values={}, **from_map), config_map),
            ([], flux(values=off, **from_map), config_map),
            (["lamps"], flux(values={}, valuesFrom=from_secret), secret),
            (["lamps"], flux(chartRef={"kind": "OCIRepository", "name": "a"}), oci),
            (["lamps"], flux(), syncing({"target": {"kind": "HelmRelease", "name": "b"}})),
            ([], argo()),
            (["desks"], argo(helm={"releaseName": "office-a", "namespace": "office"})),
            (["lamps"], argo(helm={"values": on})),
            (["lamps"], argo(helm={"valueFiles": ["with-lamp.yaml"]})),
            ([], argo(helm={"valueFiles": ["with-lamp.yaml"], "valuesObject": off})),
            ([], argo(helm={"values": on, "parameters": [switch]})),
            (["lamps"], argo(helm={"parameters": [switch | {"forceString": True}]})),
            (["lamps"], argo(GIT | {"ref": "v"}, helm={"valueFiles": ["$v/env/lamp.yaml"]})),
            (["lamps"], argo(**GIT, path="charts/shop", helm={"valueFiles": ["/env/lamp.yaml"]})),
        ):
            with self.subTest(objects[0]["spec"]):
                self.deploy(*objects)
                self.assertEqual(self.used("charts/shop"), used)

    def test_the_version_must_match(self):
        for wanted in (
            "v1.2.3",
            "*",
            "1.x",
            "1.2",
            "^1.0",
            "~1.2.1",
            ">=1 <2",
            "0.1 || >1.2.2, <=1.2",
        ):
            with self.subTest(wanted):
                self.deploy(flux(wanted))
                self.assertEqual(self.used("charts/shop"), ["lamps"])
        for wanted in "1.2.4", "1.2.3-rc.1", "2.x", "^0.9", "^1.3", "~1.1", ">1.2", "<1.2.3", "a":
            with self.subTest(wanted):
                self.deploy(flux(wanted))
                self.assert_unseen("at hand only in another version", "charts/shop")

    def test_what_cannot_be_seen_is_named(self):
        local = GIT | {"path": "charts/shop"}
        patch = json.dumps(thing("helm.toolkit.fluxcd.io/v2", "HelmRelease"))
        for why, *objects in (
            ("a Secret or a ConfigMap", flux(valuesFrom=[{"kind": "Secret", "name": "a"}])),
            ("postRenderers", flux(postRenderers=[{"kustomize": {}}])),
            ("placeholder", flux(values={"a": "${A}"})),
            ("patch may change", flux(), syncing({"target": {"kind": "HelmRelease"}})),
            ("patch may change", flux(), syncing({"patch": patch})),
            ("Helm cannot render", flux(values=LAMP | {"fails": True})),
            ("not at hand", flux(chart="./charts/shop", source=OWN | {"name": "other"})),
            ("a revision", argo(**local, targetRevision="v1")),
            ("another repository", argo(**local | {"repoURL": "https://example.com/acme/fle"})),
            ("more than values", argo(**local, plugin={"name": "a"})),
            ("file of values", argo(**local, helm={"valueFiles": ["gone.yaml"]})),
            ("file of values", argo(helm={"valueFiles": ["../shop/with-lamp.yaml"]})),
            ("a list", argo(helm={"parameters": [{"name": "a[0]", "value": SECRET}]})),
            ("not at hand", argo(GIT | {"path": "deploy"})),
        ):
            with self.subTest(why, spec=objects[0]["spec"]):
                self.deploy(*objects)
                self.assert_unseen(why, "charts/shop")

    def test_what_kustomize_builds_of_a_release_counts(self):
        self.deploy(flux(values={}))
        self.deploy(flux(), name="patch.yaml")
        kustomization = {"resources": ["all.yaml"], "patches": [{"path": "patch.yaml"}]}
        self.deploy(kustomization, name="kustomization.yaml")
        self.assertEqual(self.used("charts/shop"), ["lamps"])

    def test_the_users_values_do_not_reach_a_release(self):
        write_files(self.folder, {"mine.yaml": "{lamp: {wanted: true}, fails: true}"})
        self.deploy(flux(values={}))
        self.assertEqual(self.used("--used-by", "charts", "--values", "mine.yaml"), [])

    def test_another_chart_is_read_beside_one_in_the_working_folder(self):
        self.deploy(flux(values={}))
        files = {"Chart.yaml": "apiVersion: v2\nname: other\nversion: 1.0.0\n"}
        files["templates/a.yaml"] = "apiVersion: example.com/v1\nkind: {{ print `Desk` }}\n"
        write_files(self.folder / "deploy/other", files)
        args = "select", "-q", ".", "../../crds", "--used-by", "../../deploy", "--emit", "names"
        done = crdtrim(*args, "--render", cwd=self.folder / "charts/shop", env=self.env)
        self.assertEqual(done.stdout, "desks.example.com\n")

    def test_what_depends_on_the_cluster_counts(self):
        self.deploy(flux(values={}))
        desk = "apiVersion: example.com/v1\nkind: Desk\nmetadata: {name: a}\n"
        for condition in '.Capabilities.APIVersions.Has "example.com/v1"', ".Release.IsUpgrade":
            text = f"{{{{ if {condition} }}}}\n{desk}{{{{ end }}}}\n"
            write_files(self.folder, {"charts/shop/templates/desk.yaml": text})
            self.assertEqual(self.used("charts/shop"), ["desks"])
        text = '{{ if .Capabilities.APIVersions.Has "example.com/v1" }}{{ fail "a" }}{{ end }}'
        write_files(self.folder, {"charts/shop/templates/desk.yaml": text})
        self.assert_unseen("with the APIs that it asks for", "charts/shop")

    def test_a_release_that_a_chart_prints_is_rendered_too(self):
        inner = json.dumps(
            argo(**GIT, path="charts/shop", helm={"valueFiles": ["{{ .Values.a }}"]})
        )
        files = {"Chart.yaml": "apiVersion: v2\nname: all\nversion: 1.0.0\n"}
        files["templates/a.yaml"] = inner
        write_files(self.folder / "charts/all", files)
        self.deploy(argo(**GIT, path="charts/all", helm={"valuesObject": {"a": "with-lamp.yaml"}}))
        self.assertEqual(self.used(), ["lamps"])

    def test_diff_judges_what_a_release_prints(self):
        shutil.copytree(self.folder / "crds", self.folder / "new")
        write_files(self.folder, {"new/lamps.yaml": make_crd("lamps", 1)})
        self.deploy(flux(chart="charts/shop", source=OWN))
        self.start("diff", "crds", "new")
        values = LAMP | {"lamp": {"wanted": True, "field": "field1"}}
        self.deploy(flux(chart="charts/shop", source=OWN, values=values))
        report = self.start("diff", "crds", "new", status=1).stdout
        self.assertIn("charts/shop/templates/lamp.yaml", report)
        self.assertNotIn("input/opaque", report)
