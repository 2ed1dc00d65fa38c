"""action.yml under a stand-in for the runner. Every path has a space in it."""

import json
import shutil
from pathlib import Path

from runner import Runner
from support import (
    ScratchTest,
    crdtrim,
    make_crd,
    run,
    source_repository,
    temporary_folder,
    write_files,
)

BIG = make_crd("widgets", 300)
SMALL = make_crd("gears", 2)


def annotations(job, severity):
    return [(properties, text) for name, properties, text in job.commands if name == severity]


class Action(ScratchTest):
    @classmethod
    def setUpClass(cls):
        folder = temporary_folder(cls.addClassCleanup)
        # The runner gets an action as an archive, without its history.
        no_git = shutil.ignore_patterns(".git")
        action = shutil.copytree(source_repository(), folder / "action", ignore=no_git)
        cls.runner = Runner(action, folder)
        write_files(folder, {"workspace/big.yaml": BIG})
        cls.first_job = cls.runner.run_job(folder / "workspace")

    def job(self, files, **inputs):
        write_files(self.folder, files)
        return self.runner.run_job(self.folder, **inputs)

    def test_the_build_is_cached_even_by_a_job_that_fails(self):
        self.assertIn("Building crdtrim", self.first_job.log)
        self.assertEqual(self.first_job.status, 1, self.first_job.log)
        job = self.job({"small.yaml": SMALL})
        self.assertEqual(job.status, 0, job.log)
        self.assertNotIn("Building crdtrim", job.log)
        self.assertIn("crdtrim", run(Path(job.path[0]) / "crdtrim", "--version").stdout)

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

    def test_bad_input_fails_the_step_and_says_why(self):
        for inputs, cause in [
            ({"command": "trim"}, "check, size, strip or fit"),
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
