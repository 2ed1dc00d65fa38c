"""`verify` and `diff` on Helm templates, with real `helm template` as the judge."""

import itertools
import json
import os
import random
import re
import shutil
from pathlib import Path

import random_templates
import templates
from lib.cluster import BIN
from support import ScratchTest, crdtrim, load_yaml, path_with, run, without_docs, write_files

CASES = int(os.environ.get("VERIFY_CASES", "100"))
CHART = "apiVersion: v2\nname: chart\nversion: 1.0.0\n"
STRIP_FLAGS = (
    ["--docs"],
    ["--keep-depth", "0"],
    ["--max-length", "5"],
    ["--keep-matching", "Short"],
)
REPLACEMENTS = (
    (r"\{\{- ", "{{ "),
    (r"\{\{ ", "{{- "),
    (r" \}\}", " -}}"),
    (r"\.Values\.a", ".Values.b"),
    (r"\.Values\.word", ".Release.Name"),
    (r"\d+", "3"),
    (r"\|-", "|+"),
    (r"Text|One|Data|text|true", "false"),
    (r"description", "default"),
    (r"\n", "\n\n"),
    (r"\n", "\n" + " " * 24 + "# A comment.\n"),
    (r"\n", " # A comment.\n"),
    (r"\n", "\n  "),
    (r"\n  ", "\n"),
)
# Each is the schema of one field, as in `templates`.
SCHEMAS = {
    "branches": "description: Text.\n{{- if .Values.a }}\ntype: string\nmaxLength: 10\n"
    "{{- else }}\ntype: string\nmaxLength: 20\n{{- end }}",
    "two-items": "type: array\n{{- if .Values.a }}\nitems:\n  description: One.\n  type: string\n"
    "{{- else }}\nitems:\n  description: Two.\n  type: integer\n{{- end }}",
    "alias": "type: object\nproperties:\n  one: &one\n    description: Text.\n    type: string\n"
    "  {{- if .Values.a }}\n  two: *one\n  {{- end }}\n  three:\n    <<: *one\n    maxLength: 5",
    "kept-lines": "type: string\ndefault: |+\n  Data.\n{{- if .Values.a }}\nminLength: 1\n"
    "{{- end }}\ndescription: Text.",
    "list": "type: string\nenum:\n- one\n{{- if .Values.b }}\n- two\n{{- end }}\n- three",
    "flow-list": "type: string\nenum: [\n  one,\n{{- if .Values.b }}\n  two,\n{{- end }}\n  three]",
}


def chart_files(template):
    return {
        "Chart.yaml": CHART,
        "values.yaml": templates.VALUES,
        "templates/_helpers.tpl": templates.HELPERS,
        "templates/crd.yaml": template,
    }


def random_template(rng):
    if rng.random() < 0.3:
        return templates.random_template(rng, "things")
    schemas = templates.EDITABLE | templates.HAZARDOUS | SCHEMAS
    return templates.one_field("things", rng.choice(list(schemas.values())))


def mutate(rng, text):
    """One small change, and not in the head that all the templates share."""
    start = max(text.find("description: The root."), 0)
    head, text = text[:start], text[start:]
    if rng.random() < 0.5:
        pattern, replacement = rng.choice(REPLACEMENTS)
        if matches := list(re.finditer(pattern, text)):
            match = rng.choice(matches)
            return head + text[: match.start()] + replacement + text[match.end() :]
    lines = text.splitlines(keepends=True)
    at = rng.randrange(len(lines))
    line = lines.pop(at)
    for _ in range(rng.choice([0, 1, 1, 2])):
        lines.insert(max(at + rng.randint(-2, 2), 0), line)
    return head + "".join(lines)


