"""A baseline and `ignore` accept only what they name, and a setting without effect is reported."""

from diffing import INTEGER, STRING, Diffing, crd, kinds, obj, version
from program import HEAD

MISSPELT = {"type": "strng"}


class Baselines(Diffing):
    flags = ()

    def check(self, *flags, status=0, **fields):
        self.put("crds/a.json", crd(version(obj(fields))))
        return self.report("check", "--disable=docs", *flags, "crds", status=status)["findings"]

    def accept(self, **fields):
        self.check("--write-baseline", "baseline.yaml", **fields)

    def new_errors(self, **fields):
        findings = self.check("--baseline", "baseline.yaml", "--fail-on", "never", **fields)
        return [each["field"] for each in findings if each["severity"] == "error"]

    def test_another_error_of_the_same_rule_is_new(self):
        self.accept(a=MISSPELT, b=STRING)
        self.assertEqual(self.new_errors(a=MISSPELT, b=STRING), [])
        self.assertEqual(self.new_errors(a=STRING, b=MISSPELT), ["spec.b"])
        self.assertEqual(self.new_errors(a=MISSPELT, b=MISSPELT), ["spec.b"])
        self.assertEqual(self.new_errors(a={**STRING, "pattern": "("}, b=STRING), ["spec.a"])

    def test_another_mistake_at_the_same_node_is_new(self):
        unlisted = {**STRING, "enum": ["a"], "default": "b"}
        for before, after in [
            ({"description": "a"}, {"type": "array"}),
            (unlisted, {**unlisted, "enum": ["b"], "maxLength": 0}),
            (unlisted, {**unlisted, "maxLength": 0}),
        ]:
            with self.subTest(after=after):
                self.accept(a=before)
                self.assertEqual(self.new_errors(a={**before, "title": "A", "minLength": 1}), [])
                self.assertEqual(self.new_errors(a=after), ["spec.a"])

    def test_another_error_in_a_template_is_new(self):
        def lines(rest, flag):
            self.write("c/templates/l.yaml", (HEAD + rest).encode())
            flags = ("--fail-on=never", flag, "baseline.yaml")
            findings = self.report("check", *flags, "c")["findings"]
            first = HEAD.count("\n")
            return [each["line"] - first for each in findings if each["severity"] == "error"]

        self.write("c/Chart.yaml", b"apiVersion: v2\nname: a\nversion: 1.0.0\n")
        field = '          %s: {type: string, description: "%s"}\n'
        plain, braces = field % ("a", "A"), field % ("b", "x {{foo}}")
        missing = '{{ include "nope" . }}\n'
        for before, same, after, line in [
            (braces, plain + braces.replace("x", "y"), braces + field % ("c", "{{bar}}"), 2),
            (plain + missing, plain + "\n" + missing, plain + "{{ if .Values.x }}\n", 2),
        ]:
            with self.subTest(after=after):
                lines(before, "--write-baseline")
                self.assertEqual(lines(same, "--baseline"), [])
                self.assertEqual(lines(after, "--baseline"), [line])

    def test_errors_beyond_those_that_a_finding_shows(self):
        many = {f"f{index:02}": MISSPELT for index in range(30)}
        self.accept(**many)
        self.assertEqual(self.new_errors(**many, z=MISSPELT), ["spec.z"])
        self.assertEqual(self.new_errors(**{"a": STRING, **many, "f00": STRING}), [])

    def test_one_copy_does_not_excuse_another(self):
        self.put("crds/b.json", crd(version(obj({"a": STRING}))))
        self.accept(a=MISSPELT)
        self.put("crds/b.json", crd(version(obj({"a": MISSPELT}))))
        self.assertEqual(self.new_errors(a=MISSPELT), ["spec.a"])

    def test_the_errors_of_a_custom_rule(self):
        rule = b"custom: [{id: todo, keyword: description, matches: TODO, severity: error}]"
        self.write(".crdtrim.yaml", rule)
        todo = {**STRING, "description": "TODO"}
        self.accept(a=todo, b=todo)
        self.assertEqual(self.new_errors(a=STRING, b=todo), [])
        self.assertEqual(self.new_errors(a=todo, b=todo, c=todo), ["spec.c"])

    def test_an_earlier_format_still_accepts_its_errors(self):
        record = "{apply_bytes: 999, etcd_bytes: 999, findings: {schema/invalid@v1: error}}"
        self.write("baseline.yaml", f"baseline: 1\ncrds:\n  widgets.example.com: {record}".encode())
        self.assertEqual(self.new_errors(a=MISSPELT), [])
        self.assertIn(b"write it again", self.crdtrim("check", "--baseline=baseline.yaml")[0])


