"""A fix loses documentation at most, and every other remedy says what it gives up."""

import html
import json
import random
import re
import shutil

from program import LARGE, TESTDATA, WIDGET
from test_printed_commands import CHART, Commands, crd_of, lamps, record

FORMATS = ("text", "github", "markdown", "sarif", "gitlab", "junit")
LOW_THRESHOLDS = tuple(
    f"--set={each}"
    for each in (
        "docs.min-size=1",
        "docs/bloat.max-share=5%",
        "schema/no-op.min-bytes=1",
        "size/huge-schema.max-nodes=30",
        "size/repeated-subtree.min-nodes=10",
        "size/repeated-subtree.min-subtree=4",
        "versions/too-many.max=2",
        "size/memory.budget=2Mi",
    )
)
CONFIGURATIONS = (
    "{}",
    "fit: {allow: [loosen]}",
    "fit: {allow: [stub, loosen], max-memory: 2Mi}",
    "strip: {loosen: [spec], drop-version: '*'}",
    "strip: {collapse: [spec.f0], fix: [versions]}",
)
TOO_BIG_WITHOUT_DOCS = crd_of(a=record(90, record(90)))


def with_versions(*versions, plural="lamps"):
    """Each version is its name, its schema's fields, and what differs from a served version."""
    crd = json.loads(crd_of())
    crd["metadata"]["name"] = f"{plural}.example.com"
    crd["spec"]["names"] = {"plural": plural, "kind": plural.title()}
    crd["spec"]["versions"] = [
        {
            "name": name,
            "served": True,
            "storage": False,
            "schema": {"openAPIV3Schema": {"type": "object", "properties": fields}},
            **rest,
        }
        for name, fields, rest in versions
    ]
    return json.dumps(crd).encode()


def random_crd(chance, plural):
    def fields():
        text = {"type": "string", "maxLength": 9, "nullable": False}
        text["description"] = "Some words. " * chance.choice((1, 20))
        return {"spec": record(chance.randint(1, 6), record(chance.randint(1, 9), text))}

    shared = fields()
    older = [
        (
            name,
            chance.choice((shared, fields())),
            chance.choice(({}, {"served": False}, {"deprecated": True})),
        )
        for name in ("v1alpha1", "v1beta1")[: chance.randint(0, 2)]
    ]
    return with_versions(*older, ("v1", shared, {"storage": True}), plural=plural)


def plain(text):
    """A report without the escapes of its format."""
    return html.unescape(re.sub(r"</?code>|\\(?=\W)", "", text.decode()))


class Fixes(Commands):
    def run_each_fix(self, files, *args):
        """Gives the rules that have a fix, and the classes of all commands."""
        for name, content in files.items():
            self.write(f"old/{name}", content)
        shutil.copytree(self.folder / "old", self.folder / "new")
        check = ("check", "--fail-on=never", "--all", *args, "new")
        findings = self.report(*check)["findings"]
        text = self.crdtrim(*check)[0].decode()
        printed = set(re.findall(r"^ +(?:fix|or): (crdtrim .*)", text, re.MULTILINE))
        commands = [each for f in findings for each in f["remedies"] if "command" in each]
        safe = {each["command"] for each in commands if each["class"] in ("lossless", "docs")}
        self.assertEqual(printed, safe)
        self.assertLessEqual({each["fix"] for each in findings} - {None}, safe)
        for command in sorted(printed):
            # `fit` exits with 1 if another CRD of the file cannot fit.
            self.run_printed(f"{command} || test $? = 1")
            self.assertNotEqual(self.contents("new"), self.contents("old"), command)
            self.crdtrim("verify", "old", "new")
            shutil.copytree(self.folder / "old", self.folder / "new", dirs_exist_ok=True)
        shutil.rmtree(self.folder / "old")
        shutil.rmtree(self.folder / "new")
        return {f["rule"] for f in findings if f["fix"]}, {each["class"] for each in commands}

    def contents(self, folder):
        paths = sorted((self.folder / folder).rglob("*"))
        return [path.read_bytes() for path in paths if path.is_file()]

    def test_on_random_crds_under_each_configuration(self):
        rules, classes = set(), set()
        for seed in range(15):
            chance = random.Random(seed)
            crds = [random_crd(chance, plural) for plural in ("lamps", "desks", "lamps")]
            files = {"two.json": b"\n".join(crds[:2]), "copy.json": crds[2]}
            self.write(".crdtrim.yaml", CONFIGURATIONS[seed % len(CONFIGURATIONS)].encode())
            with self.subTest(seed=seed):
                found = self.run_each_fix(files, *LOW_THRESHOLDS, "--max-size=3000")
                rules |= found[0]
                classes |= found[1]
        self.assertEqual(classes, {"lossless", "docs", "loosening", "behaviour"})
        self.assertLessEqual({"docs/bloat", "docs/repeated", "schema/no-op", "size/budget"}, rules)

    def test_on_written_crds_and_a_chart(self):
        files = {
            "widget.yaml": WIDGET,
            "large.yaml": LARGE,
            "trap.yaml": (TESTDATA / "traps/unserved-selectable.yaml").read_bytes(),
            "chart/Chart.yaml": CHART,
            "chart/crds/l.yaml": lamps(1400),
        }
        rules, _ = self.run_each_fix(files, *LOW_THRESHOLDS)
        self.assertLessEqual({"docs/bloat", "size/apply-limit", "size/helm-limit"}, rules)

    def test_a_configured_allow_makes_fit_an_alternative(self):
        other = TOO_BIG_WITHOUT_DOCS.replace(b"example.com", b"example.org")
        self.write("l.yaml", lamps(300) + b"---\n" + other)
        for configuration, class_ in ((b"{}", "docs"), (b"fit: {allow: loosen}", "loosening")):
            self.write(".crdtrim.yaml", configuration)
            (finding,) = (f for f in self.findings("size/apply-limit") if f["crd"].endswith("com"))
            command = finding["remedies"][1]
            self.assertEqual(command["command"], "crdtrim fit -i l.yaml")
            self.assertEqual(command["class"], class_)
            self.assertEqual(finding["fix"] is not None, class_ == "docs")


