"""The keys of .crdtrim.yaml that stand for flags, and those that treat some files apart."""

import json
import re
import shutil

from program import WIDGET
from test_printed_commands import BLOAT, CHART, Commands, lamps

NO_OP = b"".join(b"          n%d: {type: string, nullable: false}\n" % i for i in range(400))
OWN_FLAGS = ("in-place", "output", "diff", "check", "plugin", "render", "values", "config")


def named(content, plural):
    return content.replace(b"lamps", plural).replace(b"Lamp", plural.title())


class Configured(Commands):
    def configure(self, text):
        self.write(".crdtrim.yaml", text.encode())

    def files_with(self, rule, *args):
        return {each["file"]: each["severity"] for each in self.findings(rule, *args)}

    def mistake(self, text, *args):
        self.configure(text)
        return self.crdtrim(*args or ["check"], status=2)[1].strip()

    def enter(self, name):
        self.folder /= name
        self.folder.mkdir(exist_ok=True)

    def assert_like_flags(self, args, flags):
        self.assertEqual(self.crdtrim(*args)[0], self.crdtrim("--no-config", *flags)[0])


class Paths(Configured):
    def test_they_serve_a_command_that_has_none_from_any_folder(self):
        inside, outside = self.write("a b/l.yaml", lamps(300)), self.write("c/l.yaml", lamps(300))
        self.write(".gitignore", b"a b\n")
        self.configure("paths: [a b]")
        self.enter("c")
        self.assertEqual(len(self.report("size")["crds"]), 1)
        self.crdtrim("check", status=1)
        self.crdtrim("fit", "-i")
        self.crdtrim("check")
        self.assertLess(len(inside.read_bytes()), len(lamps(300)))
        self.assertEqual(outside.read_bytes(), lamps(300))
        self.crdtrim("check", "l.yaml", status=1)

    def test_they_are_relative_to_a_named_configuration(self):
        self.write("ci/crds/l.yaml", lamps(300))
        self.write("ci/c.yaml", b"paths: crds")
        self.mend("size/apply-limit", "--config", "ci/c.yaml")

    def test_the_default_path_is_the_last_resort(self):
        self.write("big/l.yaml", lamps(300))
        self.write("small/w.yaml", WIDGET)
        self.crdtrim("fit", "--check", "--default-path=.", status=1)
        self.crdtrim("fit", "--check", "--default-path=.", "small")
        self.configure("paths: small")
        self.crdtrim("fit", "--check", "--default-path=.")

    def test_a_dash_is_a_file(self):
        self.write("-", lamps(300))
        self.configure("paths: ['-']")
        self.crdtrim("check", status=1)

    def test_a_missing_one_is_a_mistake_only_where_it_is_needed(self):
        self.assertEqual(
            self.mistake("paths:\n- crds"), ".crdtrim.yaml:2:3: error: `crds` does not exist"
        )
        self.crdtrim("check", "-", given=WIDGET)
        self.crdtrim("rules")


class Verdict(Configured):
    def test_fail_on(self):
        self.write("l.yaml", lamps(235))
        self.crdtrim("check")
        self.configure("fail-on: warning\nkeep: [no.such.field]")
        self.crdtrim("check", status=1)
        self.crdtrim("check", "--fail-on=error")
        self.crdtrim("strip", "l.yaml")
        self.crdtrim("strip", "--fail-on=warning", "l.yaml", status=1)

    def test_a_baseline_accepts_a_chart_from_any_folder(self):
        self.write("chart/Chart.yaml", CHART)
        self.write("chart/crds/l.yaml", lamps(1400))
        self.configure("paths: chart\nbaseline: base.yaml")
        self.crdtrim("check", "--write-baseline", "base.yaml")
        self.enter("other")
        self.crdtrim("check")

    def test_baseline(self):
        self.write("crds/l.yaml", lamps(300))
        self.configure("paths: [crds]\nbaseline: base.yaml")
        self.crdtrim("check", status=1)
        self.crdtrim("check", "--baseline", "base.yaml", status=2)
        self.write("base.yaml", b"not a baseline")
        self.crdtrim("check", status=2)
        self.crdtrim("check", "--write-baseline", "base.yaml")
        self.enter("crds")
        self.crdtrim("check")
        self.write("../none.yaml", b"baseline: 1")
        self.crdtrim("check", "--baseline", "../none.yaml", status=1)