class Settings(Diffing):
    flags = ()

    def configure(self, text, name=".crdtrim.yaml"):
        (self.folder / ".git").mkdir(exist_ok=True)
        self.write(name, text.encode())

    def removal(self, status):
        old, new = (crd(version(obj(fields))) for fields in ({"size": INTEGER}, {"a": STRING}))
        return self.diff(old, new, status=status)

    def test_each_change_obeys_the_override_for_its_own_file(self):
        for side, fields in ("old", {"a": STRING, "b": STRING}), ("new", {"a": STRING}):
            for kind in "Gadget", "Widget":
                self.put(f"{side}/{kind}.json", crd(version(obj(fields)), kind=kind))
        for own, other in ("Gadget", "Widget"), ("Widget", "Gadget"):
            for setting, rest in ("off", []), ("note", [(f"new/{own}.json", "note")]):
                self.configure(f"overrides: [{{files: [{own}.json], rules: {{diff: {setting}}}}}]")
                findings = self.report("diff", "old", "new", status=1)["findings"]
                self.assertEqual(
                    [(each["file"], each["severity"]) for each in findings],
                    [(f"new/{other}.json", "error"), *rest],
                )

    def test_each_differing_copy_obeys_the_override_for_its_own_file(self):
        for name in "abc":
            self.put(f"{name}.json", crd(version(obj({name: STRING}))))
        self.configure("overrides: [{files: [b.json], rules: {input/differing-copies: off}}]")
        findings = self.report("check", "--all", ".")["findings"]
        files = [each["file"] for each in findings if each["rule"] == "input/differing-copies"]
        self.assertEqual(files, ["c.json"])

    def test_only_an_entry_that_names_diff_accepts_a_break(self):
        for entry in "crd: 'widgets.*'", "file: '*.json'", "field: spec.size":
            with self.subTest(entry=entry):
                self.configure(f"ignore: [{{{entry}}}]")
                report = self.removal(status=1)
                self.assertIn(("breaking", "field-removed"), kinds(report))
                rules = [each["rule"] for each in report["findings"]]
                self.assertEqual("input/unmatched" in rules, entry.startswith("field"))
                self.configure(f"ignore: [{{rule: diff, {entry}}}]")
                self.assertEqual(self.removal(status=0)["findings"], [])

    def rules(self, *flags):
        rule = {"x-kubernetes-validations": [{"rule": "isIP(self)"}], "maxLength": 50}
        self.put("crd/w.json", crd(version(obj({"a": {**STRING, **rule}}))))
        report = self.report("check", "--fail-on", "never", *flags)
        return [(each["rule"], each["severity"]) for each in report["findings"]]

    def test_an_override_takes_effect_or_is_reported(self):
        for glob, finding in [
            ("crd/**", ("schema/invalid", "error")),
            ("crd/**/*.json", ("schema/invalid", "error")),
            ("/crd/**", ("schema/invalid", "error")),
            ("crd/*.{json,yaml}", ("input/unmatched", "warning")),
            ("crds/**", ("input/unmatched", "warning")),
            ("/w.json", ("input/unmatched", "warning")),
        ]:
            with self.subTest(glob=glob):
                self.configure(f"overrides: [{{files: ['{glob}'], kubernetes: '1.29'}}]")
                self.assertEqual(self.rules("crd"), [finding])
                self.assertEqual(self.rules("--batch", "crd/w.json"), [finding])

    def test_a_glob_for_files_that_this_run_does_not_read(self):
        self.write("charts/a/values.yaml", b"a: 1")
        self.configure(
            "overrides: [{files: [charts/, '**/values.yaml', charts/a/*], limits: [etcd]}]\n"
            "exclude: [values.yaml]\nignore: [{file: 'charts/**'}]"
        )
        self.assertEqual(self.rules("crd"), [])

    def test_other_globs_that_match_nothing(self):
        self.configure("exclude: [hack]\nignore: [{file: 'test/**'}]")
        self.assertEqual(self.rules("crd"), [("input/unmatched", "note")] * 2)
        self.configure("ignore: [{crd: 'gadgets.*'}, {crd: 'widgets.*'}]")
        self.assertEqual(self.rules("--exclude=nope"), [("input/unmatched", "note")] * 2)
        self.assertEqual(self.rules("."), [("input/unmatched", "note")])
        (finding,) = self.report("strip", "--keep-matching=nope", "-o", "out", "crd")["findings"]
        self.assertEqual(finding["message"], "keep-matching `nope` has kept nothing")

    def test_a_configuration_by_another_name(self):
        self.configure("kubernetes: '1.29'", ".crdtrim.yml")
        self.assertEqual(self.rules("crd"), [("input/unmatched", "warning")])
        self.assertEqual(self.rules("--config=.crdtrim.yml", "crd"), [("schema/invalid", "error")])

    def test_a_configuration_below_the_working_folder(self):
        self.configure("kubernetes: '1.29'", "crd/.crdtrim.yaml")
        self.assertEqual(self.rules("crd"), [("input/unmatched", "note")])
        self.assertEqual(self.rules("--no-config", "crd"), [])

    def test_a_rule_about_the_whole_set_under_overrides(self):
        warned = [("input/unmatched", "warning")]
        for rules, findings in [
            ("size/crd-count: {max: 0}", warned),
            ("size/memory: off", warned),
            ("size/helm-limit: {warn-at: 1%}", warned),
            ("size/helm-limit: {severity: note}", []),
            ("size: off", []),
        ]:
            with self.subTest(rules=rules):
                self.configure(f"overrides: [{{files: [crd], rules: {{{rules}}}}}]")
                self.assertEqual(self.rules("crd"), findings)
