"""Random templates are rewritten, and real Helm must render the same but for what was to go.

TEMPLATE_CASES and TEMPLATE_SEED choose the cases. Helm also parses what it has rendered, with the
library that kubectl uses, so crdtrim has no part in the verdict.
"""

import itertools
import json
import os
import random
import re
import shutil
import sys
from collections import Counter, defaultdict

import random_templates
from lib.cluster import BIN
from support import DOC_KEYWORDS, ScratchTest, crdtrim, run, write_files

CASES = int(os.environ.get("TEMPLATE_CASES", "600"))
SEED = int(os.environ.get("TEMPLATE_SEED", "1"))
CASES_PER_CHART = 300
SETTINGS = [f"a={a},b={b}" for a, b in itertools.product(("true", "false"), repeat=2)]
COMMANDS = {
    "strip": ("strip",),
    "depth": ("strip", "--keep-depth=1"),
    "length": ("strip", "--max-length=30"),
    "collapse": ("strip", "--collapse=target"),
    "stub": ("strip", "--stub-unserved"),
    "fit": ("fit", "--max-size=900"),
    "select": ("select", "--match=keep*"),
}
CHART = {
    "Chart.yaml": "apiVersion: v2\nname: test\nversion: 0.1.0\n",
    "values.yaml": random_templates.VALUES,
    "templates/_helpers.tpl": random_templates.HELPERS,
}
# Helm gives up on a whole chart at the first file that is not YAML. This names all such files.
FIND_INVALID = """\
{{- $invalid := dict }}
{{- range $name := .Files.Get "names" | splitList " " }}
{{- range $a := list true false }}{{ range $b := list true false }}
{{- $values := merge (dict "a" $a "b" $b) (deepCopy $.Values) }}
{{- $text := include (print $.Template.BasePath "/_" $name) (dict "Values" $values) }}
{{- range regexSplit "(?m)^---" $text -1 }}
{{- if hasKey (fromYaml (trim .)) "Error" }}{{ $_ := set $invalid $name true }}{{ end }}
{{- end }}{{ end }}{{ end }}{{ end }}
{{ dict "result" (keys $invalid) | toJson }}
"""
PARSE = """\
{{- $parsed := list }}
{{- range .Files.Get "documents.json" | fromJsonArray }}
{{- $parsed = append $parsed (fromYaml .) }}
{{- end }}
{{ dict "result" $parsed | toJson }}
"""


class Helm:
    def __init__(self, folder):
        self.folder = folder
        write_files(folder, {"kubeconfig": ""})

    def chart(self, files):
        shutil.rmtree(self.folder / "chart", ignore_errors=True)
        write_files(self.folder / "chart", CHART | files)
        return self.folder / "chart"

    def template(self, chart, *flags, status=0):
        kubeconfig = f"--kubeconfig={self.folder / 'kubeconfig'}"
        env = {"HOME": str(self.folder)}
        return run(BIN / "helm", kubeconfig, "template", chart, *flags, env=env, status=status)

    def evaluate(self, program, files):
        output = self.template(self.chart(files | {"templates/main.yaml": program})).stdout
        return json.loads(output[output.index("{") :])["result"]

    def valid(self, cases):
        """The cases that render as YAML under all settings."""
        if not cases:
            return {}
        files = {f"templates/_{name}": text for name, text in cases.items()}
        invalid = self.evaluate(FIND_INVALID, files | {"names": " ".join(cases)})
        return {name: text for name, text in cases.items() if name not in invalid}

    def render(self, cases):
        """The objects of each case by name and setting, and the names that Helm gave up on."""
        # Helm trims the very last object of its output in another way, so that is none of ours.
        cases = cases | {"last.yaml": "kind: Zzz\n"}
        chart = self.chart({f"templates/{name}": text for name, text in cases.items()})
        documents, failed = [], set()
        for setting in SETTINGS:
            while (done := self.template(chart, "--set", setting, status=None)).returncode:
                name = re.search(r"templates/(\w+\.yaml)", done.stderr)[1]
                (chart / "templates" / name).unlink()
                failed.add(name)
            parts = re.split(r"(?m)^---\n# Source: test/templates/(\S+)\n", done.stdout)
            documents += [(n, setting, t) for n, t in zip(parts[1::2], parts[2::2], strict=True)]
        texts = list({text: None for _, _, text in documents})
        values = self.evaluate(PARSE, {"documents.json": json.dumps(texts)})
        parsed = dict(zip(texts, values, strict=True))
        objects = defaultdict(list)
        for name, setting, text in documents:
            document = parsed[text]
            if "items" in document:  # what kubectl takes for a List
                objects[name, setting] += document["items"] or []
            elif document:
                objects[name, setting].append(document)
        return objects, failed


