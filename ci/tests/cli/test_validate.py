"""`validate` as a command: what it reads, what it says, and when it fails.

Whether a verdict is the server's is for the tests in ci/tests/cluster.
"""

import codecs
import json
import re
import textwrap
import unittest
from pathlib import Path
from xml.etree import ElementTree

from packing import chart_yaml, tgz
from program import TESTDATA, InFolder

CRD = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pumps.example.com
spec:
  group: example.com
  names: {kind: Pump, plural: pumps}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [fluid]
            x-kubernetes-validations:
            - rule: self.rate <= self.maxRate
              messageExpression: "'must be at most %d'.format([self.maxRate])"
              fieldPath: .rate
            properties:
              fluid:
                type: string
                enum: [Water, Diesel]
                x-kubernetes-validations:
                - {rule: self == oldSelf, message: cannot be changed}
              rate: {type: integer, minimum: 1, default: 5}
              maxRate: {type: integer, default: 10}
              site: {type: string, maxLength: 8}
              pin: {type: string, format: password, maxLength: 4}
              apiToken:
                type: string
                maxLength: 40
                pattern: ^tok-
                x-kubernetes-validations:
                - {rule: self.size() > 30, messageExpression: "self + ' is too short'"}
              ports: {type: array, items: {type: integer}}
              valve:
                type: object
                properties:
                  open: {type: boolean}
                  serialNumber: {type: string}
          status:
            type: object
            properties:
              running: {type: boolean}
  - name: v1beta1
    served: true
    storage: false
    deprecated: true
    deprecationWarning: move to v1
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
"""
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
DEPLOYMENT = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\n"
INVALID, UNKNOWN_FIELD = "objects/invalid", "objects/unknown-field"
UNKNOWN_KIND, UNCHECKED, NO_CRD = "objects/unknown-kind", "objects/unchecked", "objects/no-crd"


def pump(*lines, name="well", fluid="Water"):
    """`fluid` is on line 6, and the further fields of `spec` follow it."""
    head = f"apiVersion: example.com/v1\nkind: Pump\nmetadata:\n  name: {name}\nspec:\n"
    fields = [f"fluid: {fluid}", *lines] if fluid else lines
    return head + "".join(f"  {line}\n" for line in fields)


def pump_value(name="well", namespace=None, **spec):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    head = {"apiVersion": "example.com/v1", "kind": "Pump"}
    return {**head, "metadata": metadata, "spec": {"fluid": "Water", **spec}}


def as_list(*items):
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": items}, indent=1)


def stream(*documents):
    return "---\n".join(documents)


def places(report):
    return [(f["rule"], f["field"], f["line"], f["column"]) for f in report["findings"]]


def rules(report):
    return [finding["rule"] for finding in report["findings"]]


def counts(report):
    return {name: count for name, count in report["total"]["objects"].items() if count}


class Validate(InFolder):
    def setUp(self):
        super().setUp()
        self.text("crds/pumps.yaml", CRD)

    def text(self, name, content):
        return self.write(name, content.encode())

    def validate(self, *args, **options):
        return self.report("validate", "--crds", "crds", *args, **options)

    def judge(self, content, *args, status=0):
        self.text("objects.yaml", content)
        return self.validate("objects.yaml", *args, status=status)

    def only_finding(self, content, *args, status=1):
        (finding,) = self.judge(content, *args, status=status)["findings"]
        return finding


class Findings(Validate):
    def test_a_valid_object_passes(self):
        report = self.judge(pump("rate: 10"))
        self.assertEqual((report["findings"], counts(report)), ([], {"valid": 1}))

    def test_all_errors_come_at_once_and_each_at_its_place(self):
        content = pump("rate: 11", "ports: [80, http]", "valve:", "  opne: true", fluid="Oil")
        report = self.judge(content, status=1)
        expected = [
            (INVALID, "spec.fluid", 6, 10),
            (INVALID, "spec.rate", 7, 9),
            (INVALID, "spec.ports[1]", 8, 15),
            (UNKNOWN_FIELD, "spec.valve.opne", 10, 5),
        ]
        self.assertEqual((places(report), counts(report)), (expected, {"invalid": 1}))
        about = {(f["file"], f["crd"], f["version"], f["object"]) for f in report["findings"]}
        self.assertEqual(about, {("objects.yaml", "pumps.example.com", "v1", "Pump/well")})

    def test_what_the_file_lacks_is_placed_at_its_parent(self):
        missing = self.judge(pump("rate: 1", fluid=None), status=1)
        self.assertEqual(places(missing), [(INVALID, "spec.fluid", 5, 1)])
        defaulted = self.judge(pump("maxRate: 4"), status=1)
        self.assertEqual(places(defaulted), [(INVALID, "spec.rate", 5, 1)])
        self.assertIn("default", defaulted["findings"][0]["advice"][0])

    def test_a_rule_speaks_in_its_own_words(self):
        self.assertIn("must be at most 10", self.only_finding(pump("rate: 11"))["message"])

    def test_the_nearest_name_is_offered(self):
        for content, rule, meant in [
            (pump("maxrate: 7"), UNKNOWN_FIELD, "maxRate"),
            (pump(fluid="Deisel"), INVALID, "Diesel"),
            (pump().replace("Pump", "Pmup"), UNKNOWN_KIND, "Pump"),
        ]:
            with self.subTest(meant):
                finding = self.only_finding(content)
                self.assertEqual(finding["rule"], rule)
                self.assertIn(f"did you mean `{meant}`?", finding["message"])
        self.assertNotIn("did you mean", self.only_finding(pump("horsepower: 7"))["message"])

    def test_a_misspelled_group_is_hinted_at(self):
        finding = self.only_finding(stream(pump(), pump().replace("example", "exmaple")), status=0)
        self.assertEqual((finding["rule"], finding["line"]), (UNCHECKED, 8))
        self.assertIn("did you mean `example.com`?", finding["message"])

    def test_a_field_that_is_indented_too_little_is_shown_its_place(self):
        for line, path in (("rate: 1", "spec.rate"), ("labels: {}", "metadata.labels")):
            finding = self.only_finding(pump() + line)
            self.assertIn(f"did you mean `{path}`?", finding["message"])

    def test_versions(self):
        unserved = self.only_finding(pump().replace("/v1", "/v2"))
        self.assertEqual((unserved["rule"], unserved["line"]), (UNKNOWN_KIND, 1))
        self.assertIn("it serves v1 and v1beta1", unserved["message"])
        old = self.judge(pump().replace("/v1", "/v1beta1"))
        self.assertEqual((rules(old), counts(old)), (["objects/deprecated"], {"valid": 1}))
        self.assertIn("move to v1", old["findings"][0]["message"])

    def test_no_format_quotes_a_secret_or_the_whole_of_a_long_value(self):
        secrets = ("apiToken: hunter2", "pin: hunter3", "site: me:hunter4@db")
        self.text("a.yaml", stream(pump(*secrets), pump(name="b", fluid="Lava" + "a" * 900)))
        fields = [each["field"] for each in self.validate("a.yaml", status=1)["findings"]]
        self.assertEqual(set(fields), {"spec.apiToken", "spec.pin", "spec.site", "spec.fluid"})
        for name in ("text", "json", "github", "sarif", "markdown", "html", "gitlab", "junit"):
            with self.subTest(name):
                out, err = self.crdtrim("validate", ".", "--format", name, status=1)
                self.assertIn(b"Lavaaaa", out)
                self.assertNotRegex(out.decode() + err, "hunter|a{100}")

    def test_one_mistake_in_many_objects_is_folded_only_for_people(self):
        for n in range(9):
            self.text(f"deploy/{n}.yaml", pump("rtae: 1", name=f"p{n}"))
        self.text("deploy/other.yaml", pump("stie: a"))
        out = self.crdtrim("validate", ".", status=1)[0].decode()
        self.assertEqual((out.count("`spec.rtae`"), out.count("`spec.stie`")), (1, 1))
        self.assertIn("the same in 8 other places", out)
        self.assertIn("10 errors", out)
        self.assertEqual(self.crdtrim("validate", "--all", ".", status=1)[0].count(b"rtae"), 9)
        self.assertEqual(len(self.validate("deploy", status=1)["findings"]), 10)

    def test_an_object_has_at_most_a_hundred_errors(self):
        report = self.judge(pump(f"ports: [{', '.join(['x'] * 150)}]"), status=1)
        self.assertEqual(rules(report), [INVALID] * 100 + [UNCHECKED])

    def test_a_value_does_not_pass_because_one_like_it_has(self):
        """The last object differs from the others only in a field that no rule names."""
        for rule in (
            "self[0] != self[1]",
            "!(self[0] in [self[1]])",
            "self.all(x, self.exists_one(y, x == y))",
            "self.filter(x, true)[0] != self[1]",
            "dyn(self[0])['n' + 'ame'] != 'b'",
            "optional.of(self[0]) != optional.of(self[1])",
            "self.map(x, {'k': x})[0] != {'k': self[1]}",
        ):
            checks = json.dumps([{"rule": "size(self) > 0"}, {"rule": rule}])
            items = "{type: object, properties: {name: {type: string}}}"
            schema = f"items: {items}, x-kubernetes-validations: {checks}"
            self.text("crds/pumps.yaml", CRD.replace("items: {type: integer}", schema))
            objects = [pump(f"ports: [{{name: {name}}}, {{name: b}}]") for name in "aaab"]
            with self.subTest(rule):
                report = self.judge(stream(*objects), "-j1", status=1)
                self.assertEqual(counts(report), {"valid": 3, "invalid": 1})

    def test_the_output_does_not_depend_on_threads(self):
        for n in range(40):
            self.text(f"deploy/{n}.yaml", stream(pump(f"rate: {n}", name=f"p{n}"), DEPLOYMENT))
        args = ("validate", ".", "--all", "--emit", "stored")
        self.assertEqual(*(self.crdtrim(*args, "-j", jobs, status=1) for jobs in ("1", "4")))


class Inputs(Validate):
    def test_streams_and_lists(self):
        report = self.judge(stream(pump(), "# Nothing.\n", pump("rate: 0", name="b")), status=1)
        self.assertEqual(places(report), [(INVALID, "spec.rate", 16, 9)])
        self.assertEqual(counts(report), {"valid": 1, "invalid": 1})

        content = as_list(pump_value(), pump_value("b", rate=0))
        report = self.judge(content, status=1)
        ((_, _, line, column),) = places(report)
        self.assertEqual(content.split("\n")[line - 1][: column - 1].strip(), '"rate":')
        self.assertEqual(counts(report), {"valid": 1, "invalid": 1})

    def test_the_items_of_a_typed_list_take_its_kind(self):
        items = [{"metadata": {"name": "a"}, "spec": {"fluid": each}} for each in ("Water", "Oil")]
        content = json.dumps({"apiVersion": "example.com/v1", "kind": "PumpList", "items": items})
        self.assertEqual(counts(self.judge(content, status=1)), {"valid": 1, "invalid": 1})

    def test_standard_input_may_hold_the_objects_the_crds_or_both(self):
        bad = pump("rate: 0")
        self.text("bad.yaml", bad)
        for args, given in [
            (("--crds", "crds", "-"), bad),
            (("--crds", "-", "bad.yaml"), CRD),
            (("-",), stream(bad, CRD)),
        ]:
            with self.subTest(args):
                report = self.report("validate", *args, given=given.encode(), status=1)
                self.assertEqual(places(report), [(INVALID, "spec.rate", 7, 9)])
        _, err = self.crdtrim("validate", "--crds", "-", "-", status=2)
        self.assertIn("only one of", err)

    def test_files_as_people_save_them(self):
        content = pump("valve: {serialNumber: é, open: 1}", "rtae: 1")
        expected = [(INVALID, "spec.valve.open", 7, 34), (UNKNOWN_FIELD, "spec.rtae", 8, 3)]
        for name, save in {
            "LF": str.encode,
            "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
            "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
            "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
            "no last line end": lambda text: text.rstrip().encode(),
            "spaces at line ends": lambda text: text.replace("\n", " \n").encode(),
        }.items():
            with self.subTest(name):
                self.write("crds/pumps.yaml", save(CRD))
                self.write("a.yaml", save(content))
                self.assertEqual(places(self.validate("a.yaml", status=1)), expected)
                together = self.report("validate", "crds", "a.yaml", status=1)
                self.assertEqual(places(together), expected)
                self.write("saved.yaml", save(pump(fluid="Diesel")))
                changed = self.only_finding(pump(), "--saved", "saved.yaml")
                self.assertIn("cannot be changed", changed["message"])

    def test_a_broken_object_is_bad_input_and_the_others_are_judged(self):
        self.text("deploy/broken.yaml", pump("\trate: [1"))
        self.text("deploy/good.yaml", pump())
        self.text("deploy/settings.json", '{"a": [1 /* A comment. */')
        report = self.validate("deploy", status=2)
        self.assertEqual([each["file"] for each in report["errors"]], ["deploy/broken.yaml"])
        self.assertEqual([each["file"] for each in report["skipped"]], ["deploy/settings.json"])
        self.assertEqual(counts(report), {"valid": 1})

    def test_crds_are_read_from_charts_archives_and_saved_lists(self):
        item = CRD + "status: {storedVersions: [v1]}\n"
        self.text(
            "got.yaml", "apiVersion: v1\nkind: List\nitems:\n-\n" + textwrap.indent(item, "  ")
        )
        files = {"Chart.yaml": chart_yaml("c"), "templates/crd.yaml": CRD.encode()}
        for name, content in files.items():
            self.write(f"chart/{name}", content)
        self.write("c.tgz", tgz({f"c/{name}": content for name, content in files.items()}))
        self.text("a.yaml", pump("rate: 0"))
        for source in ("chart", "c.tgz", "got.yaml"):
            with self.subTest(source):
                report = self.report("validate", "--crds", source, "a.yaml", status=1)
                self.assertEqual(places(report), [(INVALID, "spec.rate", 7, 9)])

    def test_the_full_crd_finds_what_a_loosened_one_lets_through(self):
        self.text("deploy/first.yaml", pump())
        self.crdtrim("strip", "--loosen-unused", "--used-by", "deploy", "-o", "slim", "crds")
        self.text("deploy/later.yaml", pump("apiToken: " + "x" * 35, name="b"))
        self.assertEqual(counts(self.report("validate", "--crds", "slim", "deploy")), {"valid": 2})
        self.assertEqual(rules(self.validate("deploy", status=1)), [INVALID])

    def test_copies_of_a_crd_that_disagree_give_no_verdict(self):
        self.text("crds/older.yaml", CRD.replace("Water, Diesel", "Water"))
        report = self.judge(stream(pump(), pump(name="b", fluid="Diesel")))
        self.assertEqual(
            (rules(report), counts(report)), ([UNCHECKED], {"valid": 1, "unchecked": 1})
        )
        self.assertRegex(report["findings"][0]["message"], "older.yaml refuses it.*pumps.yaml")


class NotJudged(Validate):
    def unchecked(self, *paths):
        """Gives the one finding. A valid object keeps the run from failing."""
        self.text("valid.yaml", pump(name="valid"))
        report = self.validate("valid.yaml", *paths)
        (finding,) = report["findings"]
        self.assertEqual((finding["rule"], finding["severity"]), (UNCHECKED, "warning"))
        self.assertEqual(counts(report), {"valid": 1, "unchecked": 1})
        self.validate("valid.yaml", *paths, "--fail-on", "warning", status=1)
        return finding

    def test_objects_without_a_crd_are_counted_in_one_note(self):
        foreign = "apiVersion: other.org/v1\nkind: Thing\nmetadata: {name: a}\n"
        report = self.judge(stream(pump(), DEPLOYMENT, CONFIG_MAP, DEPLOYMENT, foreign))
        (note,) = report["findings"]
        self.assertEqual((note["rule"], note["severity"]), (NO_CRD, "note"))
        self.assertEqual(note["details"], ["by API group: 2 of apps, 1 of core and 1 of other.org"])
        self.assertEqual(counts(report), {"valid": 1, "without_crd": 4})

    def test_another_kind_of_a_known_group_is_wrong_only_under_crds(self):
        content = stream(pump(), pump().replace("Pump", "Turbine"))
        self.assertEqual(rules(self.judge(content, status=1)), [UNKNOWN_KIND])
        self.assertEqual(rules(self.report("validate", ".")), [NO_CRD])

    def test_a_run_that_judges_nothing_fails(self):
        self.text("built-in.yaml", CONFIG_MAP)
        self.text("pump.yaml", pump())
        for args in (("crds",), ("crds", "built-in.yaml"), ("pump.yaml",), ("--crds=crds", "-")):
            for leniency in ((), ("--fail-on", "never"), ("--disable", UNCHECKED)):
                with self.subTest(args=args, leniency=leniency):
                    report = self.report("validate", *args, *leniency, status=1)
                    messages = [
                        f["message"] for f in report["findings"] if f["severity"] == "error"
                    ]
                    self.assertRegex(messages[0], "^no object was judged")

    def test_an_object_without_a_kind_or_a_version_is_invalid(self):
        for right, wrong in (
            ("kind:", "Kind:"),
            ("apiVersion:", "apiversion:"),
            ("example.com/v1", "example.com"),
            ("example.com/v1", "v1beta1"),
        ):
            with self.subTest(wrong):
                self.text("app/objects.yaml", stream(pump(), pump().replace(right, wrong)))
                report = self.validate("app", status=1)
                self.assertEqual(rules(report), [UNKNOWN_KIND])
                self.assertEqual(counts(report), {"valid": 1, "invalid": 1})

    def test_a_failed_download_among_the_crds_is_reported(self):
        for content in ("", "404: Not Found\n"):
            self.text("crds/more.yaml", content)
            self.assertEqual(rules(self.judge(pump())), ["input/opaque"])

    def test_the_configuration_excludes_no_crd_that_is_named(self):
        self.text(".crdtrim.yaml", "exclude: [crds]\nvalidate: {crds: [crds]}\n")
        self.text("objects.yaml", pump())
        self.assertEqual(counts(self.report("validate")), {"valid": 1})

    def test_an_assertion_with_an_expression_is_no_invalid_object(self):
        finding = self.only_finding(stream(pump(), pump("(rate > `1`): true")), status=0)
        self.assertEqual(finding["rule"], UNCHECKED)

    def test_a_batch_may_have_no_custom_object(self):
        self.text("built-in.yaml", CONFIG_MAP)
        self.assertEqual(counts(self.validate("--batch", "built-in.yaml")), {"without_crd": 1})

    def test_an_encrypted_value_is_unchecked_and_the_rest_is_judged(self):
        value = "ENC[AES256_GCM,data:Tr7o,iv:1=,tag:k=,type:str]"
        sops = f"sops:\n  mac: {value}\n  version: 3.9.0\n"
        self.text("a.yaml", pump(f"apiToken: {value}") + sops)
        finding = self.unchecked("a.yaml")
        self.assertEqual((finding["field"], finding["line"]), ("spec.apiToken", 7))
        self.assertIn("sops -d", finding["message"])
        report = self.judge(pump(f"apiToken: {value}", "rate: 0") + sops, status=1)
        errors = [f["field"] for f in report["findings"] if f["severity"] == "error"]
        self.assertEqual(errors, ["spec.rate"])

    def test_a_placeholder_is_unchecked_only_where_it_would_be_refused(self):
        self.text("a.yaml", pump("rate: ${RATE}"))
        self.assertIn("placeholder", self.unchecked("a.yaml")["message"])
        self.assertEqual(counts(self.judge(pump("site: ${SITE}"))), {"valid": 1})

    def test_a_patch_is_no_invalid_object(self):
        part = pump("rate: 2", fluid=None)
        self.text("listed/kustomization.yaml", "patches:\n- path: faster.yaml\n")
        self.text("listed/faster.yaml", part)
        self.text("named/rate-patch.yaml", part)
        self.text("marked/a.yaml", pump("$patch: delete", fluid=None))
        for folder in ("listed", "named", "marked"):
            with self.subTest(folder):
                self.assertIn("pass --render", self.unchecked(folder)["advice"][0])
        self.assertEqual(rules(self.judge(part, status=1)), [INVALID])

    def test_a_base_may_lack_only_what_a_patch_sets(self):
        self.text("app/kustomization.yaml", "resources: [a.yaml]\npatches:\n- path: b.yaml\n")
        self.text("app/b.yaml", pump())
        self.text("app/a.yaml", pump("rate: 2", fluid=None))
        self.assertEqual(self.unchecked("app/a.yaml")["field"], "spec.fluid")
        self.text("app/a.yaml", pump("rate: 0"))
        self.assertEqual(rules(self.validate("app/a.yaml", status=1)), [INVALID])

    def test_a_template_says_how_to_have_it_judged(self):
        self.write("chart/Chart.yaml", chart_yaml("c"))
        for body in ("rate: {{ .Values.rate }}", "{{- toYaml .Values.spec | nindent 2 }}"):
            with self.subTest(body):
                self.text("chart/templates/pump.yaml", pump(body))
                self.assertIn("--render", self.unchecked("chart")["advice"][0])
        self.validate("chart", status=1)

    def test_check_says_that_it_passed_over_objects(self):
        self.assertNotIn(b"did not judge", self.crdtrim("check", ".")[0])
        self.text("a.yaml", stream(pump("rate: 0"), pump(name="b"), CONFIG_MAP))
        out, _ = self.crdtrim("check", ".")
        self.assertRegex(out.decode(), "did not judge 2 objects .*`crdtrim validate`")

    def test_check_runs_rules_on_defaults(self):
        rule = "x-kubernetes-validations: [{rule: self % 2 == 1}]"
        self.text("crds/pumps.yaml", CRD.replace("default: 5", f"default: 5, {rule}"))
        self.crdtrim("check", "crds")
        self.text("crds/pumps.yaml", CRD.replace("default: 10", f"default: 10, {rule}"))
        findings = self.report("check", "crds", status=1)["findings"]
        errors = [(f["rule"], f["field"]) for f in findings if f["severity"] == "error"]
        self.assertEqual(errors, [("schema/invalid", "spec.maxRate")])


class Kustomize(Validate):
    """`app` has a valid object beside the one that a test gives."""

    def build(self, content, kustomization, status=0):
        self.text("app/pump.yaml", stream(pump(name="other"), content))
        self.text("app/kustomization.yaml", "resources: [pump.yaml]\n" + kustomization)
        return self.validate(".", status=status)

    def test_a_verdict_that_the_build_would_turn_is_withheld(self):
        in_metadata = pump(name="well\n  {}")
        for content, kustomization in (
            (in_metadata.format("namespace: NAMESPACE"), "namespace: prod\n"),
            (pump(name="well-"), "nameSuffix: a\n"),
            (in_metadata.format("annotations: {port: 8080}"), ""),
            (pump("site: yes"), ""),
            (pump(name="2024-01-15"), ""),
            (pump(name="well\n  labels: {a: b/c}"), "commonLabels: {a: b}\n"),
            (pump("valve: {open: on}"), ""),
        ):
            with self.subTest(content):
                report = self.build(content, kustomization)
                self.assertEqual(counts(report), {"valid": 1, "unchecked": 1})

    def test_bad_metadata_from_a_kustomization_leaves_no_object_valid(self):
        for line in ("nameSuffix: -PR", "namespace: Prod", "labels: [{pairs: {branch: a/b}}]"):
            self.assertEqual(counts(self.build(pump(), line)), {"unchecked": 2})

    def test_what_is_wrong_in_both_forms_is_an_error(self):
        report = self.build(pump("site: yes", "rate: 0"), "namespace: prod\n", status=1)
        self.assertEqual(counts(report), {"valid": 1, "invalid": 1})

    def test_a_repeated_key_that_fails_the_build_passes_nothing(self):
        for content, line in (
            (pump("rate: 1", "rate: 2"), 15),
            (pump("<<: {rate: 1}", "<<: {site: a}"), 15),
            (pump(name="well\n  labels: {a: b, a: c}"), 12),
            (pump(name="well\n  annotations: {a: b, a: c}"), None),
            (pump("<<: {rate: 1}", "rate: 2"), None),
        ):
            with self.subTest(content):
                found = [
                    (each["rule"], each["line"]) for each in self.build(content, "")["findings"]
                ]
                self.assertEqual(found, [(UNCHECKED, line)] if line else [])
                self.text("app/kustomization.yaml", "resources: []\n")
                self.assertEqual(counts(self.validate("app")), {"valid": 2})

    def test_a_key_that_is_no_string_fails_the_build(self):
        for key in ("80", "0x10", "1.5", "true", "2020-01-01", "'80'", "!!str 80", "y", "8a"):
            with self.subTest(key):
                report = self.build(pump(name=f"well\n  labels: {{{key}: a}}"), "")
                is_string = key in ("'80'", "!!str 80", "y", "8a")
                self.assertEqual(rules(report), [] if is_string else [UNCHECKED])

    def test_an_own_key_wins_over_a_later_merge(self):
        for lines, verdict in (
            (("rate: 1", "<<: {rate: 0}"), "unchecked"),
            (("rate: 0", "<<: {rate: 1}"), "unchecked"),
            (("<<: [{rate: 1, <<: {rate: 0}}, {rate: 0}]",), "unchecked"),
            (("rate: 0", "<<: {rate: -1}"), "invalid"),
        ):
            with self.subTest(lines):
                report = self.build(pump(*lines), "", status=int(verdict == "invalid"))
                self.assertEqual(counts(report), {"valid": 1, verdict: 1})

    def test_an_alias_is_read_as_its_anchor(self):
        anchor = "status: &part {running: true, <<: {running: 1}}\n"
        self.text("crds/pumps.yaml", CRD.replace("open:", "running:"))
        for content in (
            anchor + pump("valve: *part"),
            "status: {running: &a no}\n" + pump("site: *a"),
        ):
            self.assertEqual(counts(self.build(content, "")), {"valid": 1, "unchecked": 1})

    def test_aliases_that_only_kustomize_keeps_do_not_multiply_without_end(self):
        levels = [f"- &a{n + 1} {{k: [*a{n}, *a{n}], <<: {{k: 1}}}}\n" for n in range(60)]
        content = pump() + "status:\n- &a0 {}\n" + "".join(levels)
        self.assertEqual(counts(self.build(content, "", status=1)), {"valid": 1, "invalid": 1})

    def test_a_key_such_as_on_stays_a_word(self):
        self.text("crds/pumps.yaml", CRD.replace("open:", "'on':"))
        report = self.build(pump("valve: {on: true}"), "")
        self.assertEqual(counts(report), {"valid": 1, "unchecked": 1})

    def test_a_resource_is_read_whatever_its_name(self):
        self.text("app/Kustomization", "resources: [well.txt, pumps.crd, ../app/well.txt]\n")
        self.text("app/pumps.crd", CRD)
        self.text("app/well.txt", pump("rate: 0"))
        self.text("app/unlisted.txt", pump("rate: 0"))
        for crds in ([], ["--crds=app"]):
            report = self.report("validate", *crds, "app", status=1)
            self.assertEqual(counts(report), {"invalid": 1})
            self.assertEqual(report["findings"][0]["file"], "app/well.txt")
        self.assertEqual(counts(self.validate("app", "--exclude=*.txt", status=1)), {})

    def test_a_hidden_resource_is_read(self):
        self.text("app/.base/kustomization.yaml", "resources: [../.deep]\n")
        self.text("app/.deep/kustomization.yaml", "resources: [a.yaml]\n")
        self.text("app/.deep/unlisted.yaml", pump("rate: 0"))
        for entry, file in (
            (".a.yaml", ".a.yaml"),
            (".hidden/a.yaml", ".hidden/a.yaml"),
            ("node_modules/a.yaml", "node_modules/a.yaml"),
            (".base", ".deep/a.yaml"),
        ):
            with self.subTest(entry):
                self.text(f"app/{file}", pump("rate: 0"))
                self.text("app/kustomization.yaml", f"resources: [{entry}]\n")
                findings = self.validate("app", status=1)["findings"]
                self.assertEqual([each["file"] for each in findings], [f"app/{file}"])
                self.assertEqual(counts(self.validate("app", "--exclude=*a.yaml", status=1)), {})

    def test_the_case_of_a_kustomizations_keys_does_not_matter(self):
        self.assertEqual(counts(self.build(pump(), "NameSuffix: -PR")), {"unchecked": 2})
        self.text("app/kustomization.yaml", "Resources: [a.txt]\n")
        self.text("app/a.txt", pump("rate: 0"))
        self.assertEqual(rules(self.validate("app", status=1)), [INVALID])

    def test_flux_builds_its_path_with_kustomize(self):
        flux = {"apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization"}
        self.text("app/good.yaml", pump(name="other"))
        self.text("data/example.yaml", pump("rate: 0"))
        self.text("data/kustomization.yaml", "configMapGenerator: [{files: [example.yaml]}]\n")
        for line in ("valve: {open: yes}", "rate: 1\n  rate: 2", "rate: 1\n  <<: {rate: 0}"):
            with self.subTest(line):
                self.text("flux.yaml", json.dumps({**flux, "spec": {"path": "./"}}))
                self.text("app/pump.yaml", pump(line))
                self.assertEqual(rules(self.validate(".")), [UNCHECKED, NO_CRD])

    def test_a_deployed_folder_is_read_even_if_it_is_hidden(self):
        def flux(path):
            api = "kustomize.toolkit.fluxcd.io/v1"
            return {"apiVersion": api, "kind": "Kustomization", "spec": {"path": path}}

        def argo(**spec):
            return {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "spec": spec}

        self.text("app/good.yaml", pump(name="other"))
        self.text(".gitops/inner.yaml", json.dumps(flux("./.deep/app")))
        for file in ".deep/app/a.yaml", ".deep/b.yaml", "app/.history/c.yaml":
            self.text(file, pump("rate: 0"))
        for deployment, files in (
            (flux("./crds"), []),
            (flux("./.gitops"), [".deep/app/a.yaml"]),
            (flux("app"), []),
            (argo(source={"path": ".deep/app"}), [".deep/app/a.yaml"]),
            (argo(sources=[{"path": ".deep"}]), [".deep/app/a.yaml", ".deep/b.yaml"]),
            (
                argo(template=argo(source={"path": ".deep/app"})) | {"kind": "ApplicationSet"},
                [".deep/app/a.yaml"],
            ),
        ):
            with self.subTest(deployment):
                self.text("deploy.yaml", json.dumps(deployment))
                findings = self.validate(".", status=int(bool(files)))["findings"]
                self.assertEqual([f["file"] for f in findings if f["rule"] == INVALID], files)

    def test_flux_patches_a_folder_that_has_no_kustomization(self):
        patches = [{"target": {"name": "well"}, "patch": "[{op: remove, path: /spec/rate}]"}]
        flux = {"apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization"}
        self.text("flux.yaml", json.dumps({**flux, "spec": {"path": "app", "patches": patches}}))
        self.text("app/pump.yaml", pump("rate: 0"))
        report = self.validate(".")
        self.assertEqual(rules(report), [UNCHECKED, NO_CRD])
        self.assertEqual(report["total"]["objects"]["unchecked"], 1)

    def test_local_configuration_is_not_sent(self):
        mark = 'well\n  annotations: {config.kubernetes.io/local-config: "true"}'
        self.assertEqual(counts(self.build(pump("rate: 0", name=mark), "")), {"valid": 1})

    def test_an_object_that_is_edited_is_neither_valid_nor_invalid(self):
        patch = "patch: '[{op: add, path: /spec/rate, value: 1}]'"
        self.text("app/r.yaml", "- targets: [{select: {name: well}, fieldPaths: [spec.rate]}]\n")
        self.text("app/t.yml", f"target: {{name: well}}\n{patch}\n")
        self.text("app/c.yml", "replicas: [{kind: Pump, path: spec/rate}]\n")
        self.text("app/f.yml", "kind: SuffixTransformer\nfieldSpecs: [{path: spec/rate}]\n")
        for kustomization, others in (
            (f"patches:\n- target: {{kind: Pump, name: well}}\n  {patch}\n", 1),
            (f"patches:\n- target: {{group: example.com}}\n  {patch}\n", 0),
            (f"namePrefix: a-\npatches:\n- target: {{name: a-well}}\n  {patch}\n", 1),
            ("replacements: [{path: r.yaml}]\n", 1),
            ("transformers: [t.yml]\n", 1),
            ("configurations: [c.yml]\n", 0),
            ("transformers: [f.yml]\n", 0),
            ("labels: [{pairs: {a: b}, fields: [{kind: Pump, path: spec/rate}]}]\n", 0),
        ):
            for content in (pump(), pump("rate: 0")):
                with self.subTest(kustomization):
                    objects = self.build(content, kustomization)["total"]["objects"]
                    self.assertEqual((objects["valid"], objects["unchecked"]), (others, 2 - others))

    def test_an_edit_for_other_objects_changes_no_verdict(self):
        for target in ("kind: Deployment", "group: apps", "name: tank"):
            patches = f"patches: [{{target: {{{target}}}, patch: '[{{path: /spec/rate}}]'}}]\n"
            report = self.build(pump("rate: 0"), patches, status=1)
            self.assertEqual(counts(report), {"valid": 1, "invalid": 1})

    def test_flux_patches_what_lies_under_its_path(self):
        patches = [{"target": {"name": "well"}, "patch": "[{op: remove, path: /spec/rate}]"}]
        flux = {"apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization"}
        for path, status in (("./app", 0), ("./crds", 1)):
            spec = {"path": path, "patches": patches}
            self.text("clusters/prod/app.yaml", json.dumps({**flux, "spec": spec}))
            report = self.build(pump("rate: 0"), "", status=status)
            self.assertEqual(rules(report), [INVALID if status else UNCHECKED, NO_CRD])

    def test_what_goes_into_a_config_map_is_not_sent(self):
        self.text("app/example.yaml", pump("rate: 0"))
        generator = "configMapGenerator: [{name: a, files: [key=example.yaml]}]\n"
        self.assertEqual(counts(self.build(pump(), generator)), {"valid": 2})

    def test_a_patch_excuses_only_what_its_kustomization_builds(self):
        patches = "patches:\n- target: {kind: Pump}\n  patch: '[{op: remove, path: /spec/rate}]'\n"
        self.text("prod/kustomization.yaml", "resources: []\n" + patches)
        self.assertIn(INVALID, rules(self.build(pump("rate: 0"), "", status=1)))
        self.text("prod/kustomization.yaml", "resources: [../app]\n" + patches)
        self.assertNotIn(INVALID, rules(self.build(pump("rate: 0"), "")))
        self.text("prod/kustomization.yaml", "resources: [../app]\ncomponents: [../part]\n")
        self.text("part/kustomization.yaml", "kind: Component\n" + patches)
        self.assertNotIn(INVALID, rules(self.build(pump("rate: 0"), "")))

    def test_a_patch_may_restrict_a_field_of_the_crd(self):
        path = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/site/pattern"
        patch = f"[{{op: add, path: {path}, value: ^a}}]"
        self.text("crds/kustomization.yaml", f"patches: [{{target: {{}}, patch: '{patch}'}}]\n")
        self.assertEqual(counts(self.build(pump("site: b"), "")), {"valid": 1, "unchecked": 1})

    def test_a_patch_may_add_a_field_to_the_crd(self):
        path = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/depth"
        self.text(
            "crds/kustomization.yaml",
            "resources: [pumps.yaml]\npatches:\n- target: {kind: CustomResourceDefinition}\n"
            f"  patch: '[{{op: add, path: {path}, value: {{type: integer}}}}]'\n",
        )
        self.assertEqual(rules(self.build(pump("depth: 1"), "")), [UNCHECKED])
        self.assertEqual(rules(self.build(pump("width: 1"), "", status=1)), [UNKNOWN_FIELD])
        self.assertEqual(rules(self.validate("app", status=1)), [UNKNOWN_FIELD])
        self.text("app/pump.yaml", pump("depth: 1"))
        self.assertEqual(rules(self.validate("app")), [UNCHECKED])
        without_spec = pump(fluid=None) + "  - a\n"
        self.assertEqual(rules(self.build(without_spec, "", status=1)), [INVALID])


class Doubts(Validate):
    def beside_a_valid_object(self, content, status, name="more.yaml"):
        self.text("app/good.yaml", pump(name="other"))
        self.text(f"app/{name}", content)
        return self.validate("app", status=status)

    def test_no_document_of_a_known_group_is_passed_over_in_silence(self):
        for content, rule in (
            (json.dumps([pump_value()]), UNCHECKED),
            (as_list(json.loads(as_list(pump_value()))), UNCHECKED),
            ("// a comment\n" + json.dumps(pump_value(), separators=(",", ":")), UNCHECKED),
            (pump() + pump(name="second"), UNCHECKED),
            (pump() + "items: [a]\n", UNKNOWN_KIND),
            (as_list({"apiVersion": "example.com/v1"}), UNKNOWN_KIND),
        ):
            with self.subTest(content):
                report = self.beside_a_valid_object(content, status=int(rule != UNCHECKED))
                self.assertEqual(rules(report), [rule])

    def test_the_tail_that_a_separator_cuts_off_is_reported(self):
        for tail in (
            "  rate: 0\n",
            "---\n  rate: 0\n",
            "# a\n---\n  rate: 0\n",
            "  - 80\n",
            "  kind: Ball\n",
        ):
            with self.subTest(tail):
                report = self.beside_a_valid_object(stream(pump(), tail), status=0)
                found = [(each["rule"], each["line"]) for each in report["findings"]]
                self.assertEqual(found, [(UNCHECKED, 7 + tail.count("\n"))])
        for content in (
            stream(pump(), "# the end\n"),
            stream("ref: {apiVersion: example.com/v1}\n", "a: b\n"),
        ):
            self.assertEqual(rules(self.beside_a_valid_object(content, status=0)), [])

    def test_other_programs_files_are_not_worth_a_word(self):
        for content in ("ref: {apiVersion: example.com/v1}\n", "- {op: add, path: /a}\n"):
            self.assertEqual(rules(self.beside_a_valid_object(content, status=0)), [])

    def test_what_counts_as_a_placeholder(self):
        for line, rule in (
            ("site: '{SITE_OF_PUMP}'", UNCHECKED),
            ("rate: ($rate)", UNCHECKED),
            ("valve: {'${KEY}': 1}", UNCHECKED),
            ("rate: __RATE__", UNCHECKED),
            ("site: north-__siteName__", UNCHECKED),
            ("rate: '%X%'", UNCHECKED),
            ("rate: '%N%0'", UNCHECKED),
            ("rate: __n__", UNCHECKED),
            ("rate: __App.Count__", UNCHECKED),
            ("site: v__VERSION__", UNCHECKED),
            ("site: $SITE_OFTHEBIGPUMP", UNCHECKED),
            ("site: ${SITE:=far too long}", UNCHECKED),
            ("site: north-%SITE%", UNCHECKED),
            ("rate: '#{Pump.Rate}#'", UNCHECKED),
            ("rate: #{RATE}#", UNCHECKED),
            ("ports:\n  - #{PORT}#", UNCHECKED),
            ("valve: {__KEY__: 1}", UNCHECKED),
            ("rate: 50%", INVALID),
            ("rate: 50%-60%", INVALID),
            ("site: caf%C3%A9-street", INVALID),
            ("site: APP__DB__HOST", INVALID),
            ("site: __A__ is too long anyway", INVALID),
            ("site: too-long-anyway-${A}", INVALID),
            ("rate: 0 #{RATE}#", INVALID),
            ("ports: echo ${HOME}", INVALID),
            ('ports: "${A}\\n${B}"', INVALID),
        ):
            with self.subTest(line):
                report = self.beside_a_valid_object(pump(line), status=int(rule == INVALID))
                self.assertEqual(rules(report), [rule])

    def test_a_placeholder_that_yaml_takes_for_a_comment_sets_its_field(self):
        for name in ("well", "&anchor well"):
            report = self.judge(pump(fluid="#{FLUID}#", name=name))
            self.assertEqual(counts(report), {"unchecked": 1})
        self.assertEqual(rules(self.judge(pump("rate: 1", fluid="# none"), status=1)), [INVALID])

    def test_a_placeholder_that_is_no_yaml_makes_a_template(self):
        for line in "rate: %RATE%", "site: @app.site@-1", "ports: [80, %PORT%]":
            report = self.beside_a_valid_object(pump(line), status=0)
            self.assertEqual(counts(report), {"valid": 1, "unchecked": 1})
        report = self.beside_a_valid_object(pump("rate: %5"), status=2)
        self.assertIn("quote the value", report["errors"][0]["message"])

    def test_an_api_version_that_is_not_written_out_is_unchecked(self):
        for api in "{{ .api }}", "@API@", "%GROUP%/v1", "${API}", "example.com/${V}", "v-@G@/v1":
            with self.subTest(api):
                report = self.beside_a_valid_object(pump().replace("example.com/v1", api), status=0)
                self.assertEqual(counts(report), {"valid": 1, "unchecked": 1})

    def test_a_name_between_at_signs_is_a_placeholder_but_not_in_a_word(self):
        self.assertEqual(counts(self.judge(pump(name="well-@ENV@"))), {"unchecked": 1})
        self.assertEqual(counts(self.judge(pump(name="a@b@c"), status=1)), {"invalid": 1})

    def test_braces_in_a_string_do_not_excuse_bad_yaml(self):
        report = self.beside_a_valid_object(pump('site: "{{ .Name }}"', " rate: 1"), status=2)
        self.assertEqual([error["line"] for error in report["errors"]], [8])

    def test_the_name_of_a_patch_excuses_only_what_is_missing(self):
        report = self.beside_a_valid_object(pump("rate: x", fluid=None), 1, "patch-day.yaml")
        self.assertEqual(places(report), [(INVALID, "spec.rate", 6, 9)])

    def test_a_type_that_no_server_knows_passes_nothing(self):
        self.text("crds/pumps.yaml", CRD.replace("e: boolean", "e: bool"))
        self.assertEqual(counts(self.judge(pump("valve: {open: 1}"))), {"unchecked": 1})

    def test_a_value_that_looks_like_a_secret_is_not_quoted(self):
        for value in ("--token hunter2", "X-Api-Key: hunter2", "ghp_hunter2Qx7Lm3Zp9Rt"):
            report = self.judge(pump(f"ports: '{value}'"), status=1)
            self.assertNotIn("hunter2", json.dumps(report))

    def test_a_secret_that_slips_into_a_key_is_not_quoted(self):
        for fields in ("apiToken:hunter2", "apiToken: tok-, hunter2"):
            report = self.judge(pump(fluid=None) + f"  {{fluid: Water, {fields}}}\n", status=1)
            self.assertNotIn("hunter2", json.dumps(report))


class Updates(Validate):
    def update(self, content, *saved, status=0):
        self.text("saved.json", as_list(*saved))
        return self.judge(content, "--saved", "saved.json", status=status)

    def test_transition_rules_run_only_on_an_update(self):
        self.judge(pump(fluid="Diesel"))
        content = stream(pump(fluid="Diesel"), pump(name="new", fluid="Diesel"))
        report = self.update(content, pump_value(), status=1)
        self.assertEqual(places(report), [(INVALID, "spec.fluid", 6, 10)])
        self.assertIn("as an update", report["findings"][0]["details"][0])

    def test_a_bad_value_is_forgiven_until_it_changes(self):
        old = pump_value(site="far too long")
        self.assertEqual(counts(self.update(pump("site: far too long"), old)), {"valid": 1})
        self.assertEqual(rules(self.update(pump("site: still too long"), old, status=1)), [INVALID])

    def test_an_update_must_mean_the_saved_state(self):
        for field in ("uid", "resourceVersion"):
            self.text("saved.yaml", pump(name=f"well\n  {field}: '1'"))
            for value, expected in (("1", []), ("2", [INVALID])):
                content = pump(name=f"well\n  {field}: '{value}'")
                report = self.judge(content, "--saved", "saved.yaml", status=len(expected))
                self.assertEqual(rules(report), expected)

    def test_two_outputs_in_one_document_are_refused(self):
        self.text("saved.yaml", "apiVersion: v1\nitems: []\nkind: List\n" * 2)
        self.text("objects.yaml", pump())
        _, err = self.crdtrim("validate", "--saved=saved.yaml", status=2)
        self.assertIn("saved.yaml:4:1: error: a second output", err)

    def test_namespaces_pair_objects(self):
        north, south = pump_value(namespace="north"), pump_value(namespace="south", fluid="Diesel")
        self.update(json.dumps(south), north, south)
        self.update(json.dumps(pump_value(namespace="south")), north, south, status=1)
        self.update(pump(), south, status=1)
        report = self.update(stream(pump(), pump(name="b")), north, south, pump_value("b"))
        self.assertEqual(
            (rules(report), counts(report)), ([UNCHECKED], {"valid": 1, "unchecked": 1})
        )

    def test_saved_objects_that_match_nothing_are_reported(self):
        self.assertEqual(rules(self.update(pump(), pump_value("other"))), ["input/unmatched"])
        self.text("empty.yaml", "")
        _, err = self.crdtrim("validate", "--saved", "empty.yaml", ".", status=2)
        self.assertIn("kubectl get", err)

    def test_the_saved_file_is_not_itself_judged(self):
        self.text("saved.json", as_list(pump_value(), pump_value("old", rate=0)))
        self.text("a.yaml", pump())
        for flags in ((), ("--batch",)):
            report = self.report("validate", "--saved", "saved.json", *flags, ".")
            self.assertEqual(counts(report), {"valid": 1})


class Stored(Validate):
    def test_valid_objects_are_printed_with_defaults_and_without_status(self):
        status = "status: {running: true}\n"
        self.text("a.yaml", stream(pump("site: null", name="z") + status, pump("rate: 0")))
        self.text("b.yaml", stream(CONFIG_MAP, pump("rate: 7", name="a")))
        out, err = self.crdtrim("validate", "--emit", "stored", ".", status=1)
        kept = pump("rate: 5", "maxRate: 10", name="z"), pump("rate: 7", "maxRate: 10", name="a")
        self.assertEqual(out.decode(), stream("", *kept))
        self.assertIn("`spec.rate`", err)

    def test_what_is_printed_is_read_back_as_it_was(self):
        texts = ("no", "017", "1e3", "", "a: b", "two\nlines", " #", "null")
        given = as_list(*(pump_value(valve={"serialNumber": text}) for text in texts)).encode()
        args = ("validate", "--crds", "crds", "--emit", "stored", "-")
        once, _ = self.crdtrim(*args, given=given)
        self.assertEqual(once.count(b"serialNumber"), len(texts))
        self.assertEqual(self.crdtrim(*args, given=once)[0], once)

    def test_a_default_that_does_not_fit_metadata_is_forgotten(self):
        fields = "{name: {type: string, default: 1}, namespace: {type: string, default: here}}"
        resource = (
            "{type: object, x-kubernetes-embedded-resource: true, "
            f"properties: {{metadata: {{type: object, properties: {fields}}}}}}}"
        )
        schema = f"{{type: object, additionalProperties: {resource}}}"
        self.text("crds/pumps.yaml", CRD.replace("{type: array, items: {type: integer}}", schema))
        self.text("a.yaml", pump("ports: {a: {apiVersion: v1, kind: Pod, metadata: {}}}"))
        out, _ = self.crdtrim("validate", "--crds=crds", "--emit=stored", "a.yaml")
        self.assertIn(b"      metadata:\n        namespace: here\n  ", out)
        self.assertNotIn(b"name: 1", out)

    def test_copies_of_a_crd_must_store_the_same(self):
        self.text("crds/older.yaml", CRD.replace("default: 5", "default: 6"))
        self.text("objects.yaml", pump())
        out, err = self.crdtrim("validate", "--emit", "stored", status=1)
        self.assertEqual(out, b"")
        self.assertIn("store it differently", err)

    def test_each_command_has_its_own_choices(self):
        for args, message in [
            (("--emit", "names", "validate"), "--emit takes stored, not `names`"),
            (("select", "--em", "stored"), "--emit takes manifests|"),
            (("check", "--emit", "stored"), "it belongs to select, validate"),
        ]:
            with self.subTest(args):
                self.assertIn(message, self.crdtrim(*args, status=2)[1])


class Configuration(Validate):
    flags = ()

    def setUp(self):
        super().setUp()
        self.text("deploy/a.yaml", pump(fluid="Diesel"))
        self.text("test/bad.yaml", pump("rate: 0", name="bad"))
        self.text("live/saved.json", as_list(pump_value()))

    def configured(self, config, *args, status=0):
        self.text(".crdtrim.yaml", config)
        return self.report("validate", *args, status=status)

    def test_the_section_gives_the_paths_and_flags_win(self):
        config = "paths: [crds]\nvalidate: {crds: [crds], paths: [deploy]}\n"
        self.assertEqual(counts(self.configured(config)), {"valid": 1})
        self.assertEqual(counts(self.configured(config, "test", status=1)), {"invalid": 1})
        self.text("older/pumps.yaml", CRD.replace("Water, Diesel", "Water"))
        self.assertEqual(rules(self.configured(config, "--crds", "older", status=1)), [INVALID])

    def test_its_paths_start_at_the_file(self):
        config = "validate: {crds: ../crds, paths: ../deploy, saved: ../live/saved.json}\n"
        self.text("ci/crdtrim.yaml", config)
        report = self.report("validate", "--config", "ci/crdtrim.yaml", status=1)
        self.assertEqual(places(report), [(INVALID, "spec.fluid", 6, 10)])

    def test_the_keys_for_crds_do_not_reach_objects(self):
        self.text("live/crds.yaml", CRD)
        config = "paths: [crds]\nsaved: [live/crds.yaml]\nexclude: [test, live]\n"
        report = self.configured(config)
        self.assertEqual((rules(report), counts(report)), ([], {"valid": 1}))

    def test_rules_ignore_and_overrides(self):
        for config, severities in [
            ("ignore: [{rule: objects/invalid, file: test}]", []),
            ("ignore: [{rule: objects, crd: 'pumps.*'}]", []),
            ("rules: {objects/invalid: warning}", ["warning"]),
            ("overrides: [{files: [test], rules: {objects/invalid: note}}]", ["note"]),
            ("fail-on: never", ["error"]),
        ]:
            with self.subTest(config):
                report = self.configured(config)
                self.assertEqual([each["severity"] for each in report["findings"]], severities)

    def test_an_unknown_key_is_an_error(self):
        self.text(".crdtrim.yaml", "validate: {path: [deploy]}\n")
        self.assertIn("`paths`", self.crdtrim("validate", status=2)[1])


class Baselines(Validate):
    def accept(self, content):
        self.judge(content, "--write-baseline", "base.yaml")
        return (self.folder / "base.yaml").read_text()

    def test_only_new_mistakes_are_reported(self):
        text = self.accept(pump("rate: 0", "apiToken: hunter2"))
        self.assertNotIn("hunter2", text)
        self.text("moved.yaml", "# Moved.\n" + pump("apiToken: hunter3", "rate: -1"))
        self.assertEqual(rules(self.validate("--baseline", "base.yaml", "moved.yaml")), [])
        for why, content in {
            "another cause": pump("rate: 11"),
            "another field": pump("rate: 0", "site: far too long"),
            "another object": pump("rate: 0", name="other"),
            "one more of the same": stream(pump("rate: 0"), pump("rate: 0")),
        }.items():
            with self.subTest(why):
                self.assertEqual(
                    self.only_finding(content, "--baseline=base.yaml")["rule"], INVALID
                )

    def test_check_and_validate_each_keep_the_others_part(self):
        self.text("crds/pumps.yaml", CRD.replace("minimum: 1", "minimum: 1, uniqueItems: true"))
        self.crdtrim("check", "crds", status=1)
        self.crdtrim("check", "--write-baseline", "base.yaml", "crds")
        both = self.accept(pump("rate: 0"))
        self.crdtrim("check", "--baseline", "base.yaml", "crds")
        self.crdtrim("check", "--write-baseline", "base.yaml", "crds")
        self.assertEqual((self.folder / "base.yaml").read_text(), both)
        self.validate("--baseline", "base.yaml", "objects.yaml")
        self.assertEqual(self.accept(pump()), both.partition("objects:")[0])

    def test_a_baseline_never_excuses_a_run_that_judges_nothing(self):
        self.accept(pump("rate: 0"))
        self.judge(CONFIG_MAP, "--baseline", "base.yaml", status=1)
        self.judge(CONFIG_MAP, "--write-baseline", "new.yaml", status=2)
        self.assertNotIn("new.yaml", self.names())


class Manual(unittest.TestCase):
    def test_its_output_is_that_of_the_golden_cases(self):
        page = (TESTDATA.parent / "docs/validate.md").read_text()
        transcripts = "".join(map(Path.read_text, TESTDATA.glob("cases/validate-*/expected")))
        examples = re.findall(r"(?s)```console\n(.*?)```", page)
        self.assertTrue(examples)
        for example in examples:
            self.assertIn(example, transcripts)


class Formats(Validate):
    def printed(self, name, content):
        self.text("a.yaml", content)
        return self.crdtrim("validate", ".", "--format", name, status=1)[0].decode()

    def test_a_fingerprint_stays_with_its_object(self):
        def fingerprints(*documents):
            issues = json.loads(self.printed("gitlab", stream(*documents)))
            return [issue["fingerprint"] for issue in issues]

        first, second = fingerprints(pump("rate: 0"), pump("rate: 0", name="b"))
        self.assertEqual(fingerprints(pump(), pump("rate: -1", name="b")), [second])
        self.assertNotIn(fingerprints(pump("rate: 11"))[0], (first, second))

    def test_junit_has_a_case_for_each_object_and_field(self):
        content = stream(pump("rate: 0"), pump("rate: 0", name="b"))
        cases = ElementTree.fromstring(self.printed("junit", content)).findall(".//*[failure]")
        names = [f"{INVALID} pumps.example.com v1 Pump/{name} spec.rate" for name in ("well", "b")]
        self.assertEqual([case.get("name") for case in cases], names)

    def test_sarif_describes_the_rule_and_gives_the_place(self):
        (run,) = json.loads(self.printed("sarif", pump("rate: 0")))["runs"]
        (result,) = run["results"]
        self.assertEqual(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], INVALID)
        place = result["locations"][0]["physicalLocation"]
        self.assertEqual(place["artifactLocation"]["uri"], "a.yaml")
        self.assertEqual(place["region"], {"startLine": 7, "startColumn": 9})

    def test_users_text_stays_text(self):
        odd = "\x1b[2J\n::error::##[x]</script><b>"
        objects = [pump_value(odd, fluid=odd, **{odd: 1}), {**pump_value(), "kind": odd}]
        objects += [
            {**pump_value(), "apiVersion": each} for each in (f"{odd}/v1", f"example.com/{odd}")
        ]
        content = as_list(*objects)
        for name in ("text", "github", "markdown", "junit"):
            with self.subTest(name):
                out = self.printed(name, content)
                self.assertIn("2J", out)
                self.assertNotRegex(out, r"(?m)\x1b|^\s*::error::|##\[")
        for name in ("markdown", "junit", "html"):
            self.assertNotIn("</script><b>", self.printed(name, content))
        ElementTree.fromstring(self.printed("junit", content))
        findings = json.loads(self.printed("json", content))["findings"]
        self.assertIn("</script><b>", findings[0]["message"])