class Alternatives(Commands):
    def shown(self, *args):
        return self.crdtrim("check", "--fail-on=never", *args)[0]

    def test_every_format_says_what_is_given_up(self):
        self.write("l.json", TOO_BIG_WITHOUT_DOCS)
        command = "crdtrim fit --allow loosen -i l.json"
        for form in FORMATS:
            with self.subTest(form):
                text = plain(self.shown("--format", form))
                self.assertIn(f"or, giving up some validation: {command}", text)
                self.assertNotIn("fix: crdtrim", text)
        (finding,) = self.findings("size/apply-limit")
        self.assertIsNone(finding["fix"])
        self.assertIn(f"giving up some validation: {command}", finding["advice"])
        self.assertEqual(
            finding["remedies"][1],
            {"command": command, "class": "loosening", "gives_up": "some validation"},
        )

    def test_merged_copies_give_up_what_any_of_them_does(self):
        self.write("documented.yaml", lamps(600))
        self.write("bare.json", TOO_BIG_WITHOUT_DOCS)
        (finding,) = self.findings("size/apply-limit")
        self.assertEqual((finding["file"], finding["fix"]), ("documented.yaml", None))
        self.assertEqual(finding["remedies"][1]["class"], "loosening")

    def test_a_shortened_command_keeps_its_flags_and_its_loss(self):
        self.write("documented.yaml", lamps(600))
        for number in range(20):
            self.write(f"{number}.json", TOO_BIG_WITHOUT_DOCS)
        self.assertIn(
            b"or, giving up some validation: run `crdtrim fit --allow loosen -i` on all 21 copies;"
            b" `--all` prints the command\n        that saves ",
            self.shown(),
        )

    def test_the_savings_of_unlisted_findings_say_what_they_give_up(self):
        for number in range(13):
            pair = ("v1beta1", {}, {}), ("v1", {"spec": record(1)}, {"storage": True})
            self.write(f"{number}.json", with_versions(*pair, plural=f"kind{number}s"))
        self.assertRegex(self.shown(), rb"11  note +versions/superseded .* a version that clients")

    def test_a_command_inside_a_sentence_keeps_its_loss(self):
        self.write("l.json", TOO_BIG_WITHOUT_DOCS)
        text, _ = self.crdtrim("check", "--config=/dev/stdin", given=b"{}", status=1)
        self.assertIn(b"or, giving up some validation: save what came through a pipe", text)

    def test_advice_that_has_a_price_is_no_fix(self):
        rule = {"rule": "self.all(a, self.all(b, a != b))"}
        names = {"type": "array", "items": {"type": "string", "maxLength": 9}}
        self.write("l.json", crd_of(names={**names, "x-kubernetes-validations": [rule]}))
        self.write("w.yaml", WIDGET)
        text = self.shown("--set=size/crd-count.max=1", "--disable=versions").decode()
        self.assertRegex(text, r"giving up objects with larger values: set `maxItems")
        self.assertRegex(text, r"giving up the objects of any CRD that is deleted.*crdtrim select")
        self.assertNotIn("fix: ", text)


