"""crdtrim finds that a template does not parse exactly if Helm does.

SYNTAX_SEED and SYNTAX_CASES choose the generated templates.
"""

import json
import os
import random
import re
from concurrent.futures import ThreadPoolExecutor

from lib.chart_routes import CRD, write_chart
from lib.cluster import BIN, HELM3_BIN
from support import ROOT, ScratchTest, crdtrim, run

SEED = int(os.environ.get("SYNTAX_SEED", "0"))
CASES = int(os.environ.get("SYNTAX_CASES", "120"))
OPERANDS = r""". .A .a.b $ $.A $a $a.b $b 1 -1.5 0x1f 1e3 'a' '\n' true nil "a" "}}" "\"" `\d` now
.5 1e-3 -.5E+2 0o17 1_000 0x1p-2 2i (now) (.a).b ($b:=1)""".split()
FUNCTIONS = "print not default toYaml include".split()
MISTAKES = [
    *r"""room env "\d" 'ab' ' " ( ) | , = := - { } [0] .a-b "a".b end if else /* */ * @""".split(),
    *"1.2.3 08 1-2 5m 0x 1e + 99999999999999999999".split(),
    "{{",
    "\n",
]


def pipeline(rng, depth=0):
    def operand():
        return f"({pipeline(rng, depth + 1)})" if rng.random() < 0.1 else rng.choice(OPERANDS)

    def call():
        return " ".join([rng.choice(FUNCTIONS), *(operand() for _ in range(rng.randrange(3)))])

    first = call() if rng.random() < 0.5 else operand()
    return first + "".join(rng.choice([" | ", "|"]) + call() for _ in range(rng.randrange(2)))


def bodies(rng, depth=0):
    """Those of a template that mostly parses."""
    for _ in range(rng.randint(1, 2)):
        word = rng.choice(["", "", "if", "with", "range", "define", "block", "other"])
        name = f'"t{rng.randrange(10**9)}"'
        if word == "other":
            yield rng.choice(["/* }} */", "break", f"template {name}", "$b := 1", "$b = 2"])
        elif not word or depth == 2:
            yield pipeline(rng)
        else:
            declared = rng.choice(["", "", "$b := ", "$i, $b := "][: 4 if word == "range" else 3])
            start = {"define": name, "block": f"{name} ."}.get(word, declared + pipeline(rng))
            yield f"{word} {start}"
            yield from bodies(rng, depth + 1)
            if rng.random() < 0.3:
                yield rng.choice(["else", "else", "else if 1", "else with 1"])
                yield from bodies(rng, depth + 1)
            yield "end"


def template(rng):
    all_bodies = ["$a := 1", *bodies(rng)]
    index = rng.randrange(len(all_bodies))
    if (luck := rng.random()) < 0.1:
        del all_bodies[index]
    elif luck < 0.4:
        words = all_bodies[index].split(" ")
        words.insert(rng.randint(0, len(words)), rng.choice(MISTAKES))
        all_bodies[index] = rng.choice([" ", " ", ""]).join(words)
    marks = [("{{", "}}"), ("{{ ", " }}"), ("{{- ", " -}}"), ("{{- ", "}}")]
    return "\n".join(body.join(rng.choice(marks)) for body in all_bodies) + "\n"


class TemplateSyntax(ScratchTest):
    def helm_parses(self, index, folder=BIN):
        """A file of helpers is parsed and not run, so no other mistake shows."""
        chart = self.folder / "new" / str(index)
        options = {"status": None, "env": {"KUBECONFIG": os.devnull}}
        return run(folder / "helm", "template", chart, **options).returncode == 0

    def refused_by_crdtrim(self, templates):
        for index, text in enumerate(templates):
            files = {f"templates/_{index}.yaml": CRD + "---\n" + text}
            write_chart(self.folder / "new" / str(index), files, f"c{index}")
        write_chart(self.folder / "old", {"templates/crd.yaml": CRD}, "old")
        flags = "--no-config", "--format=json", "--fail-on=never"
        done = crdtrim("diff", *flags, "old", "new", cwd=self.folder)
        return {
            int(change["file"].split("/")[1])
            for change in json.loads(done.stdout)["changes"]
            if (change["class"], change["kind"]) == ("breaking", "template")
        }

    def test_generated_templates(self):
        rng = random.Random(SEED)
        templates = [template(rng) for _ in range(CASES)]
        refused = self.refused_by_crdtrim(templates)
        with ThreadPoolExecutor(2) as pool:
            verdicts = list(pool.map(self.helm_parses, range(CASES)))
        self.assertTrue(CASES / 5 < sum(verdicts) < CASES * 4 / 5, sum(verdicts))
        for index, (text, parses) in enumerate(zip(templates, verdicts, strict=True)):
            with self.subTest(text):
                self.assertEqual(index not in refused, parses)

    def test_helm_has_each_function_that_is_listed(self):
        source = (ROOT / "core/manifest/template_functions.c").read_text("utf-8")
        names = " ".join(re.findall(r'^    "(.*)";?$', source, re.M)).split()
        self.assertGreater(len(names), 150)
        text = "".join("{{ " + name + " }}" for name in names)
        self.assertEqual(self.refused_by_crdtrim([text]), set())
        for folder in BIN, HELM3_BIN:
            self.assertTrue(self.helm_parses(0, folder))
