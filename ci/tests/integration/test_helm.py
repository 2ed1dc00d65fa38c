"""Real Helm: charts whose CRDs are templates, the post-renderer plugins, and `helm package`."""

import itertools
import json
import os
import random
import re
import shutil
import unittest
from contextlib import ExitStack
from unittest import mock

import templates
from lib.cluster import HELM3_BIN, Cluster
from support import (
    APPLY_LIMIT,
    CRDTRIM,
    EXAMPLE,
    ROOT,
    ScratchTest,
    crdtrim,
    load_yaml,
    make_crd,
    path_with,
    recipe,
    without_docs,
    write_files,
)

cluster = Cluster()


def setUpModule():
    stack = ExitStack()
    unittest.addModuleCleanup(stack.close)
    stack.enter_context(mock.patch.dict(os.environ, path_with(CRDTRIM.parent)))
    stack.enter_context(cluster)


def template(chart, *flags):
    return cluster.helm("template", "test", chart, "--include-crds", *flags, check=True).stdout


def renderings(chart, conditions):
    """The chart's objects by name, for every way of setting the conditions."""
    result = {}
    for values in itertools.product(("true", "false"), repeat=len(conditions)):
        setting = ",".join(map("=".join, zip(conditions, values, strict=True)))
        for manifest in load_yaml(template(chart, "--set", setting)):
            result[manifest["metadata"]["name"], setting] = manifest
    return result


class ChartTest(ScratchTest):
    def make_chart(self, files):
        base = {
            "Chart.yaml": "apiVersion: v2\nname: test\nversion: 0.1.0\n",
            "values.yaml": templates.VALUES,
            "templates/_helpers.tpl": templates.HELPERS,
        }
        write_files(self.folder / "chart", base | files)
        return self.folder / "chart"


class Templates(ChartTest):
    def rewrite(self, chart, conditions, *command, status=0):
        """The renderings before and after the command, and what it printed."""
        before = renderings(chart, conditions)
        done = crdtrim(*command, "-i", chart, status=status)
        after = renderings(chart, conditions)
        self.assertTrue(before)
        self.assertEqual(list(after), list(before))
        return before, after, done

    def assert_strips(self, chart, conditions):
        before, after, _ = self.rewrite(chart, conditions, "strip")
        self.assertNotEqual(before, after)
        for key in before:
            with self.subTest(key):
                self.assertEqual([after[key]], without_docs([before[key]]))
        crdtrim("strip", "--check", chart)

    def assert_only_docs_differ(self, before, after):
        for key in before:
            with self.subTest(key):
                self.assertEqual(without_docs([after[key]]), without_docs([before[key]]))

    def chart_of(self, schemas):
        files = {f"templates/{n}.yaml": templates.one_field(n, schemas[n]) for n in schemas}
        return self.make_chart(files)

    def random_chart(self):
        rng = random.Random(5)
        names = [f"random{number}" for number in range(40)]
        files = {f"templates/{name}.yaml": templates.random_template(rng, name) for name in names}
        return self.make_chart(files)

    def test_the_chart_of_traps(self):
        chart = shutil.copytree(ROOT / "testdata/traps/chart", self.folder / "chart")
        self.assert_strips(chart, ["install", "legacy"])

    def test_each_awkward_form(self):
        self.assert_strips(self.chart_of(templates.EDITABLE), "ab")

    def test_awkward_forms_mixed_at_random(self):
        self.assert_strips(self.random_chart(), "ab")

    def test_a_dynamic_template_keeps_its_meaning_and_is_named_if_docs_stay(self):
        chart = self.chart_of(templates.HAZARDOUS)
        before, after, done = self.rewrite(chart, "ab", "strip", "--all", status=None)
        self.assertIn(done.returncode, (0, 1, 2))
        self.assert_only_docs_differ(before, after)
        for (name, _), manifest in after.items():
            if [manifest] != without_docs([manifest]):
                with self.subTest(name):
                    file = name.replace(".example.com", ".yaml")
                    self.assertIn(f"/{file}", done.stdout + done.stderr)

    def test_shortened_descriptions_still_render(self):
        text = 'Write {{ "{{" }} .name }} here. The second sentence is far too long to be kept.'
        schemas = {
            "block": f"description: |-\n  {text}\ntype: string",
            "plain": f"description: {text}\ntype: string",
            "bare": "description: Short. The second sentence is far too long to be kept here.",
        }
        chart = self.chart_of(schemas)
        before, after, _ = self.rewrite(chart, "a", "strip", "--max-length=40")
        self.assert_only_docs_differ(before, after)
        self.assertIn('"Short."', json.dumps(after["bare.example.com", "a=true"]))
        self.assertIn("Write {{ .name }} here.", json.dumps(after["block.example.com", "a=true"]))

    def test_fit_makes_the_rendered_crd_apply(self):
        text = make_crd("widgets", 300).replace(
            "          field7:\n", "          {{- if .Values.a }}\n          field7:\n"
        )
        text = text.replace("          field9:\n", "          {{- end }}\n          field9:\n")
        chart = self.make_chart({"templates/crd.yaml": text})
        apply = ("apply", "--dry-run=server", "--filename=-")
        self.assertIn("Too long", cluster.kubectl(*apply, input=template(chart)).stderr)
        crdtrim("check", chart, status=1)

        self.assert_only_docs_differ(*self.rewrite(chart, "a", "fit")[:2])
        cluster.kubectl(*apply, input=template(chart), check=True)
        self.assertGreater(len(template(chart)), 0.9 * APPLY_LIMIT)

    def test_actions_stay_where_they_are(self):
        chart = self.random_chart()

        def text():
            return "".join(file.read_text() for file in sorted(chart.glob("templates/*.yaml")))

        def actions_in_context(text):
            """The lines of actions, in order among the keys of fields, which `strip` leaves."""
            action = r"\{\{-? (?:if|else|end|range|include)\b.*"
            return re.findall(rf"(?m)^ *(?:{action}|[fg]\d:|type: \w+)$", text)

        before = text()
        crdtrim("strip", "-i", chart)
        after = text()
        self.assertGreater(sum("{{" in line for line in actions_in_context(before)), 100)
        self.assertIn("description: Text.", before)
        self.assertNotIn("description: Text.", after)
        self.assertEqual(actions_in_context(after), actions_in_context(before))

    def test_figures_of_a_template_are_marked_as_estimates(self):
        chart = self.chart_of({"value": templates.EDITABLE["value"]})
        self.assertRegex(crdtrim("size", chart).stdout, r"(?i)template")

    def test_a_template_without_a_crd_is_passed_over_quietly(self):
        odd = "{{ range $k, $v := .Values.extra }}{{ $k }}: [{{ $v }}\n]]{{ end }}\n\t: :\n"
        chart = self.make_chart({"templates/odd.yaml": odd, "crds/a.yaml": make_crd("widgets", 1)})
        done = crdtrim("strip", "-i", chart)
        self.assertNotIn("odd.yaml", done.stdout + done.stderr)
        self.assertEqual((chart / "templates/odd.yaml").read_text(), odd)


