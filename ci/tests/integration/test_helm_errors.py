"""When Helm fails, crdtrim gives the place and the kind of mistake, and none of Helm's words."""

import shutil
import subprocess

from lib.cluster import BIN, HELM3_BIN
from support import ScratchTest, crdtrim, make_crd, path_with, write_files

PASSWORD = "hunter2"
CHART = {
    "Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n",
    "values.yaml": f"word: '*{PASSWORD}'\n",
    "crds/a.yaml": make_crd("lamps", 1),
}
SCHEMA = '{"properties": {"word": {"type": "string", "pattern": "^a"}}}'
SUBCHART = {"charts/s/Chart.yaml": "apiVersion: v2\nname: s\nversion: 1.0.0\n"}
FORGED = '{{ fail (print "\\nError: parse error at (" .Values.word ":1)") }}'
# What breaks the chart, and the place and the words of the message.
MISTAKES = [
    ({"templates/a.yaml": "\n{{ fail .Values.word }}"}, "templates/a.yaml:2", "`fail`"),
    ({"templates/a.yaml": "{{ required .Values.word nil }}"}, "templates/a.yaml:1", "`required`"),
    ({"templates/a.yaml": FORGED}, "templates/a.yaml:1", "`fail`"),
    ({"templates/a.yaml": "a: {{ .Values.word }}"}, "templates/a.yaml", "not a valid manifest"),
    ({"templates/a.txt": "{{ hunter2 }}"}, "templates/a.txt:1", "does not parse"),
    ({"templates/a.yaml": "{{ .Values.a.hunter2 }}"}, "templates/a.yaml:1", "cannot be run"),
    ({"templates/a.yaml": "{{ mustFromJson .Values.word }}"}, "a.yaml:1", "cannot be run"),
    ({"templates/a.yaml": '{{ tpl "{{ hunter2 }}" . }}'}, "a.yaml:1", "cannot be run"),
    (
        SUBCHART | {"charts/s/templates/a.yaml": '{{ fail "hunter2" }}'},
        "charts/s/templates/a.yaml:1",
        "`fail`",
    ),
    ({"values.schema.json": SCHEMA}, "values.schema.json", "do not match"),
    ({"values.yaml": f"word: *{PASSWORD}\n"}, "values.yaml", "not a valid YAML map"),
    ({"Chart.yaml": f"name: c\nversion: {PASSWORD}\n"}, "Chart.yaml", "metadata is not valid"),
]


class HelmErrors(ScratchTest):
    def env(self, helm):
        write_files(self.folder, {"kubeconfig": ""})
        return path_with(helm) | {"KUBECONFIG": str(self.folder / "kubeconfig")}

    def output(self, *args, helm=BIN, status=2):
        done = crdtrim(*args, "--render", cwd=self.folder, env=self.env(helm), status=status)
        self.assertNotIn(PASSWORD, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def chart(self, files, name="c"):
        shutil.rmtree(self.folder / name, ignore_errors=True)
        write_files(self.folder / name, CHART | files)

    def test_each_kind_of_mistake(self):
        for files, place, words in MISTAKES:
            self.chart(files)
            for helm in (BIN, HELM3_BIN):
                with self.subTest(files=files, helm=helm):
                    self.assertRegex(self.output("check", "c", helm=helm), f"{place}:.*{words}")

    def test_a_value_that_is_rendered_into_a_crd(self):
        template = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lamps.example.com
  labels: {a: "{{ .Values.word }}"}
  annotations: {b: "{{ .Values.word | b64enc }}", c: NAME}
spec:
  group: example.com
  names: {kind: Lamp, plural: lamps}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties: {d: {type: string, maxLength: 1, default: "{{ .Values.word }}"}}
"""
        mistakes = [
            '{type: string, pattern: "({{ .Values.word }}"}',
            '{type: string, "{{ .Values.word }}": 1}',
            '{type: string, x-kubernetes-validations: [{rule: "{{ .Values.word }}"}]}',
            '{type: "{{ .Values.word }}"}',
        ]
        for schema in mistakes:
            wrong = template.replace("properties: {d:", f"properties: {{e: {schema}, d:")
            wrong = wrong.replace("maxLength: 1", "maxLength: 50")
            self.chart({"templates/a.yaml": wrong, "values.yaml": f"word: {PASSWORD}"})
            write_files(self.folder / "c", {"crds/a.yaml": "#"})
            self.assertIn("error[schema/invalid]", self.output("check", "c", status=1))
        for name, word in ("old", PASSWORD), ("new", f"*{PASSWORD}"):
            self.chart({"templates/a.yaml": template.replace("NAME", name)}, name)
            write_files(self.folder / name, {"values.yaml": f"word: '{word}'", "crds/a.yaml": "#"})
        self.assertIn("cannot be the value of a label", self.output("check", "new", status=1))
        report = self.output("diff", "--all", "old", "new", status=1)
        self.assertIn("changes its `b`, which Helm fills in", report)
        self.assertIn("changes its `c` from `old` to `new`", report)

    def test_given_values_that_do_not_parse(self):
        self.chart({})
        write_files(self.folder, {"v.yaml": f"a: *{PASSWORD}\n"})
        self.assertIn("a file of --values", self.output("check", "--values=v.yaml", "c"))

    def test_every_command_and_format(self):
        self.chart(MISTAKES[0][0])
        for command in ("size", "strip --check", "fit --check", "diff c"):
            self.assertIn("`fail`", self.output(*command.split(), "c"))
        self.assertIn("`fail`", self.output("select", "--used-by=c", "--emit=names", "c/crds"))
        for form in ("json", "sarif", "github", "gitlab", "junit", "markdown", "html"):
            self.assertIn("fail", self.output("check", f"--format={form}", "c"))

    def test_the_printed_command_shows_helms_message(self):
        self.chart({"templates/a.yaml": "{{ fail .Values.given }}"}, "my chart")
        write_files(self.folder, {"my values.yaml": f"given: {PASSWORD}\n"})
        output = self.output("check", "--values=my values.yaml", "my chart")
        (command,) = (line.split("run: ")[1] for line in output.splitlines() if "run: " in line)
        done = subprocess.run(
            ["sh", "-c", command],
            cwd=self.folder,
            env=self.env(BIN),
            capture_output=True,
            text=True,
        )
        self.assertIn(PASSWORD, done.stderr)

    def test_what_an_edit_changes_is_named_by_its_template(self):
        described = '{{ if contains "description" (.Files.Get "crds/a.yaml") }}'
        secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: '{{ .Values.word }}'}\n"
        for branches in (secret, "{{ else }}" + secret, "{{ else }}{{ fail .Values.word }}"):
            self.chart({"templates/a.yaml": described + branches + "{{ end }}"})
            self.assertIn("c/templates/a.yaml", self.output("strip", "-i", "c", status=1))

    def test_a_comparison_quotes_nothing_that_helm_prints_of_other_objects(self):
        secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {a: '%s'}\n"
        self.chart({"templates/a.yaml": secret % "{{ .Values.word }}"})
        self.chart({"templates/a.yaml": secret % "{{ .Values.word }}!"}, "d")
        self.assertIn("verify/changed", self.output("verify", "c", "d", status=1))
        self.output("diff", "c", "d", status=0)
