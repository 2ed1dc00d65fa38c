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
    path_with,
    recipe,
    run,
    without_docs,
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