class Versions(Commands):
    SAME = {"spec": record(3)}

    def notes(self, *args):
        found = self.report("check", *args)["findings"]
        return [(each["rule"], each["version"]) for each in found]

    def write_pair(self, fields=SAME, **old):
        pair = ("v1beta1", fields, old), ("v1", self.SAME, {"storage": True})
        self.write("l.json", with_versions(*pair))

    def test_a_version_gets_one_finding_and_no_other_when_that_is_off(self):
        cases = {
            "versions/duplicate": {},
            "versions/superseded": {"fields": {"spec": record(2)}},
            "versions/deprecated": {"deprecated": True},
            "versions/unserved": {"served": False},
        }
        for rule, old in cases.items():
            with self.subTest(rule):
                self.write_pair(**old)
                self.write(".crdtrim.yaml", b"{}")
                self.assertEqual(self.notes(), [(rule, "v1beta1")])
                self.assertEqual(self.notes("--disable", rule), [])
                self.write(".crdtrim.yaml", b"ignore: [{rule: %s}]" % rule.encode())
                self.assertEqual(self.notes(), [])

    def test_each_rule_still_drops_what_another_reports(self):
        for rule, old in (("superseded", {}), ("duplicate", {"deprecated": True})):
            self.write_pair(**old)
            out, _ = self.crdtrim("strip", "--fix", f"versions/{rule}", "l.json")
            self.assertEqual([each["name"] for each in json.loads(out)["spec"]["versions"]], ["v1"])

    def test_the_first_advice_is_to_deprecate(self):
        self.write_pair()
        (finding,) = self.findings("versions/duplicate")
        advice, command = finding["remedies"]
        self.assertRegex(advice["advice"], "^mark v1beta1 `deprecated: true`")
        self.assertEqual((command["class"], finding["fix"]), ("behaviour", None))

    def test_clients_are_sent_to_the_newest_name_without_a_suffix(self):
        names = ("v1api20210101", "v1api20250101", "v1api20250101storage")
        versions = [(name, self.SAME, {"storage": name == names[2]}) for name in names]
        self.write("l.json", with_versions(*versions))
        successors = [each["advice"][0].split()[-1] for each in self.findings("versions/duplicate")]
        self.assertEqual(successors, [names[1]] * 2)

    def dropped(self, *names, unserved=()):
        """The first name is the storage version."""
        versions = [
            (name, {name: record(1)}, {"storage": name == names[0], "served": name not in unserved})
            for name in names
        ]
        self.write("l.json", with_versions(*versions))
        (command,) = self.commands(*self.findings("versions/too-many"))
        return re.findall(r"example\.com:(\w+)", command)

    def test_too_many_drops_the_oldest_first(self):
        dated = [f"v1api{year}0101" for year in (2025, 2021, 2024, 2023, 2022)]
        self.assertEqual(self.dropped(*dated), ["v1api20210101", "v1api20220101"])
        names = ("v2", "v10alpha1", "v1", "v1beta10", "v1beta2", "v1alpha3")
        self.assertEqual(self.dropped(*names), ["v1alpha3", "v1beta2", "v1beta10"])

    def test_too_many_drops_an_unserved_version_first_unless_it_is_yet_to_come(self):
        names = ("v3", "v1", "v2", "v4")
        self.assertEqual(self.dropped(*names, unserved=["v2"]), ["v2"])
        self.assertEqual(self.dropped(*names, unserved=["v4"]), ["v1"])


class Levers(Commands):
    def levers(self, *args):
        return [(each["lever"], each["class"]) for each in self.report("size", *args)["levers"]]

    def pull_fit(self, class_):
        before = self.report("size")
        lever = before["levers"][0]
        self.assertEqual((lever["lever"], lever["class"]), ("fit", class_))
        self.run_printed(lever["command"])
        saved = before["total"]["cost"]["apply_bytes"] - self.apply_bytes()
        self.assertEqual(saved, lever["saves"]["apply_bytes"])
        self.assertNotIn("fit", dict(self.levers()))
        self.crdtrim("check")

    def test_they_go_from_the_least_loss_to_the_most(self):
        self.write("w.yaml", WIDGET)
        self.write("l.yaml", LARGE)
        expected = [
            ("docs", "docs"),
            ("stub-unserved", "loosening"),
            ("loosen-status", "loosening"),
            ("loosen-all", "loosening"),
            ("storage-only", "behaviour"),
        ]
        self.assertEqual(self.levers("--limits=etcd"), expected)
        self.assertEqual(self.levers("--limits=etcd", "--sort=memory"), expected)
        for form in ("text", "markdown"):
            text = plain(self.crdtrim("size", "--format", form)[0])
            self.assertRegex(text, r"validation of status\W+crdtrim strip --loosen status")
            self.assertRegex(text, r"versions that clients may use\W+crdtrim strip --drop-version")

    def test_fit_comes_first_when_a_crd_is_over_a_limit(self):
        self.write("l.yaml", lamps(300))
        self.pull_fit("docs")

    def test_fit_says_when_it_has_to_loosen(self):
        self.write("l.json", TOO_BIG_WITHOUT_DOCS)
        self.pull_fit("loosening")

    def test_fit_comes_first_when_only_a_chart_is_over_its_limit(self):
        self.write(".crdtrim.yaml", b"limits: [helm]")
        self.write("chart/Chart.yaml", CHART)
        self.write("chart/crds/l.yaml", lamps(1400))
        self.pull_fit("docs")