class Sections(Configured):
    def setUp(self):
        super().setUp()
        self.write("w.yaml", WIDGET)
        self.write("l.yaml", lamps(300) + NO_OP)

    def test_keys_flags_and_both(self):
        cases = [
            ("keep-depth: 1", "", "--keep-depth 1"),
            ("keep-depth: 1", "--keep-depth 0", "--keep-depth 0"),
            ("keep-depth: 1", "--max-length 8", "--keep-depth 1 --max-length 8"),
            ("keep-depth: 1, minify: true", "--docs", ""),
            ("only: [f1, f2]", "", "--only f1 --only f2"),
            ("only: [f1, f2]", "--only f3", "--only f3"),
            ("keep: f1", "--keep f2", "--keep f1 --keep f2"),
            ("keep-matching: [^xa], keep-depth: 1", "--docs", "--keep-matching ^xa"),
            ("keep-depth: 0, stub-unserved: true", "--minify", "--minify"),
            ("stub-unserved: true, minify: false", "", "--stub-unserved"),
            ("fix: [schema/no-op], docs: false", "", "--fix schema/no-op"),
        ]
        for keys, flags, same in cases:
            with self.subTest(keys=keys, flags=flags):
                self.configure(f"paths: [l.yaml, w.yaml]\nstrip: {{{keys}}}\nfit: {{keep: f9}}")
                self.assert_like_flags(
                    ["strip", *flags.split()], ["strip", *same.split(), "l.yaml", "w.yaml"]
                )

    def test_fit(self):
        cases = [
            ("headroom: 10%", "", "--headroom 10%"),
            ("headroom: 10%", "--headroom 4Ki", "--headroom 4Ki"),
            ("limits: [etcd, helm]", "", "--limits etcd"),
            ("limits: [apply]", "--limits etcd", "--limits etcd"),
            ("max-size: 100Ki", "", "--max-size 100Ki"),
            ("max-size: 100Ki", "--max-size 200Ki", "--max-size 200Ki"),
        ]
        for keys, flags, same in cases:
            with self.subTest(keys=keys, flags=flags):
                self.configure(f"paths: l.yaml\nfit: {{{keys}}}\nstrip: {{keep: .}}")
                self.assert_like_flags(["fit", *flags.split()], ["fit", *same.split(), "l.yaml"])

    def test_evidence_is_relative_to_the_file_and_holds_beside_a_flag(self):
        self.write("use/w.yaml", b"apiVersion: example.com/v1alpha1\nkind: Widget\n")
        self.configure("paths: w.yaml\nstrip: {used-by: use}")
        self.enter("use")
        self.crdtrim("strip", "--no-config", "--drop-version=v1alpha1", "../w.yaml")
        self.crdtrim("strip", "--drop-version=v1alpha1", status=1)
        (lever,) = (each for each in self.report("size")["levers"] if "storage" in each["lever"])
        self.assertIn("may refuse", lever["command"])

    def test_no_key_writes_loads_or_runs(self):
        for command in ("strip", "fit"):
            for key in OWN_FLAGS:
                with self.subTest(command=command, key=key):
                    self.assertEqual(
                        self.mistake(f"{command}:\n  {key}: true"),
                        f".crdtrim.yaml:2:3: error: `{key}` cannot be set under `{command}`; "
                        f"pass --{key} instead",
                    )

    def test_a_mistake_has_its_place_and_cause_under_any_command(self):
        cases = {
            "strip: {keep-dept: 2}": "1:9: .*did you mean `keep-depth`",
            "fit: {keep-depth: 2}": "1:7: .*`fit` has no key `keep-depth`",
            "strip: {keep-depth: x}": "1:21: .*`keep-depth` takes a whole number",
            "strip: {keep-depth: [1, 2]}": "1:9: .*takes one value",
            "strip: {collapse: []}": "1:9: .*needs a value",
            "strip: {minify: maybe}": "1:9: .*`true` or `false`",
            "strip: {docs: false}": "1:9: .*is false, but",
            "strip: {fix: docs/blot}": "1:14: .*did you mean `docs/bloat`",
            "strip: [a]": "1:9: .*expected keys and values",
            "fit:\n  keep-matching:\n  - a\n  - (": "4:5: .*the pattern",
            "fit: {headroom: lots}": "1:17: .*`headroom` takes a percentage",
            "fit: {max-size: big}": "1:17: .*`max-size` takes a size",
            "fit: {limits: [etdc]}": "1:16: .*did you mean `etcd`",
            "fit: {disable: dosc}": "1:16: .*unknown rule",
            "fail-on: warn": "1:10: .*`fail-on` takes error",
            "baseline: [a, b]": "1:1: .*takes one value",
            "overrides: [{limits: etcd}]": "1:14: .*needs `files`",
            "overrides: [{file: a}]": "1:14: .*did you mean `files`",
            "overrides: [{files: a, rules: {docs/bloat: {x: 1}}}]": "1:45: .*has no option `x`",
            "ignore: [{file: [], rule: docs}]": "1:11: .*needs a glob",
        }
        for text, expected in cases.items():
            with self.subTest(text):
                self.assertRegex(self.mistake(text, "rules"), rf"^\.crdtrim\.yaml:{expected}")


