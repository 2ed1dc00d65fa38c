"""The GitLab recipe, as docs/integrations.md has it, in shallow checkouts of a local repository."""

import json
from xml.etree import ElementTree

from code_host import CodeHost
from support import CRDTRIM, ROOT, ScratchTest, load_yaml, make_crd, path_with, recipe, run

CRD = "config/crd/gears.yaml"


class GitLab(ScratchTest):
    def setUp(self):
        super().setUp()
        (self.pipeline,) = load_yaml(*recipe("GitLab CI"))
        self.host = CodeHost(self.folder)

    def job(self, name, ref, status, **variables):
        """Runs the job's `script`, and gives the major issues of its artifact."""
        job = self.pipeline[self.pipeline[name]["extends"]] | self.pipeline[name]
        workspace = self.host.checkout(ref)
        env = job["variables"] | variables | path_with(CRDTRIM.parent)
        run("sh", "-ec", "\n".join(job["script"]), cwd=workspace, env=env, status=status)
        reports = job["artifacts"]["reports"]
        issues = json.loads((workspace / reports["codequality"]).read_text())
        major = [issue for issue in issues if issue["severity"] == "major"]
        failures = ElementTree.parse(workspace / reports["junit"]).findall(".//failure")
        self.assertEqual(len(failures), len(major))
        return major

    def test_it_installs_what_a_build_needs(self):
        listing = '. ci/lib/packages.sh && echo "${BUILD_PACKAGES[@]}"'
        needed = run("bash", "-c", listing, cwd=ROOT).stdout.split()
        installed = " ".join(self.pipeline[".crdtrim"]["before_script"]).split()
        self.assertLess(set(needed), set(installed))

    def test_check(self):
        self.host.commit("main", {CRD: make_crd("gears", 2)})
        self.host.commit("topic", {CRD: make_crd("gears", 300)})
        self.assertEqual(self.job("crdtrim-check", "main", 0), [])
        (issue,) = self.job("crdtrim-check", "topic", 1)
        self.assertEqual(
            (issue["check_name"], issue["location"]["path"]), ("size/apply-limit", CRD)
        )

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
