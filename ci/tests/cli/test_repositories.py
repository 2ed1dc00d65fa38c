"""A walk over a whole repository: files that do not parse, what git ignores, and links."""

import os
import subprocess

from packing import chart_yaml
from program import CRDTRIM, WIDGET, InFolder

GADGET = WIDGET.replace(b"widget", b"gadget").replace(b"Widget", b"Gadget")
FOREIGN = {"tsconfig.json": b'{\n // c\n "a": 1,\n}\n', "b.yaml": b"a: [1, .inf]\n"}


class Repository(InFolder):
    def places(self, *args):
        return [crd["file"] for crd in self.report("size", *args)["crds"]]

    def git(self, *args):
        env = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull}
        subprocess.run(["git", *args], cwd=self.folder, env=env, check=True, capture_output=True)


class ForeignFiles(Repository):
    def setUp(self):
        super().setUp()
        for name, content in (FOREIGN | {"w.yaml": WIDGET}).items():
            self.write(f"repo/{name}", content)

    def test_a_walk_counts_and_skips_them(self):
        for command in (["check"], ["size"], ["strip", "-i"], ["fit", "--check"]):
            self.assertEqual(self.report(*command, "repo")["total"]["skipped_files"], 2)
        self.assertIn(b"skipped 2 files that do not parse", self.crdtrim("check", "repo")[0])

    def test_one_that_is_named_or_to_be_copied_is_an_error(self):
        self.crdtrim("check", "repo/b.yaml", status=2)
        self.crdtrim("strip", "repo", status=2)

    def test_a_broken_crd_is_an_error(self):
        headless = WIDGET[WIDGET.index(b"spec:") :]
        for text in (WIDGET, headless):
            self.write("repo/w.yaml", text + b"\ta: 1\n")
            self.assertIn("repo/w.yaml", self.crdtrim("check", "repo", status=2)[1])

    def test_a_file_that_only_refers_to_crds_is_skipped(self):
        reference = b"ignore:\n- group: apiextensions.k8s.io\n  kind: CustomResourceDefinition\n"
        self.write("repo/app.yaml", b"name: {{ .name }}\n" + reference)
        self.assertEqual(self.report("check", "repo")["total"]["skipped_files"], 3)

    def test_a_misshapen_crd_gets_a_warning(self):
        for right, wrong in ((b"\nspec:", b"\nspce:"), (b"Definition", b"Defintion")):
            self.write("repo/w.yaml", WIDGET.replace(right, wrong))
            findings = self.report("check", "repo", status=1)["findings"]
            self.assertEqual(
                [each["rule"] for each in findings], ["input/opaque", "input/misshapen"]
            )
            (finding,) = self.report("check")["findings"]
            self.assertEqual(finding["rule"], "input/misshapen")

    def test_a_link_to_nowhere_fails_only_a_chart_with_crds(self):
        self.write("repo/chart/Chart.yaml", chart_yaml("c"))
        (self.folder / "repo/chart/a.json").symlink_to("build/a.json")
        findings = self.report("check", "--disable=versions,docs", "repo")["findings"]
        self.assertEqual([each["rule"] for each in findings], ["input/opaque"] * 2)
        self.write("repo/chart/crds/w.yaml", WIDGET)
        self.crdtrim("check", "repo", status=2)


class Git(Repository):
    def setUp(self):
        super().setUp()
        self.git("init")
        self.write(".gitignore", b"/build\n*.gen.yaml\n")
        self.write("api/w.gen.yaml", WIDGET)
        self.write("api/untracked.gen.yaml", GADGET)
        self.write("build/g.yaml", GADGET)
        self.git("add", "--force", "api/w.gen.yaml")

    def test_with_no_path_what_it_ignores_is_left_out(self):
        self.assertEqual(self.places(), ["api/w.gen.yaml"])
        self.assertIn(b"left out 2 paths that git ignores", self.crdtrim("check")[0])
        self.assertEqual(len(self.places(".")), 3)

    def test_a_lever_leaves_it_out_too(self):
        command = self.report("size")["levers"][0]["command"]
        env = {"PATH": str(CRDTRIM.parent)}
        subprocess.run(["/bin/sh", "-c", command], cwd=self.folder, env=env, capture_output=True)
        self.assertEqual((self.folder / "build/g.yaml").read_bytes(), GADGET)
        self.assertNotEqual((self.folder / "api/w.gen.yaml").read_bytes(), WIDGET)

    def test_a_nested_repository_has_its_own_say(self):
        self.git("init", "sub")
        self.write("sub/.gitignore", b"bin\n")
        self.write("sub/bin/g.yaml", GADGET)
        self.assertEqual(self.places(), ["api/w.gen.yaml"])

    def test_an_ignored_working_folder_is_read(self):
        self.folder /= "build"
        self.assertEqual(self.places(), ["g.yaml"])

    def test_its_configuration_runs_nothing(self):
        for name in ("monitor", "git"):
            self.write(name, b'#!/bin/sh\ntouch "$0.ran"\n').chmod(0o755)
        self.git("config", "core.fsmonitor", "./monitor")
        env = {**os.environ, "PATH": ".::" + os.environ["PATH"]}
        self.assertEqual(len(self.report("size", env=env)["crds"]), 1)
        self.assertEqual(list(self.folder.glob("*.ran")), [])
        self.git("ls-files", "--others")
        self.assertTrue((self.folder / "monitor.ran").exists())


class Links(Repository):
    def setUp(self):
        super().setUp()
        self.source = self.write("config/crd/w.yaml", WIDGET)
        self.write("chart/Chart.yaml", chart_yaml("c"))
        self.write("chart/files/.env", b"A=1")
        (self.folder / "chart/crds").symlink_to("../config/crd")
        (self.folder / "chart/files/w.txt").symlink_to("../../config/crd/w.yaml")

    def test_a_file_goes_by_its_real_path(self):
        for path in (".", "chart", "chart/crds", "chart/crds/w.yaml"):
            self.assertEqual(self.places(path), ["config/crd/w.yaml"])

    def test_an_output_folder_has_the_whole_chart(self):
        self.crdtrim("strip", "-o", "out", ".")
        for name in ("config/crd/w.yaml", "chart/crds/w.yaml", "chart/files/w.txt"):
            self.assertEqual((self.folder / "out" / name).read_bytes(), self.stripped(WIDGET))
        self.assertEqual((self.folder / "out/chart/files/.env").read_bytes(), b"A=1")
        self.assertEqual(self.source.read_bytes(), WIDGET)

    def test_a_change_through_a_link_that_leads_out_gets_a_warning(self):
        (finding,) = self.report("strip", "-i", "chart")["findings"]
        self.assertEqual((finding["rule"], finding["file"]), ("input/link-leads-out", "chart/crds"))
        self.source.write_bytes(WIDGET)
        self.assertEqual(self.report("strip", "-i", ".")["findings"], [])

    def test_a_link_in_templates_makes_a_template(self):
        self.source.write_bytes(WIDGET.replace(b"Namespaced", b"{{ .Values.scope }}"))
        self.crdtrim("check", "config", status=2)
        (self.folder / "z/templates").mkdir(parents=True)
        self.write("z/Chart.yaml", chart_yaml("z"))
        (self.folder / "z/templates/crds").symlink_to("../../config/crd")
        self.assertEqual(self.places("config", "z"), ["config/crd/w.yaml"])