class PrintedCommands(Configured):
    def assert_saves_what_it_says(self, rule, *args):
        before = self.apply_bytes("l.yaml")
        finding = self.mend(rule, *args, "l.yaml")
        self.assertEqual(before - self.apply_bytes("l.yaml"), finding["saves"]["apply_bytes"])
        return finding["fix"]

    def test_the_configured_removal_neither_joins_nor_narrows(self):
        for keys in ("keep-depth: 2", "collapse: f1, docs: true", "keep-matching: ^xa, only: f3"):
            self.configure(f"strip: {{{keys}}}\nfit: {{keep: f4}}")
            for rule in ("docs/bloat", "schema/no-op"):
                with self.subTest(keys=keys, rule=rule):
                    self.write("l.yaml", lamps(300) + NO_OP)
                    self.assert_saves_what_it_says(rule, "--enable", rule)

    def test_levers(self):
        self.configure("strip: {keep-depth: 2, minify: true, keep: spec}")
        wordy = WIDGET.replace(b"An old widget.", b"An old widget." * 9)
        self.write("w.yaml", wordy)
        before = self.apply_bytes()
        levers = self.report("size")["levers"]
        self.assertEqual(len(levers), 5)
        for lever in levers:
            self.run_printed(lever["command"])
            self.assertEqual(before - self.apply_bytes(), lever["saves"]["apply_bytes"], lever)
            self.write("w.yaml", wordy)

    def test_fit_is_priced_as_configured(self):
        repeat = b"          r%d: {description: A text that is there twice., type: string}\n"
        cases = {
            "fit: {headroom: 20%}": "",
            "fit: {headroom: 40Ki}": "",
            "fit: {max-size: 100Ki}": "",
            "fit: {keep-matching: twice}": "",
            "fit: {disable: docs}": "",
            "fit: {keep: r7}\nstrip: {keep: .}": "",
            "limits: [apply]\nfit: {limits: etcd}": "--limits apply,etcd ",
            "overrides: [{files: l.yaml, rules: {size/budget: {max-size: 99000}}}]": (
                "--max-size 99000 "
            ),
        }
        for text, flags in cases.items():
            with self.subTest(text):
                self.configure(text)
                self.write("l.yaml", lamps(300) + b"".join(repeat % i for i in range(50)))
                command = self.assert_saves_what_it_says("size/apply-limit")
                self.assertEqual(command, f"crdtrim fit {flags}-i l.yaml")
                self.crdtrim("fit", "--check", "l.yaml")

    def test_the_larger_headroom_mends_a_warning(self):
        for headroom, flags in (("5%", "--headroom 10% "), ("20%", "")):
            self.configure(f"fit: {{headroom: {headroom}}}")
            self.write("l.yaml", lamps(235))
            command = self.assert_saves_what_it_says("size/apply-limit")
            self.assertEqual(command, f"crdtrim fit {flags}-i l.yaml")

    def test_no_fit_is_offered_where_too_much_is_kept(self):
        self.write("chart/Chart.yaml", CHART)
        self.write("chart/crds/l.yaml", lamps(1400))
        self.configure("fit: {keep: .}")
        for rule, limit in (("size/helm-limit", "helm"), ("size/apply-limit", "apply")):
            (finding,) = self.findings(rule, "--limits", limit)
            self.assertEqual(self.commands(finding), [])


