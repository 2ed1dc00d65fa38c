"""action.yml under a stand-in for the runner. Every path has a space in it."""

import atexit
import functools
import json
import shutil
import tarfile
from pathlib import Path

from code_host import CodeHost
from releases import Release
from runner import Runner, unpack_action
from support import ScratchTest, crdtrim, git, make_crd, make_object, temporary_folder, write_files

BIG = make_crd("widgets", 300)
SMALL = make_crd("gears", 2)
SMALLER = make_crd("gears", 1)
CHART = "apiVersion: v2\nname: test\nversion: 0.1.0\n"


def annotations(job, severity):
    return [(properties, text) for name, properties, text in job.commands if name == severity]


@functools.cache
def shared_runner():
    folder = temporary_folder(atexit.register)
    action = unpack_action(folder)
    return Runner(action, folder, Release(atexit.register, action).server_url)


class Action(ScratchTest):
    def job(self, files, **inputs):
        write_files(self.folder, files)
        return shared_runner().run_job(self.folder, **inputs)

    def test_a_finding_is_an_annotation_a_summary_a_sarif_result_and_an_output(self):
        files = {"my crds/big, one.yaml": BIG, "-other.yaml": SMALL, "not named.yaml": BIG}
        job = self.job(files, paths="my crds\r\n\n  -other.yaml\n", sarif_file="out put/a.sarif")
        self.assertEqual(job.status, 1, job.log)

        ((properties, text),) = annotations(job, "error")
        self.assertEqual(properties["file"], "my crds/big, one.yaml")
        self.assertIn("widgets.example.com", text)
        self.assertIn("size/apply-limit", job.summary)

        sarif = json.loads((self.folder / job.outputs["sarif-file"]).read_text())
        (result,) = (each for each in sarif["runs"][0]["results"] if each["level"] == "error")
        location = result["locations"][0]["physicalLocation"]["artifactLocation"]
        self.assertRegex(location["uri"], r"^my%20crds/big(,|%2C)%20one\.yaml$")

        total = json.loads(Path(job.outputs["report-file"]).read_text())["total"]["cost"]
        expected = {
            "exit-code": "1",
            "errors": "1",
            "crds": "2",
            "saved-bytes": "0",
            "apply-bytes": str(total["apply_bytes"]),
            "heap-bytes": str(total["heap_bytes"]),
        }
        self.assertEqual({name: job.outputs[name] for name in expected}, expected)
        self.assertNotIn("", job.outputs.values())

    def test_limits_fail_on_and_args(self):
        self.assertEqual(self.job({"big.yaml": BIG}, limits="etcd").status, 0)
        job = self.job({}, fail_on="never")
        self.assertEqual((job.status, job.outputs["errors"]), (0, "1"))
        self.assertEqual(self.job({}, args="--disable\nsize/apply-limit").status, 0)

    def test_the_configuration_speaks_where_an_input_is_not_given(self):
        files = {"crds/big.yaml": BIG, "other/small.yaml": SMALL}
        files[".crdtrim.yaml"] = "paths: [crds]\nfail-on: never\nbaseline: base.yaml\n"
        job = self.job(files)
        self.assertEqual((job.status, job.outputs["crds"], job.outputs["errors"]), (0, "1", "1"))
        self.assertEqual(self.job({}, fail_on="error").status, 1)
        self.assertEqual(self.job({}, paths=".").outputs["crds"], "2")
        crdtrim("check", "--write-baseline", "base.yaml", cwd=self.folder)
        self.assertEqual(self.job({}).outputs["errors"], "0")

    def test_annotations_are_the_worst_that_github_will_show(self):
        files = {f"{n:02}.yaml": make_crd(f"things{n}s", 280 + n) for n in range(14)}
        job = self.job(files)
        self.assertEqual(job.outputs["errors"], "14")
        named = [properties.get("file") for properties, _ in annotations(job, "error")]
        self.assertLessEqual(len(named), 10)
        self.assertEqual(named[:9], sorted(files, reverse=True)[:9])

    def test_a_baseline_accepts_the_past_and_the_summary_shows_growth(self):
        write_files(self.folder, {"crds/big.yaml": BIG, "crds/small.yaml": SMALL})
        crdtrim("check", "--write-baseline", "base line.yaml", "crds", cwd=self.folder, status=None)
        inputs = {"paths": "crds", "baseline": "base line.yaml"}
        before = self.job({}, **inputs)
        self.assertEqual((before.status, annotations(before, "error")), (0, []))

        after = self.job({"crds/small.yaml": make_crd("gears", 40)}, **inputs)
        self.assertIn("size/growth", after.log)
        self.assertRegex(after.summary, r"(?is)baseline.*gears\.example\.com")

    def test_fit_writes_only_when_told_to(self):
        dry = self.job({"big.yaml": BIG}, command="fit")
        self.assertEqual((dry.status, (self.folder / "big.yaml").read_text()), (1, BIG))

        job = self.job({}, command="fit", write="true")
        self.assertEqual((job.status, job.outputs["saved-bytes"]), (0, dry.outputs["saved-bytes"]))
        checked = self.job({})
        self.assertEqual(checked.status, 0)
        saved = int(job.outputs["apply-bytes"]) - int(checked.outputs["apply-bytes"])
        self.assertEqual(job.outputs["saved-bytes"], str(saved))

    def test_size(self):
        job = self.job({"big.yaml": BIG}, command="size")
        self.assertEqual(job.status, 0, job.log)
        self.assertIn("widgets.example.com", job.summary)

    def test_validate(self):
        objects = [make_object("gears", "a"), make_object("gears", "b"), make_object("nuts", "c")]
        objects[2] = objects[2].replace("example.com", "other.org")
        files = {"my crds/gears.yaml": SMALL, "-cogs.yaml": make_crd("cogs", 1)}
        files |= {"deploy/good.yaml": "---\n".join(objects)}
        files |= {"deploy/my cog.yaml": make_object("cogs", "d", field0=1, feild0="a")}
        job = self.job(files, command="validate", paths="deploy", crds="my crds\r\n -cogs.yaml\n")
        self.assertEqual(job.status, 1, job.log)
        places = [
            (each["file"], each["line"], each["col"]) for each, _ in annotations(job, "error")
        ]
        self.assertEqual(
            places, [("deploy/my cog.yaml", "4", "9"), ("deploy/my cog.yaml", "5", "1")]
        )
        self.assertIn("did you mean <code>field0</code>", job.summary)
        expected = {
            "errors": "2",
            "valid": "2",
            "invalid": "1",
            "unchecked": "0",
            "without-crd": "1",
        }
        self.assertEqual({name: job.outputs[name] for name in expected}, expected)

        self.assertEqual(self.job({}, command="validate").outputs["errors"], "2")
        crdtrim("validate", "--write-baseline", "base.yaml", cwd=self.folder)
        self.assertEqual(self.job({}, command="validate", baseline="base.yaml").status, 0)

    def test_validate_reads_its_own_section_and_fails_if_it_judges_nothing(self):
        files = {"crds/gears.yaml": SMALL, "deploy/a.yaml": make_object("gears", "a")}
        files["test/a.yaml"] = make_object("gears", "a", field0=1)
        files[".crdtrim.yaml"] = "paths: [crds]\nvalidate: {crds: [crds], paths: [deploy]}\n"
        job = self.job(files, command="validate")
        self.assertEqual((job.status, job.outputs["valid"]), (0, "1"))
        job = self.job({}, command="validate", paths="crds", fail_on="never")
        self.assertEqual(job.status, 1)
        self.assertIn("no object was judged", job.summary)

    def test_vendor_checks_or_writes_the_configured_folders(self):
        files = {
            "upstream/gears.yaml": SMALL,
            ".crdtrim.yaml": "vendor: [{from: upstream, to: crds}]\n",
        }
        job = self.job(files, command="vendor")
        self.assertEqual((job.status, (self.folder / "crds").exists()), (1, False))
        self.assertIn("would add", job.summary)
        self.assertEqual(self.job({}, command="vendor", write="true").status, 0)
        self.assertEqual(self.job({}, command="vendor").status, 0)

    def test_an_objects_text_stays_text(self):
        text = "\n::warning::forged ##[group]x|<script>\r::notice::forged"
        files = {"crd.yaml": SMALL, "a.yaml": make_object("gears", text, **{json.dumps(text): 1})}
        job = self.job(files, command="validate")
        self.assertEqual([name for name, _, _ in job.commands], ["error", "error"])
        self.assertIn("forged", job.summary)
        self.assertNotRegex(job.summary, r"(?m)^::|<script|x\|")

    def test_bad_input_fails_the_step_and_says_why(self):
        for inputs, cause in [
            ({"command": "trim"}, "check, size, strip, fit or vendor"),
            ({"limits": "etdc"}, "etdc"),
            ({"paths": "$(touch ran) *"}, "$(touch ran) *"),
        ]:
            with self.subTest(inputs):
                job = self.job({"small.yaml": SMALL}, **inputs)
                self.assertEqual(job.status, 2)
                self.assertIn(cause, job.log)
        self.assertFalse((self.folder / "ran").exists())

    def test_names_stay_text(self):
        name = "a\n::warning::forged ##[group]x|<script>alert(1)</script>\r::notice::forged"
        files = {
            "crd.yaml": BIG.replace("widgets.example.com", json.dumps(name)),
            "x\n::debug::forged ##[debug].yaml": "kind: CustomResourceDefinition\n\t: [\n",
        }
        job = self.job(files)
        self.assertEqual(job.status, 2)
        self.assertLessEqual({each for each, _, _ in job.commands}, {"error", "warning", "notice"})
        self.assertFalse([text for _, _, text in job.commands if text.startswith("forged")])
        self.assertTrue([text for _, text in annotations(job, "error") if "forged" in text])
        self.assertNotRegex(job.summary, r"(?m)^::|(?<!\\)<script|x\|")
        report = json.loads(Path(job.outputs["report-file"]).read_text())
        self.assertEqual(report["crds"][0]["name"], name)
        sarif = json.loads(Path(job.outputs["sarif-file"]).read_text())
        self.assertTrue(sarif["runs"][0]["results"])


