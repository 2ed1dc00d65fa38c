"""`--render` with real kustomize, and with a stand-in for all that must never be built."""

import base64
import json
import os
import tarfile

from lib.cluster import BIN
from support import ScratchTest, crdtrim, make_crd, make_object, run, write_files

WIDGETS = make_crd("widgets", 2)
GADGETS = make_crd("gadgets", 1)
CRD_KIND = "CustomResourceDefinition"
FIELDS = "/spec/versions/0/schema/openAPIV3Schema/properties"
WEBHOOK = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  conversion: {strategy: Webhook, webhook: {clientConfig: {service: {namespace: a, name: b}}}}
"""


def patched(resources, kind, *operations, **more):
    patch = {"target": {"kind": kind}, "patch": json.dumps(operations)}
    return json.dumps({"resources": resources, "patches": [patch]} | more)


class Rendering(ScratchTest):
    def setUp(self):
        super().setUp()
        (self.folder / ".tools").mkdir()
        (self.folder / ".tmp").mkdir()

    def crdtrim(self, *arguments, status=0):
        env = {"PATH": str(self.folder / ".tools"), "TMPDIR": str(self.folder / ".tmp")}
        env["KUBECONFIG"] = os.devnull
        return crdtrim(*arguments, "--render", cwd=self.folder, env=env, status=status)

    def said(self, *arguments, status=0):
        done = self.crdtrim(*arguments, status=status)
        return done.stdout + done.stderr

    def report(self, *arguments, status=0):
        return json.loads(self.crdtrim(*arguments, "--format=json", status=status).stdout)

    def write(self, files):
        write_files(self.folder, files)


class Building(Rendering):
    def setUp(self):
        super().setUp()
        (self.folder / ".tools/kustomize").symlink_to(BIN / "kustomize")
        self.write({"base/w.yaml": WIDGETS, "base/kustomization.yaml": "resources: [w.yaml]"})

    def add_webhook(self):
        overlay = "resources: [../base]\npatches: [{path: hook.yaml}]"
        self.write({"top/kustomization.yaml": overlay, "top/hook.yaml": WEBHOOK})

    def test_check_judges_the_patched_crd_at_its_file(self):
        self.add_webhook()
        for path in ("top", "."):
            text = self.said("check", path, status=1)
            self.assertIn("conversionReviewVersions", text)
            self.assertIn("--> base/w.yaml\n", text)
            self.assertIn("`kustomize build top`", text)
        self.said("check", "base")
        self.said("check", ".", "--exclude=w.yaml")
        self.said("check", ".", "--exclude=kustomization.yaml")

    def test_kubectl_stands_in(self):
        self.add_webhook()
        (self.folder / ".tools/kustomize").unlink()
        self.assertIn("neither `kustomize` nor `kubectl`", self.said("check", "top", status=2))
        (self.folder / ".tools/kubectl").symlink_to(BIN / "kubectl")
        self.assertIn("`kubectl kustomize top`", self.said("check", "top", status=1))

    def test_a_crd_that_is_printed_as_written_keeps_its_line_and_its_command(self):
        self.write({"base/w.yaml": make_crd("widgets", 300)})
        text = self.said("check", "base", status=1)
        self.assertIn("--> base/w.yaml:2:1", text)
        self.assertIn("-i base/w.yaml", text)
        self.write({"base/kustomization.yaml": "resources: [w.yaml]\ncommonAnnotations: {a: b}"})
        self.assertRegex(self.said("check", "base", status=1), r"`kustomize build base \| crdtrim")

    def test_size_is_that_of_the_output(self):
        self.add_webhook()
        built = run(BIN / "kustomize", "build", self.folder / "top").stdout
        piped = json.loads(crdtrim("size", "--format=json", "-", input=built).stdout)
        self.assertEqual(self.report("size", "top")["total"]["cost"], piped["total"]["cost"])

    def test_which_are_built(self):
        component = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n"
        self.write(
            {
                "one/kustomization.yaml": "resources: [../base]\ncommonAnnotations: {a: b}",
                "two/kustomization.yaml": "resources: [../base]\ncommonAnnotations: {a: b}",
                "part/kustomization.yaml": component + "resources: [../base]\nnamespace: a",
                "base/unlisted.yaml": GADGETS,
            }
        )
        for path, names in ((".", ["gadgets", "widgets"]), ("base", ["widgets"])):
            found = sorted(crd["name"] for crd in self.report("size", path)["crds"])
            self.assertEqual(found, [f"{name}.example.com" for name in names])

    def test_diff_of_folders_and_of_an_archive(self):
        removal = {"op": "remove", "path": f"{FIELDS}/field1"}
        for side in ("old", "new"):
            self.write({f"{side}/w.yaml": WIDGETS, f"{side}/g.yaml": GADGETS})
        self.write(
            {
                "old/kustomization.yaml": "resources: [w.yaml, g.yaml]\nnamespace: a",
                "new/kustomization.yaml": patched(["w.yaml"], "CustomResourceDefinition", removal),
            }
        )
        with tarfile.open(self.folder / "old.tar", "w") as archive:
            archive.add(self.folder / "old", ".")
        for old in ("old", "old.tar"):
            found = self.report("diff", old, "new", status=1)["findings"]
            self.assertEqual(
                sorted(finding["rule"] for finding in found),
                ["diff/crd-removed", "diff/field-removed"],
            )
        self.assertEqual(self.report("diff", "old.tar", "old")["findings"], [])
        self.assertEqual(os.listdir(self.folder / ".tmp"), [])

    def test_what_fails_on_one_side_is_built_on_neither(self):
        removal = {"op": "remove", "path": f"{FIELDS}/field1"}
        for side, more in (("old", ["absent.yaml"]), ("new", [])):
            text = patched(["w.yaml", *more], "CustomResourceDefinition", removal)
            self.write({f"{side}/k/w.yaml": WIDGETS, f"{side}/k/kustomization.yaml": text})
        found = self.report("diff", "old", "new")["findings"]
        self.assertEqual([finding["rule"] for finding in found], ["input/opaque"])

    def test_validate_judges_what_the_overlay_makes(self):
        self.write({"app/o.yaml": make_object("widgets", "a", field0=1)})
        for value, status in (("text", 0), (2, 1)):
            change = {"op": "replace", "path": "/field0", "value": value}
            text = patched(["o.yaml"], "Widget", change, namePrefix="my-")
            self.write({"app/kustomization.yaml": text})
            said = self.said("validate", "--crds=base", "app", "--fail-on=note", status=status)
            self.assertEqual("--> app/o.yaml\n" in said, status == 1)

    def test_validate_takes_the_patched_crd(self):
        addition = {"op": "add", "path": f"{FIELDS}/more", "value": {"type": "string"}}
        text = patched(["../base"], "CustomResourceDefinition", addition)
        self.write({"top/kustomization.yaml": text, "o.yaml": make_object("widgets", "a", more="")})
        self.said("validate", "--crds=top", "o.yaml", "--fail-on=note")
        self.said("validate", ".", "--fail-on=note")
        self.said("validate", "--crds=base", "o.yaml", status=1)

    def test_a_patch_of_what_is_served_leaves_no_object_valid(self):
        self.write({"w.yaml": make_object("widgets", "w")})
        flags = "validate", "--crds=base", "w.yaml", "--format=json"
        paths = {
            "/spec/versions/0/served": True,
            "/spec/versions/0": True,
            "/spec/names/kind": True,
            "/spec/names/shortNames": False,
            "/spec/versions/0/additionalPrinterColumns": False,
        }
        for path, matters in paths.items():
            operation = {"op": "add", "path": path, "value": []}
            self.write({"base/kustomization.yaml": patched(["w.yaml"], CRD_KIND, operation)})
            said = crdtrim(*flags, cwd=self.folder).stdout
            self.assertEqual("kustomize changes the CRD" in said, matters, path)

    def test_overlays_that_disagree_are_told_apart(self):
        unserve = {"op": "replace", "path": "/spec/versions/0/served", "value": False}
        for side, first in ("old", "resources: [../base]"), ("new", None):
            files = {
                "base/w.yaml": WIDGETS,
                "base/kustomization.yaml": "resources: [w.yaml]",
                "a/kustomization.yaml": first or patched(["../base"], CRD_KIND, unserve),
                "b/kustomization.yaml": "resources: [../base]\nlabels: [{pairs: {env: b}}]",
            }
            write_files(self.folder / side, files)
        self.assertNotIn("env", self.said("diff", "--all", "old", "new", status=1))
        self.write({"w.yaml": make_object("widgets", "w")})
        said = self.said("validate", "--crds=new", "w.yaml", status=1)
        self.assertIn("its CRD in new/a does not serve its version, and the copy in new/b", said)
        self.assertIn("in old/a and in old/b", self.said("vendor", "old", "-o", "out", status=1))

    def test_each_overlay_is_compared_with_itself(self):
        plain = "resources: [../base]"
        unserve = {"op": "replace", "path": "/spec/versions/0/served", "value": False}
        unserved = patched(["../base"], CRD_KIND, unserve)
        delete = WEBHOOK.split("spec:")[0] + "$patch: delete\n"
        deleted = json.dumps({"resources": ["../base"], "patches": [{"patch": delete}]})
        for prod, rule in (unserved, "diff/served"), (deleted, "diff/crd-removed"):
            for side, last in ("old", plain), ("new", prod):
                overlays = {"dev": unserved, "staging": plain, "prod": last}
                files = {f"{name}/kustomization.yaml": text for name, text in overlays.items()}
                files["base/kustomization.yaml"] = "resources: [w.yaml, g.yaml]"
                files |= {"base/w.yaml": WIDGETS, "base/g.yaml": GADGETS}
                write_files(self.folder / side, files)
            self.assertIn(f"error[{rule}]", self.said("diff", "old", "new", status=1))

    def test_a_component_or_flux_may_change_what_is_served(self):
        unserve = {"op": "replace", "path": "/spec/versions/0/served", "value": False}
        patches = json.loads(patched([], CRD_KIND, unserve))["patches"]
        flux = {
            "apiVersion": "kustomize.toolkit.fluxcd.io/v1",
            "kind": "Kustomization",
            "metadata": {"name": "crds"},
            "spec": {"path": "./base", "patches": patches},
        }
        self.write(
            {
                "use/w.yaml": make_object("widgets", "w"),
                "flux.json": json.dumps(flux),
                "c/kustomization.yaml": json.dumps({"kind": "Component", "patches": patches}),
                "crd/w.yaml": WIDGETS,
                "crd/kustomization.yaml": "resources: [w.yaml]\ncomponents: [../c]",
            }
        )
        for paths in ("--crds=crd", "use"), ("--crds=base", "use", "flux.json"):
            said = crdtrim("validate", *paths, cwd=self.folder).stdout
            self.assertIn("kustomize changes the CRD", said)

    def test_vendor_removes_documentation_whatever_the_evidence_hides(self):
        self.write({"use/kustomization.yaml": "resources: [missing.yaml]"})
        flags = "vendor", "base", "-o", "out", "--used-by=use"
        self.assertIn("cannot build use", self.said(*flags, "--remove=docs"))
        self.said(*flags, "--remove=unused-fields", status=1)

    def test_evidence_has_what_a_patch_sets(self):
        self.write(
            {"new/w.yaml": make_crd("widgets", 1), "app/o.yaml": make_object("widgets", "a")}
        )
        for field, status in (("field0", 0), ("field1", 1)):
            text = patched(["o.yaml"], "Widget", {"op": "add", "path": f"/{field}", "value": "x"})
            self.write({"app/kustomization.yaml": text})
            self.said("diff", "base", "new", "--used-by=app", status=status)

    def test_a_repository_of_flux(self):
        removal = {"op": "remove", "path": "/field0"}
        deployment = {
            "apiVersion": "kustomize.toolkit.fluxcd.io/v1",
            "kind": "Kustomization",
            "metadata": {"name": "apps"},
            "spec": {
                "path": "./apps",
                "sourceRef": {"kind": "GitRepository", "name": "flux-system"},
                "patches": [{"target": {"kind": "Widget"}, "patch": json.dumps([removal])}],
            },
        }
        self.write(
            {
                "base/g.yaml": GADGETS,
                "repo/cluster/apps.yaml": json.dumps(deployment),
                "repo/cluster/kustomization.yaml": "resources: [apps.yaml]\nnamespace: a",
                "repo/apps/o.yaml": make_object("widgets", "a", field0=1),
                "repo/apps/kustomization.yaml": "resources: [o.yaml]",
            }
        )
        for evidence in ("repo", "repo/cluster"):
            self.said("select", "base", f"--used-by={evidence}", "-o", "out")
            kept = [file.name for file in self.folder.glob("out/?.yaml")]
            self.assertEqual(kept, ["w.yaml"])
        # Flux patches what kustomize has built.
        self.assertIn("objects/unchecked", self.said("validate", "--crds=base", "repo"))

    def test_no_secret_is_quoted(self):
        secret = "hunterpassword"
        target = {"select": {"kind": "Widget"}, "fieldPaths": ["field0"]}
        kustomization = {
            "resources": ["o.yaml"],
            "secretGenerator": [{"name": "s", "literals": [f"key={secret}"]}],
            "replacements": [
                {"source": {"kind": "Secret", "fieldPath": "data.key"}, "targets": [target]}
            ],
        }
        self.write(
            {
                "base/w.yaml": WIDGETS.replace(
                    "type: string", "type: string\n            enum: [a]"
                ),
                "app/o.yaml": make_object("widgets", "a", field0="a"),
                "app/kustomization.yaml": json.dumps(kustomization),
            }
        )
        text = self.said("validate", "--crds=base", "app", status=1)
        self.assertIn("field0", text)
        self.assertNotIn(base64.b64encode(secret.encode()).decode()[:12], text)

        self.write(
            {"app/kustomization.yaml": f"secretGenerator: [{{name: s, literals: [{secret}]}}]"}
        )
        self.assertIn(secret, run(BIN / "kustomize", "build", self.folder / "app", status=1).stderr)
        text = self.said("validate", "--crds=base", "app", status=2)
        self.assertIn("run: kustomize build app", text)
        self.assertNotIn(secret, text)

    def test_strip_and_fit_edit_the_files(self):
        self.add_webhook()
        for command in (["strip"], ["fit", "--max-size=1500"]):
            self.write({"base/w.yaml": WIDGETS})
            self.said(*command, "-i", ".")
            self.assertLess((self.folder / "base/w.yaml").stat().st_size, len(WIDGETS))


URL = "https://token@host.invalid/a"
BUILTIN = "apiVersion: builtin\nmetadata: {name: a}\nkind: "


class Refusing(Rendering):
    """The `kustomize` here only records its arguments."""

    def setUp(self):
        super().setUp()
        self.record = self.folder / ".ran"
        self.write({".tools/kustomize": f'#!/bin/sh\necho "$@" > "{self.record}"\n'})
        (self.folder / ".tools/kustomize").chmod(0o755)
        self.write({"k/w.yaml": WIDGETS})

    def assert_refused(self, text, place="k/kustomization.yaml:2"):
        with self.subTest(text):
            self.write({"k/kustomization.yaml": f"namespace: a\n{text}\n"})
            said = self.said("check", "k", status=2)
            self.assertIn(place, said)
            self.assertNotIn("token", said)
            self.assertFalse(self.record.exists())

    def test_a_local_one_is_built_without_flags(self):
        self.write(
            {
                "k/kustomization.yaml": "resources: [w.yaml]\ntransformers: [t]",
                "k/t/kustomization.yaml": "resources: [p.yaml]",
                "k/t/p.yaml": BUILTIN + "PatchTransformer\npath: w.yaml",
            }
        )
        self.said("check", "k")
        self.assertEqual(self.record.read_text(), f"build {self.folder}/k\n")

    def test_a_url_in_any_list(self):
        plain = "resources bases components crds configurations generators transformers validators"
        for key in [*plain.split(), "patchesStrategicMerge", "RESOURCES"]:
            self.assert_refused(f"{key}: ['{URL}']")
        for key in ("patches", "patchesJson6902", "replacements"):
            self.assert_refused(f"{key}: [{{path: '{URL}'}}]")
        self.assert_refused(f"patches: [{{path: w.yaml, Path: '{URL}'}}]")
        self.assert_refused(f"openapi: {{path: '{URL}'}}")
        for key in ("configMapGenerator", "secretGenerator"):
            for source in (f"files: ['a={URL}']", f"envs: ['{URL}']", f"env: '{URL}'"):
                self.assert_refused(f"{key}: [{{name: a, {source}}}]")
        self.assert_refused(f"resources: [!!binary {base64.b64encode(URL.encode()).decode()}]")

    def test_a_repository_even_if_a_folder_has_its_name(self):
        for name in (
            "github.com/a/b",
            "GitHub.com/a/b",
            "me@host.invalid:a/b",
            "git::a",
            "file://a",
        ):
            self.write({f"k/{name}/kustomization.yaml": "resources: []"})
            self.assert_refused(f"resources: ['{name}']")

    def test_what_is_in_doubt(self):
        self.assert_refused("resources: [host.invalid/a/b]")
        self.assert_refused("imports: [w.yaml]")
        self.assert_refused("resources: [w.yaml", "k/kustomization.yaml:")
        self.assert_refused(
            f"secretGenerator: [{{file\u017f: ['{URL}']}}]", "k/kustomization.yaml:"
        )

    def test_in_a_base(self):
        self.write({"b/Kustomization": f"resources:\n- ../k\n- {URL}"})
        self.assert_refused("resources: [../b]", "b/Kustomization:3")

    def test_charts_and_plugins(self):
        self.assert_refused("helmCharts: [{name: a}]")
        function = "apiVersion: a/v1\nkind: A\nmetadata:\n  name: a\n  annotations:\n"
        function += "    config.kubernetes.io/function: 'exec: {path: ./a}'\n"
        for text in (
            function,
            function.replace("a/v1\nkind: A", "builtin\nkind: PatchTransformer"),
            BUILTIN + "HelmChartInflationGenerator",
            BUILTIN + f"PatchTransformer\npath: {URL}",
            BUILTIN + f"PatchStrategicMergeTransformer\npaths: ['{URL}']",
            BUILTIN + f"ReplacementTransformer\nreplacements: [{{path: '{URL}'}}]",
            BUILTIN + f"ValueAddTransformer\ntargetFilePath: {URL}",
            BUILTIN + f"SecretGenerator\nfiles: ['{URL}']",
        ):
            self.write({"k/t/p.yaml": text, "k/t/kustomization.yaml": "resources: [p.yaml]"})
            self.assert_refused("generators: [t/p.yaml]", "k/t/p.yaml:")
            self.assert_refused("transformers: [t]", "k/t/p.yaml:")
            self.assert_refused(f"validators: [{json.dumps(text)}]")
        self.write({"k/t/kustomization.yaml": "resources: []\npatches: []"})
        self.assert_refused("transformers: [t]", "k/t/kustomization.yaml:2")

    def test_one_that_was_only_found_is_a_warning(self):
        self.write({"k/kustomization.yaml": f"resources:\n- w.yaml\n- {URL}"})
        report = self.report("check", ".")
        self.assertEqual([finding["rule"] for finding in report["findings"]], ["input/opaque"])
        self.assertEqual(len(report["crds"]), 1)
        self.assertFalse(self.record.exists())
