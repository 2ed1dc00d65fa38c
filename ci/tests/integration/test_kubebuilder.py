"""The kubebuilder and pre-commit recipes of the manual, with a stand-in for controller-gen."""

from support import (
    CRDTRIM,
    ScratchTest,
    crdtrim,
    git,
    load_yaml,
    make_crd,
    make_repository,
    path_with,
    recipe,
    run,
    source_repository,
    temporary_folder,
    write_files,
)

CRD = "config/crd/bases/example.com_widgets.yaml"


class Kubebuilder(ScratchTest):
    def test_the_makefile_the_hooks_and_ci_agree(self):
        configuration, makefile, workflow = recipe("Fit the CRDs that kubebuilder generates")
        (hooks,) = recipe("Check each commit with pre-commit")
        source = source_repository()
        hooks = hooks.replace("URL_OF_THIS_REPOSITORY", source.as_uri())
        hooks = hooks.replace("COMMIT_OR_TAG", git(source, "rev-parse", "HEAD").stdout.strip())
        env = {**path_with(CRDTRIM.parent), "PRE_COMMIT_HOME": temporary_folder(self.addCleanup)}
        files = {
            ".crdtrim.yaml": configuration,
            ".pre-commit-config.yaml": hooks,
            "Makefile": f"CONTROLLER_GEN = sh generate\ncontroller-gen:\n{makefile}",
            "generate": f"mkdir -p config/crd/bases && cp generated.yaml {CRD}\n",
            "generated.yaml": make_crd("widgets", 300),
        }
        write_files(self.folder, files)
        make_repository(self.folder)
        here = {"cwd": self.folder, "env": env}

        run("sh", "generate", **here)
        crdtrim("check", status=1, **here)
        git(self.folder, "add", "--all")
        self.assertIn("files were modified", run("pre-commit", "run", status=1, **here).stdout)
        git(self.folder, "add", "--all")
        run("pre-commit", "run", **here)
        (settings,) = load_yaml(hooks)
        ids = [hook["id"] for hook in settings["repos"][0]["hooks"]]
        self.assertEqual(settings["ci"]["skip"], ids)

        self.assertNotIn("size/apply-limit", crdtrim("check", **here).stdout)
        run("sh", "-c", workflow.partition("- run: ")[2], **here)
        self.assertIn("description", (self.folder / CRD).read_text())