class Pipelines(ChartTest):
    NOTES = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: notes}\ndata: {description: x}\n"

    @classmethod
    def setUpClass(cls):
        for plugin in (ROOT / "ci/pipelines/helm").iterdir():
            cluster.helm("plugin", "install", plugin, check=True)

    def example_chart(self):
        files = {f"templates/{f.name}": f.read_text() for f in (EXAMPLE / "crds").iterdir()}
        return self.make_chart(files | {"templates/notes.yaml": self.NOTES})

    def test_the_strip_post_renderer(self):
        chart = self.example_chart()
        before = load_yaml(template(chart))
        after = load_yaml(template(chart, "--post-renderer=crdtrim-strip"))
        self.assertNotEqual(after, before)
        self.assertEqual(after, without_docs(before))

    def test_helm_3_takes_the_program_as_its_post_renderer(self):
        chart = self.example_chart()
        _, *words = recipe("Shrink someone else's Helm chart")[1].split()
        words[words.index("CHART")] = chart
        after = load_yaml(cluster.helm(*words, folder=HELM3_BIN, check=True).stdout)
        self.assertEqual(after, without_docs(load_yaml(template(chart))))

    def test_a_post_renderer_takes_arguments(self):
        flags = ("--post-renderer=crdtrim-strip", "--post-renderer-args=--keep-depth=1")
        text = template(self.example_chart(), *flags)
        self.assertIn("What to back up, and where to.", text)
        self.assertNotIn("The name of the container", text)

    def test_the_fit_post_renderer(self):
        chart = self.make_chart({"templates/crd.yaml": make_crd("widgets", 300)})
        text = template(chart, "--post-renderer=crdtrim-fit")
        self.assertEqual(without_docs(load_yaml(text)), without_docs(load_yaml(template(chart))))
        self.assertGreater(len(text), 0.9 * APPLY_LIMIT)
        cluster.kubectl("apply", "--dry-run=server", "--filename=-", input=text, check=True)

    def test_helm_fails_when_a_crd_cannot_fit(self):
        flags = ("--post-renderer=crdtrim-fit", "--post-renderer-args=--max-size=100")
        done = cluster.helm("template", self.example_chart(), *flags)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("crdtrim-fit", done.stderr)

    def test_the_recipe_for_helm_package(self):
        chart = self.example_chart()
        staged = shutil.copytree(chart, self.folder / "dist/test")
        crdtrim("strip", "-i", staged)
        cluster.helm("package", staged, "--destination", self.folder, check=True)
        packaged = load_yaml(template(self.folder / "test-0.1.0.tgz"))
        self.assertEqual(packaged, without_docs(load_yaml(template(chart))))