class SomeFiles(Configured):
    def write_three(self, content):
        for name in ("a", "b", "c"):
            self.write(f"{name}/l.yaml", named(content, name.encode() * 3))

    def test_later_overrides_win_and_flags_win_over_all(self):
        self.write_three(lamps(200))
        self.configure(
            "rules: {docs/bloat: note}\noverrides:\n"
            "- {files: [b, 'c/**'], rules: {docs: off}}\n"
            "- {files: c/l.yaml, rules: {docs/bloat: error}}\n"
        )
        self.assertEqual(self.files_with("docs/bloat"), {"a/l.yaml": "note", "c/l.yaml": "error"})
        flags = ("--enable=docs/bloat", "--set=docs/bloat.severity=warning")
        self.assertEqual(list(self.files_with("docs/bloat", *flags).values()), ["warning"] * 3)
        self.enter("c")
        self.assertEqual(self.files_with("docs/bloat"), {"l.yaml": "error"})

    def test_limits(self):
        self.write_three(lamps(300))
        self.configure("fit: {limits: apply}\noverrides: [{files: [a, b], limits: [etcd]}]")
        self.assertEqual(list(self.files_with("size/apply-limit")), ["c/l.yaml"])
        self.assertEqual(len(self.files_with("size/apply-limit", "--limits=apply")), 3)
        patch, _ = self.crdtrim("fit", "--diff", ".")
        self.assertEqual(re.findall(rb"(?m)^\+\+\+ b/(\S+)", patch), [b"c/l.yaml"])

    def test_a_chart_goes_by_its_own_file(self):
        self.write_three(lamps(1400))
        for name in ("a", "b", "c"):
            self.write(f"{name}/Chart.yaml", CHART)
        for text, expected in {
            "overrides: [{files: a, limits: etcd}]\nignore: [{file: b}]": ["c"],
            "rules: {size: off}\noverrides: [{files: b, rules: {size/helm-limit: on}}]": ["b"],
        }.items():
            self.configure(text)
            found = self.files_with("size/helm-limit")
            self.assertEqual(list(found), [f"{name}/Chart.yaml" for name in expected])

    def test_a_finding_about_the_set_obeys_the_file_that_it_is_shown_in(self):
        self.write("a/l.yaml", lamps(1))
        self.write("b/l.yaml", lamps(1).replace(b"lamps", b"lights"))
        rule = "schema/suspicious"
        ((shown, severity),) = self.files_with(rule).items()
        for text, expected in {
            f"ignore: [{{file: {shown}}}]": {},
            "ignore: [{file: other}]": {shown: severity},
            f"overrides: [{{files: {shown}, rules: {{{rule}: off}}}}]": {},
            f"rules: {{{rule}: off}}\noverrides: [{{files: {shown}, rules: {{{rule}: note}}}}]": {
                shown: "note"
            },
            f"rules: {{{rule}: off}}\noverrides: [{{files: other, rules: {{{rule}: on}}}}]": {},
        }.items():
            with self.subTest(text):
                self.configure(text)
                self.assertEqual(self.files_with(rule), expected)

    def test_what_a_rule_remembers_reaches_the_set_from_every_file(self):
        secret = {"apiVersion": "v1", "kind": "Secret", "data": {"a": "QUJD" * 50}}
        for name in ("a", "b"):
            self.write(
                f"{name}/s.json",
                json.dumps({**secret, "metadata": {"name": name, "uid": name}}).encode(),
            )
        self.configure("rules: {cache/footprint: on}")
        expected = self.findings("cache/footprint")
        self.assertTrue(expected)
        for text in (
            "rules: {cache/footprint: on}\noverrides: [{files: b, limits: etcd}]",
            "overrides: [{files: [a, b], rules: {cache/footprint: on}}]",
        ):
            self.configure(text)
            self.assertEqual(self.findings("cache/footprint"), expected)

    def test_a_custom_rules_field_may_match_in_an_overridden_file_alone(self):
        self.write("a/l.yaml", lamps(2))
        self.configure(
            "custom: [{id: x, keyword: description, matches: ^x, field: f1}]\n"
            "overrides: [{files: a, rules: {x: error}}]"
        )
        self.assertEqual(self.files_with("custom/x"), {"a/l.yaml": "error"})
        self.assertEqual(self.findings("input/unmatched"), [])

    def test_ignore_needs_all_that_it_names_and_holds_for_fix(self):
        self.write_three(lamps(30) + NO_OP)
        self.configure(
            "ignore:\n- {file: 'a/**', reason: fixtures}\n- {file: [b, c], rule: docs, crd: 'b*'}"
        )
        self.assertEqual(list(self.files_with("docs/bloat", *BLOAT)), ["c/l.yaml"])
        patch, _ = self.crdtrim("strip", "--fix=schema/no-op", "--diff", ".")
        self.assertEqual(re.findall(rb"(?m)^\+\+\+ b/(\S+)", patch), [b"b/l.yaml", b"c/l.yaml"])

    def test_a_glob_reaches_into_an_archive(self):
        self.write_three(lamps(1400))
        for name in ("a", "b", "c"):
            self.write(f"{name}/Chart.yaml", CHART)
            shutil.make_archive(self.folder / name, "gztar", self.folder, name)
            (self.folder / f"{name}.tar.gz").rename(self.folder / f"{name}.tgz")
        self.configure(
            "paths: [a.tgz, b.tgz, c.tgz]\n"
            "overrides: [{files: a.tgz, limits: etcd}]\nignore: [{file: 'b.tgz/b/*.yaml'}]"
        )
        self.assertEqual(list(self.files_with("size/apply-limit")), ["c.tgz/c/l.yaml"])
        self.assertEqual(list(self.files_with("size/helm-limit")), ["c.tgz/c/Chart.yaml"])

    def test_an_ignored_copy_does_not_hide_another(self):
        for name in ("a", "b", "c"):
            self.write(f"{name}/l.yaml", lamps(300))
        self.configure("ignore: [{file: a}]\noverrides: [{files: b, limits: etcd}]")
        self.assertEqual(self.files_with("size/apply-limit"), {"c/l.yaml": "error"})

    def test_a_pipe_matches_no_glob(self):
        self.configure("overrides: [{files: '*', limits: []}]\nignore: [{file: '*'}]")
        self.crdtrim("check", "-", given=lamps(300), status=1)