class VerifyTest(ScratchTest):
    def render(self, chart, values):
        """None if Helm fails."""
        kubeconfig = self.folder / "kubeconfig"
        kubeconfig.touch(mode=0o600)
        flags = ("--kubeconfig", kubeconfig, "--set", values)
        done = run(BIN / "helm", "template", "test", chart, *flags, status=None)
        return None if done.returncode else done.stdout

    def renderings(self, old, new, sources):
        """Gives the values and what Helm prints of both charts, wherever that differs."""
        names = [name for name in "ab" if f".Values.{name} " in sources]
        for states in itertools.product(("true", "false"), repeat=len(names)):
            values = ",".join(f"{name}={state}" for name, state in zip(names, states, strict=True))
            before, after = self.render(old, values), self.render(new, values)
            if before != after:
                yield values, before, after

    def write_mutant(self, seed, old, new):
        """Gives the texts that decide what is rendered, or None if nothing has changed."""
        rng = random.Random(seed)
        files = chart_files(random_template(rng))
        name = rng.choices(list(files)[1:], weights=(1, 1, 12))[0]
        mutant = {**files, name: mutate(rng, files[name])}
        write_files(old, files)
        write_files(new, mutant)
        return None if mutant == files else files["templates/crd.yaml"] + mutant[name]

    def test_no_difference_means_that_helm_renders_the_same(self):
        old, new = self.folder / "old", self.folder / "new"
        verdicts = set()
        for seed in range(CASES):
            sources = self.write_mutant(seed, old, new)
            same = "no difference" in crdtrim("verify", old, new, status=None).stdout
            verdicts.add(same)
            if not same or not sources:
                continue
            for values, *texts in self.renderings(old, new, sources):
                objects = [text and without_docs(load_yaml(text)) for text in texts]
                self.assertEqual(*objects, f"seed {seed}, with {values}:\n{sources}")
        self.assertEqual(verdicts, {True, False})

    def test_what_diff_passes_in_a_template_it_passes_in_what_helm_prints(self):
        old, new = self.folder / "old", self.folder / "new"
        strict = "diff", "--fail-on", "warning"
        passed = 0
        for seed in range(CASES):
            sources = self.write_mutant(seed, old, new)
            if not sources or crdtrim(*strict, old, new, status=None).returncode:
                continue
            passed += 1
            for values, before, after in self.renderings(old, new, sources):
                if before is None:
                    continue
                write_files(self.folder, {"before.yaml": before, "after.yaml": after or ""})
                done = crdtrim(*strict, "before.yaml", "after.yaml", cwd=self.folder, status=None)
                with self.subTest(seed=seed, values=values):
                    self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertGreater(passed, CASES // 20)

    def test_under_render_diff_judges_what_helm_prints(self):
        old, new = self.folder / "old", self.folder / "new"
        source = Path(__file__).parents[3] / "testdata/cases/diff-charts/old"
        for side in old, new:
            shutil.copytree(source, side)
        write_files(new, {"values.yaml": "install: true\nextra: false\nlength: 9\n"})
        write_files(self.folder, {"off.yaml": "install: false\n"})
        flags = "diff", "--render", "--format=json", old, new
        report = json.loads(crdtrim(*flags, env=path_with(BIN), status=1).stdout)
        self.assertEqual(
            [(change["class"], change["field"], change["file"]) for change in report["changes"]],
            [
                ("breaking", "third", f"{new}/templates/crd.yaml"),
                ("compatible", "second", f"{new}/templates/crd.yaml"),
            ],
        )
        done = crdtrim(*flags, "--values", self.folder / "off.yaml", env=path_with(BIN), status=2)
        self.assertIn("Helm prints no CRD from this template", done.stdout)

    def test_under_render_diff_sees_what_an_upgrade_would_delete(self):
        crd = (Path(__file__).parents[3] / "testdata/widget.yaml").read_text()
        reader = '{{ .Files.Get "files/crd.yaml" }}'
        printed = {"templates/crd.yaml": crd}
        from_file = {"templates/crd.yaml": reader, "files/crd.yaml": crd}
        once = {"templates/crd.yaml": "{{ if .Release.IsInstall }}\n" + crd + "{{ end }}\n"}
        for number, (old, new, *expected) in enumerate(
            (
                (printed, {"crds/crd.yaml": crd}, ("breaking", "installation")),
                ({"crds/crd.yaml": crd}, printed, ("risky", "installation")),
                (from_file, {**from_file, ".helmignore": "files/\n"}, ("breaking", "crd-removed")),
                (printed, once, ("breaking", "installation"), ("risky", "template")),
            )
        ):
            sides = [self.folder / f"{name}{number}" for name in ("old", "new")]
            for side, files in zip(sides, (old, new), strict=True):
                write_files(side, {"Chart.yaml": CHART, **files})
            flags = "--render", "--format=json", "--fail-on=warning"
            done = crdtrim("diff", *flags, *sides, env=path_with(BIN), status=1)
            changes = json.loads(done.stdout)["changes"]
            self.assertEqual([(change["class"], change["kind"]) for change in changes], expected)

    def test_a_chart_equals_its_helm_package(self):
        chart = self.folder / "chart"
        shutil.copytree(Path(__file__).parents[3] / "testdata/cases/verify-charts/old", chart)
        # Helm unpacks a packed subchart, and names its folder as its Chart.yaml does.
        run("tar", "-C", chart / "charts", "-czf", chart / "charts/sub-1.0.0.tgz", "sub")
        shutil.rmtree(chart / "charts/sub")
        kubeconfig = self.folder / "kubeconfig"
        kubeconfig.touch(mode=0o600)
        run(BIN / "helm", "package", chart, "-d", self.folder, "--kubeconfig", kubeconfig)
        done = crdtrim("verify", chart, self.folder / "chart-1.0.0.tgz")
        self.assertIn("Compared 4 CRDs: no difference", done.stdout)

    def test_a_template_equals_its_own_strip(self):
        rng = random.Random(1)
        schemas = [*templates.EDITABLE.values(), *templates.HAZARDOUS.values(), *SCHEMAS.values()]
        texts = [templates.one_field(f"things{i}", schema) for i, schema in enumerate(schemas)]
        texts += [random_templates.random_file(rng, 0) for _ in range(CASES)]
        files = chart_files("") | {f"templates/{i}.yaml": text for i, text in enumerate(texts)}
        write_files(self.folder / "old", files)
        for number, flags in enumerate(STRIP_FLAGS):
            with self.subTest(flags=flags):
                new = self.folder / f"new{number}"
                write_files(new, files)
                crdtrim("strip", "-i", *flags, new, status=None)
                self.assertNotEqual((new / "templates/1.yaml").read_text(), texts[1])
                # A few of the random templates are not YAML, which is a problem but no finding.
                done = crdtrim("verify", "--format=json", self.folder / "old", new, status=None)
                report = json.loads(done.stdout)
                self.assertGreater(len(report["crds"]), len(schemas))
                self.assertEqual(report["findings"], [])
