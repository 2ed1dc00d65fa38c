"""The GitLab recipe, as docs/integrations.md has it, in shallow checkouts of a local repository."""

import json
from xml.etree import ElementTree

from code_host import CodeHost
from releases import Release, archive_name
from support import (
    ScratchTest,
    load_yaml,
    make_crd,
    make_object,
    path_with,
    recipe,
    run,
    write_files,
)

CRD = "config/crd/gears.yaml"


class GitLab(ScratchTest):
    def setUp(self):
        super().setUp()
        self.release = Release(self.addCleanup)
        (text,) = recipe("Check on GitLab")
        text = text.replace("URL_OF_THIS_REPOSITORY", self.release.repository_url)
        (self.pipeline,) = load_yaml(text)
        self.host = CodeHost(self.folder)
        write_files(self.folder, {"bin/apt-get": "#!/bin/sh\n"})
        (self.folder / "bin/apt-get").chmod(0o755)

    def run_scripts(self, name, workspace, status, **variables):
        """Runs all of the job but apt-get, and gives its definition."""
        job = self.pipeline[self.pipeline[name]["extends"]] | self.pipeline[name]
        env = job["variables"] | variables | path_with(self.folder / "bin")
        env |= {"CI_PROJECT_DIR": str(workspace), "TMPDIR": str(self.folder)}
        script = "\n".join(job["before_script"] + job["script"])
        run("sh", "-ec", script, cwd=workspace, env=env, status=status)
        return job

    def job(self, name, ref, status, **variables):
        """Gives the major issues of the job's artifact."""
        workspace = self.host.checkout(ref)
        job = self.run_scripts(name, workspace, status, **variables)
        reports = job["artifacts"]["reports"]
        issues = json.loads((workspace / reports["codequality"]).read_text())
        major = [issue for issue in issues if issue["severity"] == "major"]
        failures = ElementTree.parse(workspace / reports["junit"]).findall(".//failure")
        self.assertEqual(len(failures), len(major))
        return major

    def test_an_archive_with_a_wrong_sum_is_not_run(self):
        files = self.release.files
        for target in ("linux-amd64", "linux-arm64"):
            files[archive_name(target)] = files[archive_name("darwin-arm64")]
        self.host.commit("main", {CRD: make_crd("gears", 2)})
        workspace = self.host.checkout("main")
        self.run_scripts("crdtrim-check", workspace, 1)
        self.assertEqual(list(workspace.glob("crdtrim-*")), [])

    def test_check(self):
        self.host.commit("main", {CRD: make_crd("gears", 2)})
        self.host.commit("topic", {CRD: make_crd("gears", 300)})
        self.assertEqual(self.job("crdtrim-check", "main", 0), [])
        (issue,) = self.job("crdtrim-check", "topic", 1)
        self.assertEqual(
            (issue["check_name"], issue["location"]["path"]), ("size/apply-limit", CRD)
        )

    def test_validate(self):
        gear = {"deploy/gear.yaml": make_object("gears", "a", field1="b")}
        self.host.commit("main", {CRD: make_crd("gears", 2)} | gear)
        self.host.commit("topic", {CRD: make_crd("gears", 1)})
        self.assertEqual(self.job("crdtrim-validate", "main", 0), [])
        (issue,) = self.job("crdtrim-validate", "topic", 1)
        self.assertEqual(issue["check_name"], "objects/unknown-field")
        self.assertEqual(issue["location"], {"path": "deploy/gear.yaml", "lines": {"begin": 4}})

    def test_diff_shows_only_what_the_merge_request_breaks(self):
        files = {CRD: make_crd("gears", 2), ".gitattributes": "* export-ignore\n"}
        files[".crdtrim.yaml"] = "exclude: [config/crd/test]\n"
        files["config/crd/test/a.yaml"] = make_crd("fixtures", 1)
        fork = self.host.commit("main", files)
        self.host.commit("topic", {CRD: make_crd("gears", 1)})
        self.host.commit("main", {"config/crd/cogs.yaml": make_crd("cogs", 1)})
        detached = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": fork}
        (issue,) = self.job("crdtrim-diff", "topic", 1, **detached)
        self.assertEqual(issue["location"]["path"], CRD)
        self.assertIn("field1", issue["description"])

        target = self.host.commit("main", {"config/crd/cogs.yaml": make_crd("cogs", 2)})
        merged = detached | {"CI_MERGE_REQUEST_TARGET_BRANCH_SHA": target}
        self.assertEqual(self.job("crdtrim-diff", self.host.merge("topic"), 1, **merged), [issue])

    def test_diff_of_a_folder_that_is_new_or_gone(self):
        start = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": self.host.id_of("main")}
        fork = self.host.commit("main", {CRD: make_crd("gears", 2)})
        self.assertEqual(self.job("crdtrim-diff", "main", 0, **start), [])
        self.host.commit("topic", {CRD: None})
        (issue,) = self.job("crdtrim-diff", "topic", 1, CI_MERGE_REQUEST_DIFF_BASE_SHA=fork)
        self.assertIn("gears.example.com", issue["description"])