def role_of(role, key, value, command):
    """What `value` is, which stands under `key` in a map that is a `role`."""
    if role == "schema" and key in DOC_KEYWORDS:
        is_text = not isinstance(value, dict | list)
        return "docs" if is_text or key in ("example", "externalDocs") else "data"
    if role == "fields":
        return "open" if command == "collapse" and key == "target" else "schema"
    return {
        ("object", "spec"): "spec",
        ("spec", "versions"): "version",
        ("version", "schema"): "validation",
        ("validation", "openAPIV3Schema"): "schema",
        ("schema", "properties"): "fields",
        ("schema", "items"): "schema",
        ("schema", "allOf"): "schema",
    }.get((role, key), "data")


def holds_only_parts(old, new):
    """Whether an opened schema has no default or text that the old one had not."""
    if isinstance(old, dict) and isinstance(new, dict) and "default" in new:
        return old.get("default") == new["default"] and "xxxxx" not in json.dumps(new)
    return "xxxxx" not in json.dumps(new)


def agrees(old, new, role, command):
    """Whether `new` is `old` but for what the command may take out of it."""
    if old == new:
        return True
    if role == "open":
        return holds_only_parts(old, new)
    if role == "docs":
        return isinstance(old, str) and isinstance(new, str) and old.startswith(new.rstrip())
    if role == "data" or type(old) is not type(new) or not isinstance(old, dict | list):
        return False
    if isinstance(old, list):
        pairs = zip(old, new, strict=False)
        return len(old) == len(new) and all(agrees(*pair, role, command) for pair in pairs)
    stubbed = command == "stub" and role == "version" and old.get("served") is False
    for key, value in old.items():
        below = "open" if stubbed and key == "schema" else role_of(role, key, value, command)
        if not (agrees(value, new[key], below, command) if key in new else below == "docs"):
            return False
    return new.keys() <= old.keys()


def renders_alike(before, after, command):
    if command != "select":
        return agrees(before, after, "object", command)

    def may_go(item):
        return isinstance(item, dict) and item.get("metadata", {}).get("name", "")[:4] == "drop"

    kept = [item for item in before if item in after or not may_go(item)]
    return kept == after


def random_case(rng, name):
    return random_templates.random_file(rng, unserved=1 if name.startswith("stub") else 0.2)


class RandomTemplates(ScratchTest):
    def rewrite(self, helm, cases):
        """The new text of each case that changes. A case's name starts with its command."""
        chart = helm.chart({f"templates/{name}": text for name, text in cases.items()})
        out = self.folder / "out"
        shutil.rmtree(out, ignore_errors=True)
        for command, arguments in COMMANDS.items():
            files = sorted(chart.glob(f"templates/{command}_*"))
            if files:
                done = crdtrim(*arguments, "-o", out, *files, status=None)
                self.assertIn(done.returncode, (0, 1), done.stderr)
        paths = {name: out / name for name in cases}
        texts = {n: p.read_bytes().decode() if p.exists() else "" for n, p in paths.items()}
        return {name: text for name, text in texts.items() if text != cases[name]}

    def disagreements(self, helm, cases, changed):
        before, invalid = helm.render({name: cases[name] for name in changed})
        after, failed = helm.render({n: text for n, text in changed.items() if n not in invalid})
        for name in changed.keys() - invalid:
            keys = [(name, setting) for setting in SETTINGS]
            command = name.split("_")[0]
            if name in failed or not all(renders_alike(before[k], after[k], command) for k in keys):
                yield name, cases[name], changed[name]

    def test_helm_renders_the_same_after_a_rewrite(self):
        helm, rng = Helm(self.folder), random.Random(SEED)
        commands = enumerate(itertools.cycle(COMMANDS))
        tried, rewritten, wrong = Counter(), Counter(), []
        while (missing := CASES - tried.total()) > 0:
            names = [f"{c}_{n}.yaml" for n, c in itertools.islice(commands, CASES_PER_CHART)]
            cases = helm.valid({name: random_case(rng, name) for name in names})
            cases = dict(itertools.islice(cases.items(), missing))
            changed = self.rewrite(helm, cases)
            wrong += self.disagreements(helm, cases, changed)
            tried.update(name.split("_")[0] for name in cases)
            rewritten.update(name.split("_")[0] for name in changed)
        shares = ", ".join(f"{c} {rewritten[c]}/{tried[c]}" for c in COMMANDS)
        print(f"seed {SEED}: changed {shares}; {len(wrong)} disagree", file=sys.stderr)

        if wrong:
            name, old, new = min(wrong, key=lambda case: len(case[1]))
            self.fail(f"{len(wrong)} render otherwise. The shortest, {name}:\n{old}\nbecame\n{new}")
        self.assertGreater(rewritten.total(), CASES / 2)
        for command in COMMANDS:
            self.assertGreater(rewritten[command], tried[command] / 5, command)
