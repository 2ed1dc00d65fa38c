"""The host against real shared objects. `meson test plugins` builds them and runs this."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILT = Path(os.environ["TEST_PLUGINS"])
ORIGINAL = (HERE / "widgets.yaml").read_text()


class HostTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.file = self.folder / "widgets.yaml"
        self.file.write_text(ORIGINAL)

    def crdtrim(self, *args, plugin=None, path=""):
        flags = ["--plugin", BUILT / f"{plugin}.so"] if plugin else []
        flags += [] if "--config" in args else ["--no-config"]
        return subprocess.run(
            [os.environ["CRDTRIM"], *args, *flags],
            cwd=self.folder,
            env={**os.environ, "CRDTRIM_PLUGIN_PATH": str(path)},
            capture_output=True,
            text=True,
        )

    def example_findings(self, *args, **how):
        done = self.crdtrim("check", "--format=json", *args, self.file, **how)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [f for f in json.loads(done.stdout)["findings"] if f["rule"] == "example/notes"]

    def apply_bytes(self):
        report = json.loads(self.crdtrim("size", "--format=json", self.file).stdout)
        return report["total"]["cost"]["apply_bytes"]


class Example(HostTest):
    plugin = "example"

    def test_it_lints(self):
        (finding,) = self.example_findings(plugin=self.plugin)
        self.assertEqual(
            [finding[key] for key in ("severity", "crd", "field", "line")],
            ["warning", "widgets.example.com", "spec.colour", 22],
        )
        self.assertIn("--fix example/notes", finding["fix"])

    def test_its_option_is_set_like_any_other(self):
        (finding,) = self.example_findings("--set=example/notes.marker=FIXME", plugin=self.plugin)
        self.assertEqual(finding["field"], "spec.size")

    def test_its_edits_save_what_the_finding_says(self):
        (finding,) = self.example_findings(plugin=self.plugin)
        before = self.apply_bytes()
        done = self.crdtrim("strip", "--fix=example/notes", "-i", self.file, plugin=self.plugin)
        self.assertEqual(done.returncode, 0, done.stderr)
        text = self.file.read_text()
        self.assertNotRegex(text, "TODO: ask|been an enum|TODO document")
        for kept in ("The colour of the casing.", "a TODO list", "FIXME", "pattern:"):
            self.assertIn(kept, text)
        self.assertIn("description:\n                type: string", text)
        self.assertEqual(before - self.apply_bytes(), finding["saves"]["apply_bytes"])
        self.assertEqual(self.example_findings(plugin=self.plugin), [])

    def test_fit_takes_its_removals_first(self):
        fit = ("fit", f"--max-size={self.apply_bytes() - 10}", "--headroom=0", self.file)
        without_note = re.sub(r".*FIXME.*\n", "", ORIGINAL)
        self.assertIn("FIXME", self.crdtrim(*fit).stdout)
        done = self.crdtrim(*fit, "--set=example/notes.marker=FIXME", plugin=self.plugin)
        self.assertEqual(done.stdout, without_note)

    def test_fit_takes_its_shorter_text_before_it_removes_anything(self):
        # Without the field whose whole description is a note, the plugin only shortens.
        text = ORIGINAL.replace("TODO document this.", "What it is for.")
        self.file.write_text(text)
        fit = ("fit", f"--max-size={self.apply_bytes() - 10}", "--headroom=0", self.file)
        self.assertNotIn("The colour of the casing.", self.crdtrim(*fit).stdout)
        done = self.crdtrim(*fit, plugin=self.plugin)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(done.stdout, re.sub(r"\n *TODO: ask.*\n.*an enum.\n", "", text))

    def test_rules_explains_it(self):
        done = self.crdtrim("rules", "example/notes", plugin=self.plugin)
        for part in ("Generators copy", "marker", "TODO: rename this field."):
            self.assertIn(part, done.stdout)


class ReleasedExample(Example):
    plugin = "abi3"


class Memory(HostTest):
    def test_it_is_aligned_for_every_type(self):
        done = self.crdtrim("check", "--format=json", self.file, plugin="alignment")
        self.assertCountEqual(
            [finding["message"] for finding in json.loads(done.stdout)["findings"]],
            [f"{way}: 40 of 40" for way in ("alloc", "state", "recall")],
        )


class Guards(HostTest):
    def run_with(self, guard, *args):
        flags = [f"--set=guards/{guard}.active=1"] if guard else []
        return self.crdtrim(*args, *flags, self.file, plugin="guards")

    def assert_refused(self, guard, *args, by=None):
        before = self.file.read_text()
        done = self.run_with(guard, *args, "-i")
        self.assertEqual((done.returncode, self.file.read_text()), (1, before), done.stderr)
        self.assertIn(f"would not pass {by or 'guards/' + guard}", done.stdout + done.stderr)

    def assert_edited(self, guard, *args):
        before = self.file.read_text()
        done = self.run_with(guard, *args, "-i")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertLess(len(self.file.read_text()), len(before))

    def test_strip_and_fit_keep_the_documentation_that_a_guard_wants(self):
        fit = ("fit", f"--max-size={self.apply_bytes() - 150}", "--headroom=0")
        for command in (("strip",), fit):
            with self.subTest(command[0]):
                self.file.write_text(ORIGINAL)
                self.assert_refused("each-undocumented", *command)
                self.assert_edited(None, *command)

    def test_check_withholds_the_command(self):
        def commands(guard):
            low = ("--set=docs/bloat.min-size=1", "--set=docs/bloat.max-share=1%", "--max-size=600")
            report = json.loads(self.run_with(guard, "check", "--format=json", *low).stdout)
            return {
                finding["rule"]: sum("command" in each for each in finding.get("remedies", []))
                for finding in report["findings"]
            }

        self.assertEqual(commands(None), {"docs/bloat": 1, "size/budget": 1})
        self.assertEqual(commands("each-undocumented"), {"docs/bloat": 0, "size/budget": 0})

    def test_size_withholds_the_lever(self):
        def levers(active):
            config = self.folder / "guard.yaml"
            config.write_text(f"rules: {{guards/each-undocumented: {{active: {active}}}}}\n")
            size = ("size", "--format=json", "--config", config, self.file)
            report = json.loads(self.crdtrim(*size, plugin="guards").stdout)
            return [lever["lever"] for lever in report["levers"]]

        self.assertEqual((levers(0), levers(1)), (["docs", "loosen-all"], ["loosen-all"]))

    def test_an_old_finding_excuses_no_new_one_and_no_higher_count(self):
        for guard in ("each-undocumented", "undocumented"):
            with self.subTest(guard):
                self.file.write_text(re.sub(r".*FIXME.*\n", "", ORIGINAL))
                self.assert_refused(guard, "strip", "--only=spec.colour")
                self.assert_edited(guard, "strip", "--keep=spec")

    def test_an_edit_may_lower_the_count(self):
        self.assert_edited("documented", "strip", "--only=spec.colour")

    def test_schema_invalid_sees_past_the_problems_that_it_lists(self):
        fields = "".join(f"              a{n}: {{type: string, typo: 1}}\n" for n in range(7))
        self.file.write_text(
            ORIGINAL.replace("              colour:", f"{fields}              colour:")
        )
        fix = ("strip", "--fix=guards/remove")
        breaks = "--set=guards/remove.field=spec.size"
        self.assert_refused(None, *fix, breaks, by="schema/invalid")
        mends = ("--set=guards/remove.field=spec.a0", "--set=guards/remove.keyword=typo")
        self.assert_edited(None, *fix, *mends)


class Remedies(HostTest):
    def finding(self, *args, plugin="remedies"):
        done = self.crdtrim("check", "--format=json", *args, self.file, plugin=plugin)
        (finding,) = (f for f in json.loads(done.stdout)["findings"] if "remedies/" in f["rule"])
        return finding

    def class_of(self, *args, **how):
        finding = self.finding(*args, **how)
        (class_,) = (each["class"] for each in finding["remedies"] if "command" in each)
        self.assertEqual(finding["fix"] is not None, class_ in ("lossless", "docs"))
        return class_

    def add_another_crd(self):
        self.file.write_text(f"{ORIGINAL}---\n{ORIGINAL.replace('idget', 'adget')}")

    def test_the_class_is_that_of_the_edits_in_the_whole_file(self):
        for expected in ("docs", "behaviour"):
            self.assertEqual(self.class_of(), expected)
            self.add_another_crd()

    def test_the_class_is_that_of_the_command_and_not_of_the_adopted_edits(self):
        cases = {
            "strip --minify": "lossless",
            "strip --fix schema/no-op": "lossless",
            "strip --keep '--loosen x'": "docs",
            "strip --fix=remedies": "docs",
            "fit": "docs",
            "fit --allow=stub": "loosening",
            "strip --docs --loosen spec": "loosening",
            "strip '--collapse' spec": "behaviour",
            # What these do cannot be known.
            "strip --fix no/such": "behaviour",
            "strip --set docs/bloat.min-size=1": "behaviour",
            "select --match x": "behaviour",
        }
        for words, expected in cases.items():
            with self.subTest(words):
                self.assertEqual(self.class_of(f"--set=remedies/offer.words={words}"), expected)

    def test_words_that_are_no_plain_command_become_advice(self):
        for words in ("strip --keep *", "strip --docs; true", "strip --nope", "strip other.yaml"):
            with self.subTest(words):
                remedy = self.finding(f"--set=remedies/offer.words={words}")["remedies"][-1]
                self.assertEqual(remedy["advice"], f"run `crdtrim {words} -i FILE`")
                self.assertEqual(remedy["gives_up"], "what crdtrim cannot foresee")

    def test_a_rule_is_held_to_its_promise(self):
        self.add_another_crd()
        before = self.file.read_text()
        done = self.crdtrim("strip", "--fix=promises/docs", "-i", self.file, plugin="remedies")
        self.assertEqual((done.returncode, self.file.read_text()), (2, before))
        self.assertIn("loses more than its flags allow", done.stderr)


class Loading(HostTest):
    def assert_refused(self, plugin, cause):
        done = self.crdtrim("check", self.file, plugin=plugin)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn(f"{plugin}.so", done.stderr)
        self.assertRegex(done.stderr.replace(f"{plugin}.so", ""), cause)

    def test_the_faulty_plugin_loads_without_its_faults(self):
        self.assertIn("faulty/second", self.crdtrim("rules", plugin="faultless").stdout)

    def test_a_call_of_a_removed_function_stops_the_run(self):
        done = self.crdtrim("check", self.file, plugin="faultless")
        self.assertEqual(done.returncode, 2)
        self.assertIn("faulty/first calls a host function that", done.stderr)

    def test_too_new(self):
        self.assert_refused("too-new", "too new")

    def test_no_entry_point(self):
        self.assert_refused("no-entry", "crdtrim_plugin")

    def test_an_id_twice_in_one_plugin(self):
        self.assert_refused("repeats-own-id", "faulty/first")

    def test_the_id_of_a_built_in_rule(self):
        self.assert_refused("repeats-built-in-id", "size/apply-limit")

    def test_no_such_file(self):
        self.assert_refused("absent", "No such file")

    def test_a_plugin_among_the_inputs_loads_only_when_asked_for(self):
        shutil.copy(BUILT / "example.so", self.folder)
        self.assertEqual(self.example_findings(self.folder), [])
        self.assertEqual(len(self.example_findings(path=self.folder)), 1)
        self.assertEqual(len(self.example_findings("--plugin=example.so")), 1)


class Classes(HostTest):
    def fix(self, rule):
        return self.crdtrim("strip", f"--fix=classes/{rule}", "-i", self.file, plugin="classes")

    def test_an_edit_beyond_its_class_is_refused(self):
        as_docs = [f"{edit}-as-docs" for edit in ("remove", "set-text", "replace", "field")]
        for rule in ["docs-as-lossless", "fields-as-loosening", *as_docs]:
            with self.subTest(rule):
                self.file.write_text(ORIGINAL)
                done = self.fix(rule)
                self.assertEqual(self.file.read_text(), ORIGINAL)
                self.assertEqual(done.returncode, 1, done.stderr)
                self.assertIn(f"classes/{rule}", done.stdout + done.stderr)

    def test_the_same_edit_is_made_in_its_true_class(self):
        self.assertEqual(self.fix("honest").returncode, 0)
        self.assertEqual(self.file.read_text(), re.sub(r" *pattern:.*\n", "", ORIGINAL))

    def test_a_plugin_may_loosen(self):
        for rule in ("looser", "loosen"):
            with self.subTest(rule):
                self.file.write_text(ORIGINAL)
                done = self.fix(rule)
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
                self.assertIn("strip/loosened", done.stdout)
                self.assertNotIn("pattern:", self.file.read_text())
                done = self.crdtrim("verify", HERE / "widgets.yaml", self.file)
                self.assertEqual(
                    set(re.findall(r"verify/[a-z-]+", done.stdout)), {"verify/loosened"}
                )

    def test_fit_changes_no_behaviour_whatever_a_plugin_proposes(self):
        limit = self.apply_bytes() - 10
        done = self.crdtrim("fit", f"--max-size={limit}", "-i", self.file, plugin="classes")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertNotEqual(self.file.read_text(), ORIGINAL)
        self.assertLessEqual(self.apply_bytes(), limit)
        done = self.crdtrim("verify", HERE / "widgets.yaml", self.file)
        self.assertEqual(done.returncode, 0, done.stdout)


class Packs(unittest.TestCase):
    def symbols(self, pack, which):
        on_mac = sys.platform == "darwin"
        command = ["nm", "-g" if on_mac else "--dynamic", "--portability", which, pack]
        listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        # Mach-O puts an underscore before every C name.
        names = [line.split()[0].removeprefix("_" * on_mac) for line in listing.splitlines()]
        # The linker and the sanitizers add names that start with an underscore.
        return [name for name in names if not name.startswith("_")]

    def test_each_exports_one_symbol_and_imports_none_of_the_hosts(self):
        for pack in os.environ["PACKS"].split(":"):
            with self.subTest(pack):
                self.assertEqual(self.symbols(pack, "--defined-only"), ["crdtrim_plugin"])
                imported = self.symbols(pack, "--undefined-only")
                self.assertEqual([name for name in imported if name.startswith("ct_")], [])


if __name__ == "__main__":
    unittest.main()
