"""CEL rules without a server. testdata/cel holds what kube-apiserver 1.34.3 said of each case."""

import json

from program import TESTDATA, InFolder

RULES = "x-kubernetes-validations"
FIELDS = json.loads((TESTDATA / "cel/schema.json").read_text())
STRINGS = {"type": "array", "items": {"type": "string", "maxLength": 50}}
COSTLY = [{"rule": "self.all(x, x.contains('a'))"}]


def recorded(name):
    return [json.loads(line) for line in (TESTDATA / "cel" / name).read_text().splitlines()]


def with_rule(rule):
    return {**FIELDS, RULES: [rule if isinstance(rule, dict) else {"rule": rule}]}


def crd(spec, number=0):
    root = {"type": "object", "properties": {"spec": spec}}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": root}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"probes.g{number}.example.com"},
        "spec": {
            "group": f"g{number}.example.com",
            "scope": "Cluster",
            "names": {"plural": "probes", "kind": "Probe"},
            "versions": [version],
        },
    }


class Cel(InFolder):
    def check(self, specs, *flags):
        """For each schema of `spec`: its cost, and the findings about its rules."""
        text = "\n".join(json.dumps(crd(spec, number)) for number, spec in enumerate(specs))
        self.write("crds.json", text.encode())
        report = self.report("check", "--fail-on=never", *flags, "crds.json")
        ours = ("schema/invalid", "size/cel-cost", "size/growth")
        found = [each for each in report["findings"] if each["rule"] in ours]
        return [
            (row["cost"]["cel_cost"], [each for each in found if each["crd"] == row["name"]])
            for row in report["crds"]
        ]

    def severities(self, spec, *flags):
        return [(each["rule"], each["severity"]) for each in self.check([spec], *flags)[0][1]]

    def test_costs_are_the_servers(self):
        cases = recorded("costs.jsonl")
        specs = [{**each.get("schema", FIELDS), RULES: [each["rule"]]} for each in cases]
        for case, (cost, _) in zip(cases, self.check(specs), strict=True):
            with self.subTest(case["rule"]):
                # The server shows no figure past 10^10.
                self.assertEqual(cost if cost <= 10**10 else None, case["cost"])

    def test_verdicts_are_the_servers(self):
        cases = recorded("verdicts.jsonl")
        specs = [each.get("schema") or with_rule(each["rule"]) for each in cases]
        for case, (_, findings) in zip(cases, self.check(specs), strict=True):
            with self.subTest(str(case)[:200]):
                refused = any(each["severity"] == "error" for each in findings)
                self.assertEqual(refused, not case["accepted"])

    def test_limits_of_length_and_depth(self):
        rules = {
            "1+(" * 124 + "1" + ")" * 124 + "==1": True,
            "1+2*(" * 84 + "1" + ")" * 84 + "==1": False,
            "true?true:" * 249 + "true": True,
            "true?true:" * 250 + "true": False,
            "self.t" + ".trim()" * 248 + "==''": True,
            "self.t" + ".trim()" * 249 + "==''": False,
            "!" * 99_996 + "true": True,
            "!" * 99_998 + "true": False,
            "'" + "é" * 99_990 + "'!=''": True,
            "[" * 99_000: False,
            "self" + ".q" * 49_000: False,
        }
        results = self.check([with_rule(rule) for rule in rules])
        for (rule, accepted), (_, findings) in zip(rules.items(), results, strict=True):
            self.assertEqual(not findings, accepted, rule[:40])

    def test_what_is_not_understood_is_a_warning_without_a_cost(self):
        rules = [
            "dyn(self.t).allowed()",
            "self.?t" + ".optMap(v, v)" * 40 + ".hasValue()",
            "[1]" + ".map(a, {a: a})" * 60 + ".size() > 0",
        ]
        for cost, findings in self.check([with_rule(rule) for rule in rules]):
            self.assertIsNone(cost)
            self.assertEqual([each["severity"] for each in findings], ["warning"])

    def test_a_mistake_beside_an_unknown_function_is_still_an_error(self):
        spec = with_rule("self.t.isPalindrome() && self.nope")
        self.assertEqual(self.severities(spec, "--kubernetes=1.38"), [("schema/invalid", "error")])

    def test_an_unknown_function_is_an_error_unless_the_server_is_unknown_too(self):
        for rule in ("self.t.isPalindrome()", "self.l.countBy(x, x > 1)", "math.abs(1) == 1"):
            for minor, severity in ((29, "error"), (34, "error"), (37, "error"), (38, "warning")):
                with self.subTest(rule=rule, minor=minor):
                    found = self.severities(with_rule(rule), f"--kubernetes=1.{minor}")
                    self.assertEqual(found, [("schema/invalid", severity)])

    def test_the_warning_starts_at_nine_tenths(self):
        item = {"type": "boolean", RULES: [{"rule": "self"}]}
        sizes = {
            8_999_999: [],
            9_000_000: ["warning"],
            10_000_000: ["warning"],
            10_000_001: ["error"],
        }
        specs = [{"type": "array", "maxItems": size, "items": item} for size in sizes]
        for (size, expected), (cost, findings) in zip(
            sizes.items(), self.check(specs), strict=True
        ):
            self.assertEqual((cost, [each["severity"] for each in findings]), (size, expected))

    def test_many_rules_get_one_bound_that_fits_their_total(self):
        def lists(**bound):
            fields = {f"f{n}": {**STRINGS, **bound, RULES: COSTLY} for n in range(12)}
            return {"type": "object", "properties": fields}

        for spec in (lists(), lists(maxItems=400_000)):
            (total,) = (each for each in self.check([spec])[0][1] if not each["field"])
            self.assertIn("set all of these, each to 347222 or less", json.dumps(total))
        costs = [cost for cost, _ in self.check([lists(maxItems=n) for n in (347_222, 347_223)])]
        self.assertTrue(costs[0] <= 10**8 < costs[1], costs)

    def test_a_collapse_keeps_what_a_comparison_means(self):
        fields = [
            {"type": "string", "default": "TCP"},
            {"type": "string", "format": "date-time"},
            {**STRINGS, "x-kubernetes-list-type": "set"},
            {"type": "string"},
        ]
        for field, status in zip(fields, (1, 1, 1, 0), strict=True):
            ports = {"type": "array", "maxItems": 9, "items": {"type": "object"}}
            ports["items"]["properties"] = {"a": field}
            for rule in ("self == oldSelf", "self.ports.all(p, p in oldSelf.ports)"):
                spec = {"type": "object", "properties": {"ports": ports}, RULES: [{"rule": rule}]}
                given = json.dumps(crd(spec)).encode()
                _, err = self.crdtrim(
                    "strip", "--collapse=spec.ports", "-", given=given, status=status
                )
                self.assertEqual("compares it whole" in err, status == 1)

    def test_a_baseline_accepts_a_cost_until_it_grows(self):
        def bounded(most):
            return {**STRINGS, "maxItems": most, RULES: COSTLY}

        self.check([bounded(500_000)], "--write-baseline=base.yaml")
        written = (self.folder / "base.yaml").read_text()
        self.assertIn("baseline: 3\n", written)
        self.assertIn("cel_cost: 12000002\n", written)
        self.assertEqual(self.severities(bounded(500_001), "--baseline=base.yaml"), [])
        self.assertCountEqual(
            self.severities(bounded(900_000), "--baseline=base.yaml"),
            [("size/cel-cost", "error"), ("size/growth", "warning")],
        )

    def test_a_baseline_of_format_1_knows_no_cost(self):
        spec = {**STRINGS, "maxItems": 300_000, RULES: COSTLY}
        self.check([spec], "--write-baseline=base.yaml")
        lines = (self.folder / "base.yaml").read_text().replace("baseline: 2", "baseline: 1")
        kept = [line for line in lines.splitlines(keepends=True) if "cel_cost" not in line]
        self.write("old.yaml", "".join(kept).encode())
        self.assertEqual(self.severities(spec, "--baseline=old.yaml"), [])

    def test_a_baseline_holds_the_highest_cost(self):
        spec = with_rule("self.l.all(x, (string(self.n) + x) != '')")
        self.assertEqual(self.check([spec], "--write-baseline=base.yaml")[0][0], 2**63 - 1)
        self.assertEqual(self.severities(spec, "--baseline=base.yaml"), [])