class ActionDiff(ScratchTest):
    def setUp(self):
        super().setUp()
        self.runner = shared_runner()
        self.host = CodeHost(self.folder)

    def review(self, workspace, status, event="pull_request", **inputs):
        variables = {"GITHUB_EVENT_NAME": event, "GITHUB_BASE_REF": "main" * ("pull" in event)}
        job = self.runner.run_job(workspace, variables, command="diff", **inputs)
        self.assertEqual((job.status, job.outputs["exit-code"]), (status, str(status)), job.log)
        return job

    def propose(self, before, change):
        """Gives the checkout of a pull request."""
        self.host.commit("main", before)
        self.host.commit("topic", change)
        return self.host.checkout(self.host.merge("topic"))

    def broken(self, job):
        changes = json.loads(Path(job.outputs["report-file"]).read_text())["changes"]
        breaking = [
            (c["crd"].split(".")[0], c["file"]) for c in changes if c["class"] == "breaking"
        ]
        self.assertEqual(job.outputs["breaking"], str(len(breaking)))
        return sorted(breaking)

    def test_a_break_is_an_annotation_a_summary_and_an_output(self):
        pattern = make_crd("cogs", 1) + "            pattern: ^a\n"
        workspace = self.propose(
            {"my crds/a.yaml": SMALL, "my crds/b.yaml": pattern},
            {"my crds/a.yaml": SMALLER, "my crds/b.yaml": pattern.replace("^a", "^b")},
        )
        refs = git(workspace, "show-ref", "--head").stdout
        job = self.review(workspace, 1, paths="my crds")
        ((properties, text),) = annotations(job, "error")
        self.assertEqual(properties["file"], "my crds/a.yaml")
        self.assertIn("field1", text)
        self.assertEqual(annotations(job, "warning")[0][0]["file"], "my crds/b.yaml")
        self.assertRegex(job.summary, rf"(?s)crdtrim diff.*field1.*{self.host.id_of('main')}")
        self.assertEqual((job.outputs["breaking"], job.outputs["risky"]), ("1", "1"))
        self.assertNotIn("", job.outputs.values())
        self.assertEqual(git(workspace, "status", "--porcelain", "--ignored").stdout, "")
        self.assertEqual(git(workspace, "show-ref", "--head").stdout, refs)

    def test_only_what_the_pull_request_changes_counts(self):
        self.host.commit("main", {"a.yaml": SMALLER})
        self.host.commit("topic", {"b.yaml": make_crd("cogs", 1)})
        self.host.commit("main", {"a.yaml": SMALL}, times=60)
        fork, merged_with = self.host.id_of("main~60"), self.host.id_of("main")
        merge = self.host.merge("topic")
        self.host.commit("main", {"a.yaml": make_crd("gears", 3)})
        for ref, base in [(merge, merged_with), ("topic", fork)]:
            with self.subTest(ref):
                job = self.review(self.host.checkout(ref), 0)
                self.assertIn(base, job.summary)

    def test_the_latest_common_ancestor_is_found_behind_an_earlier_one(self):
        self.host.commit("main", {"a.yaml": SMALL})
        self.host.commit("side", {})
        self.host.commit("main", {"a.yaml": SMALLER})
        self.host.commit("topic", {})
        self.host.commit("main", {}, times=60)
        self.host.commit("main", {}, merging="side")
        job = self.review(self.host.checkout("topic"), 0)
        self.assertIn(self.host.id_of("topic~1"), job.summary)

    def test_several_paths_that_are_new_deleted_hidden_linked_or_charts(self):
        def template(crd):
            return "{{- if .Values.on }}\n" + crd + "{{- end }}\n"

        before = {
            ".gitattributes": "* export-ignore\n",
            "gone dir/a.yaml": make_crd("losts", 1),
            "gone dir/b.yaml": make_crd("moves", 1),
            ".hidden/a.yaml": make_crd("hiddens", 2),
            "-one.yaml": make_crd("ones", 2),
            "chart/Chart.yaml": CHART,
            "chart/templates/a.yaml": template(SMALL),
            "chart/crds": Path("../linked"),
            "linked/a.yaml": make_crd("links", 2),
            "not named.yaml": make_crd("others", 2),
        }
        change = {
            "gone dir/a.yaml": None,
            "gone dir/b.yaml": None,
            "new/b.yaml": make_crd("moves", 1),
            ".hidden/a.yaml": make_crd("hiddens", 1),
            "-one.yaml": make_crd("ones", 1),
            "chart/templates/a.yaml": template(SMALLER),
            "linked/a.yaml": make_crd("links", 1),
            "not named.yaml": None,
        }
        workspace = self.propose(before, change)
        paths = "gone dir\n./new/\n.hidden\n-one.yaml\nchart\nchart/templates"
        job = self.review(workspace, 1, paths=paths)
        expected = [
            ("gears", "chart/templates/a.yaml"),
            ("hiddens", ".hidden/a.yaml"),
            ("links", "linked/a.yaml"),
            ("losts", "gone dir/a.yaml"),
            ("ones", "-one.yaml"),
        ]
        self.assertEqual(self.broken(job), expected)
        self.assertIn("gone dir/a.yaml", [each["file"] for each, _ in annotations(job, "error")])
        sarif = Path(job.outputs["sarif-file"]).read_text()
        self.assertIn('"gone%20dir/a.yaml"', sarif)
        self.assertNotIn("crdtrim-report", job.summary + job.log + sarif)
        self.review(workspace, 0, paths="new")
        self.assertEqual(self.review(workspace, 1, paths="gone dir").outputs["breaking"], "2")

    def test_a_packed_chart(self):
        def packed(crd):
            write_files(self.folder, {"test/Chart.yaml": CHART, "test/crds/a.yaml": crd})
            with tarfile.open(self.folder / "test.tgz", "w:gz") as archive:
                archive.add(self.folder / "test", "test")
            return {"test.tgz": (self.folder / "test.tgz").read_bytes(), "a.yaml": ""}

        workspace = self.propose(packed(SMALL), packed(SMALLER))
        job = self.review(workspace, 1, paths="test.tgz")
        self.assertEqual(self.broken(job), [("gears", "test.tgz/test/crds/a.yaml")])
        self.assertIn("only path", self.review(workspace, 2, paths="test.tgz\na.yaml").log)

    def test_the_configuration_holds_for_both_sides(self):
        configuration = "paths: [{0}]\nexclude: [crds/test, old]\n".format
        before = {
            ".crdtrim.yaml": configuration("crds"),
            "crds/a.yaml": SMALL,
            "crds/test/a.yaml": make_crd("tests", 1),
            "fixture.yaml": make_crd("fixtures", 1),
        }
        change = {name: None for name in before}
        change |= {".crdtrim.yaml": configuration("moved"), "moved/a.yaml": SMALLER}
        workspace = self.propose(before, change)
        self.assertEqual(self.broken(self.review(workspace, 1)), [("gears", "moved/a.yaml")])
        self.assertEqual(len(self.broken(self.review(workspace, 1, args="--no-config"))), 3)
        write_files(workspace, {"lax.yaml": "ignore: [{rule: diff, reason: known}]\n"})
        self.assertEqual(
            self.review(workspace, 0, args="--config=lax.yaml").outputs["breaking"], "0"
        )

    def test_ruby_reads_the_configuration_where_there_is_no_pyyaml(self):
        before = {".crdtrim.yaml": "paths: [café]\n", "café/a.yaml": SMALL, "b.yaml": BIG}
        workspace = self.propose(before, {"café/a.yaml": SMALLER, "b.yaml": None})
        # The ci/ of the action is first on Python's path, so this hides the real module.
        self.addCleanup((self.runner.action / "ci/yaml.py").unlink)
        write_files(self.runner.action, {"ci/yaml.py": "raise ImportError\n"})
        self.assertEqual(self.broken(self.review(workspace, 1)), [("gears", "café/a.yaml")])

    def test_used_by_comes_through_args(self):
        use = "apiVersion: example.com/v1\nkind: Gear\nmetadata: {{name: a}}\n{0}: x\n".format
        before = {"crds/a.yaml": SMALL, "safe/a.yaml": use("field0"), "hit/a.yaml": use("field1")}
        workspace = self.propose(before, {"crds/a.yaml": SMALLER})
        self.review(workspace, 0, paths="crds", args="--used-by=safe")
        job = self.review(workspace, 1, paths="crds", args="--used-by\nhit")
        self.assertIn("hit/a.yaml", job.summary)

    def test_each_way_to_name_a_base(self):
        first = self.host.commit("main", {"a.yaml": SMALL})
        self.host.git("tag", "--annotate", "--message=First", "v1")
        self.host.git("branch", "release/1")
        self.host.commit("main", {"a.yaml": SMALLER})
        for base in ("v1", "release/1", "origin/release/1", first, first[:10], "HEAD~1"):
            with self.subTest(base):
                job = self.review(self.host.checkout("main"), 1, "push", base=base)
                self.assertIn(first, job.summary)

    def test_a_full_clone_needs_no_remote_and_may_lie_in_a_folder(self):
        self.host.commit("main", {"crds/a.yaml": SMALL})
        self.host.commit("topic", {"crds/a.yaml": SMALLER})
        workspace = self.folder / "outer"
        git(self.folder, "clone", "--branch=topic", self.host.repository, workspace / "source")
        shutil.rmtree(self.host.repository)
        job = self.review(workspace, 1, paths="source/crds")
        self.assertEqual(self.broken(job), [("gears", "source/crds/a.yaml")])

    def test_a_submodule_with_crds_does_not_move_unseen(self):
        for branch, pin in ("main", "1"), ("topic", "2"):
            self.host.commit(branch, {"a.yaml": SMALL})
            (self.host.repository / "vendor").mkdir(exist_ok=True)
            self.host.git("update-index", "--add", "--cacheinfo", f"160000,{pin * 40},vendor")
            self.host.commit(branch, {})
        workspace = self.host.checkout("topic")
        self.review(workspace, 0)
        write_files(workspace, {"vendor/b.yaml": make_crd("others", 1)})
        self.assertIn("submodule `vendor` holds CRDs", self.review(workspace, 2).log)
        self.review(workspace, 0, paths="a.yaml")

    def test_what_cannot_be_compared_fails_the_step_and_says_why(self):
        self.host.commit("main", {"a.yaml": SMALL})
        (self.host.repository / "vendor").mkdir()
        self.host.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
        self.host.commit("main", {})
        workspace = self.host.checkout("main")
        refs = git(workspace, "show-ref", "--head").stdout
        odd = ("typo", "--upload-pack=touch ran", "$(touch ran)", "main:made", "x\n::notice::x")
        for inputs, cause in [
            *(({"base": base}, "is no branch, tag or commit") for base in odd),
            ({"event": "push"}, "needs a `base`"),
            ({"event": "pull_request_target"}, "not the pull request"),
            ({"paths": "typo"}, "neither in the workspace nor in the base"),
            ({"paths": ".."}, "outside the workspace"),
            ({"paths": "vendor"}, "another repository"),
        ]:
            with self.subTest(inputs):
                job = self.review(workspace, 2, **inputs)
                self.assertIn(cause, job.log)
                self.assertEqual((job.commands, job.summary), ([], ""))
        self.assertFalse(list(self.folder.rglob("ran")))
        self.assertEqual(git(workspace, "show-ref", "--head").stdout, refs)
        self.assertIn("needs a git checkout", self.review(self.folder, 2).log)
