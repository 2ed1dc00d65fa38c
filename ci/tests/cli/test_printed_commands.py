"""A printed command runs as it is, does what the report said, and mends its finding."""

import json
import os
import random
import re
import subprocess

from program import CRDTRIM, HEAD, LARGE, TESTDATA, WIDGET, InFolder

CHART = b"apiVersion: v2\nname: lamps\nversion: 1.0.0\n"
BLOAT = ("--set", "docs/bloat.min-size=1", "--set", "docs/bloat.max-share=20%")
UNSERVED_SELECTABLE = (TESTDATA / "traps/unserved-selectable.yaml").read_bytes()

SAVED = ("apply_bytes", "source_bytes", "heap_bytes")


def lamps(fields, keyword="description"):
    """A CRD with 1,000 bytes of text, which hardly compress, on each field."""
    noise = random.Random(fields)
    field = "          f{}:\n            {}: x{}\n            type: string\n"
    lines = (field.format(i, keyword, noise.randbytes(500).hex()) for i in range(fields))
    return (HEAD + "".join(lines)).encode()


def record(fields, schema=None):
    schema = schema or {"type": "string", "maxLength": 9}
    return {"type": "object", "properties": {f"f{i}": schema for i in range(fields)}}


def crd_of(**fields):
    schema = {"openAPIV3Schema": {"type": "object", "properties": fields}}
    spec = {
        "group": "example.com",
        "names": {"kind": "Lamp", "plural": "lamps"},
        "scope": "Cluster",
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    head = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    return json.dumps({**head, "metadata": {"name": "lamps.example.com"}, "spec": spec}).encode()


class Commands(InFolder):
    flags = ()

    def setUp(self):
        super().setUp()
        (self.folder / ".git").mkdir()  # where the search for a configuration ends

    def run_printed(self, command, shell="sh"):
        path = f"{CRDTRIM.parent}:{os.environ['PATH']}"
        done = subprocess.run(
            [shell, "-c", command],
            cwd=self.folder,
            env={**os.environ, "PATH": path},
            capture_output=True,
        )
        self.assertEqual(done.returncode, 0, (command, done.stdout, done.stderr))

    def findings(self, rule, *args):
        report = self.report("check", "--fail-on=never", *args)
        return [finding for finding in report["findings"] if finding["rule"] == rule]

    def commands(self, finding):
        return [remedy["command"] for remedy in finding["remedies"] if "command" in remedy]

    def mend(self, rule, *args):
        (finding,) = self.findings(rule, *args)
        (command,) = self.commands(finding)
        self.run_printed(command)
        # What `fit` brings under a limit may still be near enough to it for a warning.
        left = [each["severity"] for each in self.findings(rule, *args)]
        self.assertNotIn(finding["severity"], left)
        return finding

    def apply_bytes(self, *args):
        return self.report("size", *args)["total"]["cost"]["apply_bytes"]


class OfFindings(Commands):
    def test_remedies_tell_commands_from_advice(self):
        self.write("l.yaml", lamps(300))
        (finding,) = self.findings("size/apply-limit")
        advice, command = finding["remedies"]
        self.assertEqual(command, {"command": "crdtrim fit -i l.yaml", "class": "docs"})
        self.assertEqual([advice["advice"]], finding["advice"])
        self.assertEqual(finding["fix"], command["command"])

    def test_the_configuration_is_carried(self):
        path = self.write("l.yaml", lamps(200))
        self.write("my rules.conf", b"keep: [f7]\n")
        before = self.apply_bytes()
        finding = self.mend("docs/bloat", "--config", "my rules.conf")
        self.assertEqual(re.findall(rb"(f\d+):\n +description", path.read_bytes()), [b"f7"])
        self.assertEqual(before - self.apply_bytes(), finding["saves"]["apply_bytes"])

    def test_fit_saves_what_was_said_when_a_rule_is_ignored(self):
        repeat = b"          r%d: {description: A text that is there twice., type: string}\n"
        self.write("l.yaml", lamps(300) + b"".join(repeat % i for i in range(50)))
        self.write(".crdtrim.yaml", b"ignore: [{rule: docs/repeated}]\n")
        before = self.apply_bytes()
        finding = self.mend("size/apply-limit")
        self.assertEqual(before - self.apply_bytes(), finding["saves"]["apply_bytes"])

    def test_no_configuration_is_carried(self):
        path = self.write("l.yaml", lamps(200))
        self.write(".crdtrim.yaml", b"keep: [f7]\n")
        self.mend("docs/bloat", "--no-config")
        self.assertNotIn(b"description", path.read_bytes())

    def test_a_configuration_from_a_pipe_makes_it_advice(self):
        self.write("l.yaml", lamps(200))
        report = self.report("check", "--config", "/dev/stdin", given=b"keep: [f7]\n")
        (finding,) = (each for each in report["findings"] if each["rule"] == "docs/bloat")
        self.assertEqual(self.commands(finding), [])
        self.assertIn("`crdtrim strip --config FILE -i l.yaml`", finding["advice"][0])

    def test_the_rendered_text_is_carried(self):
        plain = lamps(250)
        self.write("chart/Chart.yaml", CHART)
        path = self.write("chart/templates/l.yaml", plain + b"{{- toYaml .Values.more }}\n")
        more = b"          more: {type: string, pattern: " + b"a" * 20000 + b"}\n"
        self.write("rendered.yaml", plain + more)
        args = ("--limits=apply", "--rendered", "rendered.yaml", "chart")
        (finding,) = self.findings("size/apply-limit", *args)
        self.assertEqual(finding["severity"], "error")
        self.run_printed(*self.commands(finding))
        self.write("again.yaml", path.read_bytes().rpartition(b"{{")[0] + more)
        self.assertLessEqual(self.apply_bytes("again.yaml"), 262144)

    def test_a_chart_is_fitted_without_its_excluded_files(self):
        self.write("all/chart/Chart.yaml", CHART)
        self.write("all/chart/crds/l.yaml", lamps(1400))
        spared = self.write("all/chart/crds/w.yaml", LARGE)
        self.mend("size/helm-limit", "--limits=helm", "--exclude", "chart/crds/w.yaml", "all")
        self.assertEqual(spared.read_bytes(), LARGE)

    def test_a_chart_that_cannot_fit_gets_no_command(self):
        self.write("chart/Chart.yaml", CHART)
        self.write("chart/crds/l.yaml", lamps(1400, "pattern"))
        (finding,) = self.findings("size/helm-limit", "chart")
        self.assertEqual(self.commands(finding), [])
        self.crdtrim("fit", "--limits=helm", "--check", "chart", status=1)

    def test_a_file_that_cannot_be_edited_gets_no_command(self):
        dynamic = b"---\nkind: CustomResourceDefinition\n{{ include 'rest' . }}\n"
        self.write("chart/Chart.yaml", CHART)
        for content in (lamps(3) + dynamic, lamps(3).replace(b"\n", b"\r")):
            with self.subTest(content[-30:]):
                self.write("chart/templates/l.yaml", content)
                self.crdtrim("strip", "--check", "chart", status=1)
                (finding,) = self.findings("docs/bloat", *BLOAT)
                self.assertEqual(self.commands(finding), [])
                self.assertEqual(self.report("size")["levers"], [])

    def test_any_name_of_a_file(self):
        names = [
            "a b",
            "it's",
            "-i",
            "$(touch no)",
            "a\nb",
            "##[x]",
            "\x1b[1m%s\\n",
            "\udcff",
            "é*",
        ]
        for name in [each + ".yaml" for each in names] + ["ends\n\n"]:
            for form in ("json", "text"):
                with self.subTest(name=name, form=form):
                    path = self.write(name, lamps(3))
                    if form == "json":
                        (finding,) = self.findings("docs/bloat", *BLOAT, "--", name)
                        (command,) = self.commands(finding)
                    else:
                        text, _ = self.crdtrim("check", *BLOAT, "--", name)
                        command = re.search(rb"fix: (crdtrim .*)", text)[1]
                    self.run_printed(command, "bash" if name.endswith("\n") else "sh")
                    self.assertNotIn(b"description", path.read_bytes())
                    path.unlink()
                    self.assertEqual(self.names(), [".git"])


class OfLoosening(Commands):
    DEFAULTED = record(30, {"type": "string", "default": "on"})

    def mend_as_priced(self, rule, *args):
        """Gives the command."""
        before = self.report("size")["total"]["cost"]
        finding = self.mend(rule, *args)
        after = self.report("size")["total"]["cost"]
        for key in SAVED:
            self.assertEqual(before[key] - after[key], finding["saves"][key], key)
        return self.commands(finding)[0]

    def mend_huge(self, most):
        return self.mend_as_priced("size/huge-schema", f"--set=size/huge-schema.max-nodes={most}")

    def budget(self, share):
        heap = self.report("size")["total"]["cost"]["heap_bytes"]
        return f"--set=size/memory.budget={int(heap * share)}"

    def test_a_huge_schema_is_loosened_where_that_frees_most(self):
        self.write("l.json", crd_of(a=self.DEFAULTED, b=record(20), c=record(15), d=record(10)))
        command = self.mend_huge(50)
        self.assertEqual(
            re.findall(r"--(\w+) \S+:(\w)", command), [("loosen", "b"), ("loosen", "c")]
        )

    def test_what_loosening_would_leave_huge_is_collapsed(self):
        self.write("l.json", crd_of(a=self.DEFAULTED, b=record(20)))
        (finding,) = self.findings("size/huge-schema", "--set=size/huge-schema.max-nodes=25")
        self.assertIn("--loosen lamps.example.com:b` takes away 20", finding["advice"][0])
        self.assertIn("--collapse lamps.example.com:a", self.mend_huge(25))

    def test_a_field_that_holds_something_kept_is_not_loosened(self):
        self.write("l.json", crd_of(a=record(30), b=record(20)))
        self.write(".crdtrim.yaml", b"keep: [a.f1]\n")
        self.assertIn("--loosen lamps.example.com:b", self.mend_huge(40))

    def test_copies_are_loosened_unless_their_remains_would_be_reported(self):
        sizes = ("min-nodes=20", "min-subtree=10")
        args = [f"--set=size/repeated-subtree.{each}" for each in sizes]
        for copy, flag in ((record(30), "--loosen"), (self.DEFAULTED, "--collapse")):
            self.write("l.json", crd_of(a=copy, b=copy, c=copy))
            self.assertEqual(self.mend_as_priced("size/repeated-subtree", *args).count(flag), 2)

    def test_a_crd_too_big_without_documentation_is_fitted_by_loosening(self):
        self.write("l.json", crd_of(a=record(90, record(90))))
        self.assertIn("--allow loosen", self.mend_as_priced("size/apply-limit"))

    def test_the_set_is_fitted_to_its_budget(self):
        self.write("l.json", crd_of(a=record(30, record(30))))
        self.write("w.yaml", WIDGET)
        budget = self.budget(0.7)
        command = self.mend_as_priced("size/memory", budget)
        self.assertIn(f"--allow stub,loosen --max-memory {budget.rpartition('=')[2]}", command)

    def test_a_budget_out_of_reach_gets_no_command(self):
        self.write("l.json", crd_of(a=record(30, self.DEFAULTED)))
        for share in (0.7, 0.01):
            (finding,) = self.findings("size/memory", self.budget(share))
            self.assertEqual(self.commands(finding), [])
            self.assertIn("--loosen-unused --used-by", finding["advice"][1])

    def test_a_set_from_a_pipe_gets_advice(self):
        path = self.write("l.json", crd_of(a=record(30, record(30))))
        report = self.report("check", self.budget(0.7), "-", given=path.read_bytes())
        (finding,) = (each for each in report["findings"] if each["rule"] == "size/memory")
        self.assertEqual(self.commands(finding), [])
        self.assertIn("--max-memory", finding["advice"][2])


class OfLevers(Commands):
    def pull_each(self, files, *args):
        """Gives the command of each lever, having seen that it saves what it said."""
        for name, content in files.items():
            self.write(name, content)
        before = self.report("size", *args)
        for lever in before["levers"]:
            self.run_printed(lever["command"])
            after = self.report("size", *args)
            for key in SAVED:
                saved = before["total"]["cost"][key] - after["total"]["cost"][key]
                self.assertEqual(saved, lever["saves"][key], lever)
            self.assertNotIn(lever["lever"], [each["lever"] for each in after["levers"]])
            for name, content in files.items():
                self.write(name, content)
        return {lever["lever"]: lever["command"] for lever in before["levers"]}

    def test_each_lever_works(self):
        commands = self.pull_each({"my crds/w.yaml": WIDGET, "my crds/l.yaml": LARGE}, "my crds")
        self.assertEqual(
            sorted(commands),
            ["docs", "loosen-all", "loosen-status", "storage-only", "stub-unserved"],
        )

    def test_loosening_spares_what_is_kept(self):
        self.write(".crdtrim.yaml", b"keep: [status.f1]\n")
        commands = self.pull_each({"l.json": crd_of(spec=record(9), status=record(9, record(3)))})
        self.assertEqual(sorted(commands), ["loosen-all", "loosen-status"])

    def test_loosening_is_priced_for_many_crds_only_on_request(self):
        one = crd_of(status=record(9))
        many = [one.replace(b"example.com", b"g%d.example.com" % i) for i in range(301)]
        self.assertEqual(len(self.pull_each({"l.json": b"\n".join(many[1:])})), 2)
        self.assertEqual(self.pull_each({"l.json": b"\n".join(many)}), {})
        self.assertEqual(len(self.pull_each({"l.json": b"\n".join(many)}, "--sort=memory")), 2)

    def test_a_lever_that_would_be_refused_is_not_offered(self):
        commands = self.pull_each({"s.yaml": UNSERVED_SELECTABLE})
        self.assertEqual(sorted(commands), ["storage-only"])

    def test_a_lever_leaves_out_the_files_that_it_would_not_shrink(self):
        wordy = WIDGET.replace(b"An old widget.", b"An old widget." * 9)
        files = {"crds/s.yaml": UNSERVED_SELECTABLE, "crds/w.yaml": wordy}
        command = self.pull_each(files, "crds")["stub-unserved"]
        self.assertEqual(command, "crdtrim strip --stub-unserved -i crds/w.yaml")
        command = self.pull_each({**files, "crds/x.yaml": wordy}, "crds")["stub-unserved"]
        self.assertEqual(command, "crdtrim strip --stub-unserved --exclude crds/s.yaml -i crds")
