"""`strip -` and `fit -` as functions of real kustomize."""

import json
import os
import re
import shutil

from lib.cluster import BIN
from support import (
    APPLY_LIMIT,
    CRDTRIM,
    EXAMPLE,
    ROOT,
    ScratchTest,
    crdtrim,
    load_yaml,
    make_crd,
    make_object,
    path_with,
    recipe,
    run,
    without_docs,
    write_files,
)

OLDER_BIN = BIN.parent / "kustomize-5.4/bin"


class Kustomize(ScratchTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "ci/pipelines/kustomize", self.folder, dirs_exist_ok=True)
        shutil.copytree(EXAMPLE, self.folder / "operator")
        files = sorted(self.folder.glob("operator/*/*.yaml"))
        self.resources = [str(file.relative_to(self.folder)) for file in files]

    def build(self, *transformers, status=0, folder=BIN):
        kustomization = {"resources": self.resources, "transformers": transformers}
        (self.folder / "kustomization.yaml").write_text(json.dumps(kustomization))
        command = (folder / "kustomize", "build", "--enable-alpha-plugins", "--enable-exec")
        return run(*command, self.folder, env=path_with(CRDTRIM.parent), status=status)

    def test_strip(self):
        before = load_yaml(self.build().stdout)
        after = load_yaml(self.build("crdtrim-strip.yaml").stdout)
        self.assertNotEqual(after, before)
        self.assertEqual(after, without_docs(before))

    def test_the_pipes_of_the_manual(self):
        (self.folder / "widgets.yaml").write_text(make_crd("widgets", 300))
        self.resources.append("widgets.yaml")
        before = load_yaml(self.build().stdout)
        env = path_with(CRDTRIM.parent, OLDER_BIN, BIN) | {"KUBECONFIG": os.devnull}
        setting, *pipes = recipe("Shrink what kustomize builds")[0].splitlines()
        self.assertEqual(setting, "set -o pipefail")
        for pipe in pipes:
            with self.subTest(pipe):
                script = f"{setting}; {pipe}"
                after = load_yaml(run("bash", "-c", script, cwd=self.folder, env=env).stdout)
                self.assertNotEqual(after, before)
                self.assertEqual(without_docs(after), without_docs(before))

    def test_an_older_kustomize_needs_the_script_of_the_manual(self):
        function, script = self.folder / "crdtrim-strip.yaml", self.folder / "trim.sh"
        self.assertIn('"args"', self.build(function.name, status=1, folder=OLDER_BIN).stderr)
        function.write_text(re.sub(r"(?s)path: .*", "path: ./trim.sh\n", function.read_text()))
        script.write_text(recipe("Shrink what kustomize builds")[-1])
        script.chmod(0o755)
        after = load_yaml(self.build(function.name, folder=OLDER_BIN).stdout)
        self.assertEqual(after, without_docs(load_yaml(self.build().stdout)))

    def test_fit_trims_only_what_is_too_big(self):
        (self.folder / "widgets.yaml").write_text(make_crd("widgets", 300))
        self.resources.append("widgets.yaml")
        before = load_yaml(self.build().stdout)
        text = self.build("crdtrim-fit.yaml").stdout
        after = load_yaml(text)
        self.assertEqual(without_docs(after), without_docs(before))
        changed = [each["metadata"]["name"] for each in after if each not in before]
        self.assertEqual(changed, ["widgets.example.com"])
        crds = json.loads(crdtrim("size", "--format=json", "-", input=text).stdout)["crds"]
        largest = max(crd["cost"]["apply_bytes"] for crd in crds)
        self.assertTrue(0.9 * APPLY_LIMIT < largest <= APPLY_LIMIT, largest)

    def test_the_build_fails_and_says_why_when_a_crd_cannot_fit(self):
        function = self.folder / "crdtrim-fit.yaml"
        function.write_text(function.read_text().replace("[fit,", "[fit, --max-size=100,"))
        done = self.build(function.name, status=1)
        self.assertEqual(done.stdout, "")
        self.assertIn("backups.snapshots.example.com", done.stderr)


class Verdicts(ScratchTest):
    """`validate` commits itself on a listed file only where kubectl and kustomize agree."""

    def verdict(self, path):
        flags = "--crds=crd.yaml", "--format=json"
        done = crdtrim("validate", *flags, path, cwd=self.folder, status=None)
        counts = json.loads(done.stdout)["total"]["objects"]
        (verdict,) = [each for each in ("valid", "invalid", "unchecked") if counts[each]]
        return verdict

    def test_yaml_that_they_read_differently(self):
        head = make_object("lamps", "a")
        for body, expected in (
            ("field0: a\nfield0: b\n", "unchecked"),
            ("<<: {field0: a}\n<<: {field0: b}\n", "unchecked"),
            ("field0: a\n<<: {field0: 1}\n", "unchecked"),
            ("field0: 1\n<<: {field0: a}\n", "unchecked"),
            ("<<: {field0: a, field0: 1}\n", "unchecked"),
            ("<<: [{field0: a, <<: {field0: 1}}]\n", "unchecked"),
            ("field0: &a no\n", "unchecked"),
            ("<<: {field0: 1}\nfield0: a\n", "valid"),
            ("<<: [{field0: a}, {field0: 1}]\n", "valid"),
            ("field0: 1\n<<: {field0: 2}\n", "invalid"),
        ):
            with self.subTest(body):
                files = {"app/kustomization.yaml": "resources: [lamp]\n", "app/lamp": head + body}
                write_files(self.folder, files | {"crd.yaml": make_crd("lamps", 1)})
                built = run(BIN / "kustomize", "build", self.folder / "app", status=None)
                write_files(self.folder, {"alone.yaml": head + body, "built.yaml": built.stdout})
                after = "failed" if built.returncode else self.verdict("built.yaml")
                agreed = after if after == self.verdict("alone.yaml") else "unchecked"
                self.assertEqual((self.verdict("app"), agreed), (expected, expected))
