"""Kubernetes 1.35 to 1.38. No such server was run: each answer is worked out from its source."""

import json

from program import InFolder, lamps_crd

INTEGER = {"type": "integer"}
INT32 = {**INTEGER, "format": "int32"}
STRING = {"type": "string", "maxLength": 5}


def list_of(items, most=10, kind="atomic"):
    return {"type": "array", "items": items, "maxItems": most, "x-kubernetes-list-type": kind}


def record(**properties):
    return {"type": "object", "properties": properties}


FIELDS = record(
    n=INTEGER,
    text=STRING,
    either={"x-kubernetes-int-or-string": True, "maxLength": 7},
    ints=list_of(INTEGER),
    words=list_of(STRING),
    absent=list_of(INTEGER),
    many=list_of(INTEGER, 1000),
    grid=list_of(list_of(INTEGER, 3)),
    tags=list_of(STRING, kind="set"),
    ratios=list_of({"type": "number"}, kind="set"),
    pairs=list_of(list_of(INTEGER), kind="set"),
    ports=list_of(record(name=STRING, number=INTEGER)),
    labels={"type": "object", "additionalProperties": STRING, "maxProperties": 4},
    odd=record(**{"a-b": INTEGER}),
)
VALUES = {
    "n": -1,
    "text": "ab",
    "either": 3,
    "ints": [3, 1, 3, 2],
    "words": ["b", "a", "B"],
    "grid": [[1, 2], [], [3]],
    "tags": ["a", "b"],
    "ratios": [1, 2.5],
    "pairs": [[1]],
    "ports": [{"name": "b", "number": 1}, {"name": "a", "number": 1}, {"name": "b", "number": 1}],
    "labels": {"a/b": "x", "c": "y"},
}

# To read a field costs 2, size() and a comparison 1 each, and a new list 11 beside its items.
COSTS = {
    "self.ints.distinct().size() > 0": 2 + (2 * 100 + 11) + 2,
    "self.ints.sort().size() > 0": 2 + (2 * 100 + 11) + 2,
    "self.words.sort().size() > 0": 2 + (210 + 11) + 2,
    "self.ints.reverse().size() > 0": 2 + (10 + 11) + 2,
    "self.ints.slice(2, 5).size() > 0": 2 + (3 + 11) + 2,
    "self.ints.slice(4, self.n).size() > 0": 4 + (6 + 11) + 2,
    "self.grid.flatten().size() > 0": 2 + (10 + 11) + 2,
    "self.grid.flatten(3).size() > 0": 2 + (30 + 11) + 2,
    "lists.range(7).size() > 0": (7 + 11) + 2,
    # The result of sorting is taken to have an item for each pair, and a turn of all() costs 3.
    "self.ints.sort().all(x, true)": 2 + (2 * 100 + 11) + 100 * 3 + 1,
    # The binding costs 10, and map() 12 and then 13 for each item.
    "self.ints.sortBy(x, x).size() > 0": 2 + 10 + 1 + (12 + 10 * 13) + (2 * 100 + 11) + 2,
    "self.ints.includes(1)": 2 + 10,
    "self.words.includes('a')": 2 + 10 * (1 + 2),
    "self.either.includes(1)": 2 + 4 * 7,
}
TRUE = """
self.ints.distinct() == [3, 1, 2] && self.ports.distinct().size() == 2
self.ints.sort() == [1, 2, 3, 3] && self.words.sort() == ['B', 'a', 'b']
self.ints.sortBy(x, -x) == [3, 3, 2, 1] && self.ports.sortBy(p, p.name)[0].name == 'a'
self.ports.sortBy(p, p.number).map(p, p.name) == ['b', 'a', 'b']
self.labels.map(k, k).sort() == ['a/b', 'c'] && self.labels.map(k, k).sortBy(k, size(k))[0] == 'c'
self.ints.slice(1, 3) == [1, 3] && self.ints.slice(4, 4) == [] && self.ints.reverse()[0] == 2
self.grid.flatten() == [1, 2, 3] && size(self.grid.flatten(0)) == 3 && [[[1]]].flatten(5)[0] == 1
lists.range(3) == [0, 1, 2] && lists.range(0).sort() == [] && lists.range(0).distinct() == []
self.tags.reverse() != self.tags && self.tags == self.tags.reverse()
self.ints.includes(2) && !self.ints.includes('2') && self.either.includes(3)
!self.text.includes('a') && self.labels.`a/b` == 'x' && !has(self.labels.`a.b`)
self.absent.reverse() == [] || true
"""
ERRORS = """
self.ints.slice(self.n, 1) == []
self.ints.slice(2, 1) == []
self.ints.slice(0, 5) == []
self.grid.flatten(self.n) == []
dyn([dyn(1), dyn(2.0)]).sort() == []
self.absent.distinct() == [] || true
"""
UNCHECKED = """
self.labels.map(k, k).slice(0, 1) == ['c']
self.labels.map(k, k).sortBy(k, 0)[0] == 'c'
lists.range(13).sortBy(x, 0)[0] == 0
"""
# What 1.36 and 1.37 make of each.
CHANGED = {
    "lists.range(self.n) == []": ("accepted", "error"),
    "self.text.indexOf('', 9) == 2": ("refused", "accepted"),
    "self.text.indexOf('', self.n) == -1": ("accepted", "error"),
    "timestamp(0).getHours('+01:60') == 2": ("accepted", "error"),
    "dyn(self.n).orValue(1) == -1": ("accepted", "error"),
    "self.tags == ['a', 'a']": ("accepted", "refused"),
    "self.ratios == [2.5, 1.0]": ("refused", "accepted"),
    "self.pairs == self.pairs || true": ("error", "accepted"),
    "self.ints + [1] != self.ints + [2]": ("unchecked", "accepted"),
    "[self.tags].all(s, size(s + ['c']) == size(s + ['c']))": ("unchecked", "accepted"),
}


def with_rule(rule, schema=FIELDS):
    return {**schema, "x-kubernetes-validations": [{"rule": rule}]}


class NewerServers(InFolder):
    def put_crd(self, root):
        crd = lamps_crd(root)
        self.write("crd.json", json.dumps(crd).encode())

    def check(self, root, minor):
        self.put_crd(root)
        return self.report("check", "--fail-on=never", f"--kubernetes=1.{minor}", "crd.json")

    def cost(self, root, minor):
        return self.check(root, minor)["crds"][0]["cost"]["cel_cost"]

    def errors(self, spec, minor):
        findings = self.check(record(spec=spec), minor)["findings"]
        return "\n".join(each["message"] for each in findings if each["severity"] == "error")

    def validate(self, schema, value, minor, *more):
        self.put_crd(record(spec=schema))
        head = {"apiVersion": "example.com/v1", "kind": "Lamp", "metadata": {"name": "one"}}
        self.write("new.json", json.dumps({**head, "spec": value}).encode())
        flags = ("--fail-on=never", f"--kubernetes=1.{minor}", "--crds=crd.json", *more)
        return self.report("validate", *flags, "new.json")["findings"]

    def ids(self, *case):
        return [each["rule"] for each in self.validate(*case)]

    def verdict(self, rule, minor=38, values=VALUES):
        for each in self.validate(with_rule(rule), values, minor):
            if each["rule"] == "objects/unchecked":
                return "unchecked"
            return "error" if "fail with an error" in each["message"] else "refused"
        return "accepted"

    def test_a_function_is_an_error_that_names_its_version(self):
        rules = {rule: 38 if "includes" in rule else 35 for rule in COSTS}
        for rule, since in {**rules, "self.labels.`a/b` == ''": 37}.items():
            with self.subTest(rule):
                self.assertIn(f"needs 1.{since}", self.errors(with_rule(rule), since - 1))
                self.assertEqual(self.errors(with_rule(rule), since), "")

    def test_the_new_functions_are_type_checked(self):
        for rule in (
            "self.ports.sort() == []",
            "self.ports.sortBy(p, p) == []",
            "self.ints.sortBy(x) == []",
            "self.ints.flatten() == []",
            "self.ints.distinct() == self.words",
            "self.text.reverse() == ''",
            "self.odd.`a-b` == 1",
            "self.labels.`size`() == 1",
        ):
            with self.subTest(rule):
                self.assertIn("does not compile", self.errors(with_rule(rule), 38))

    def test_1_37_has_no_duration_of_an_int(self):
        spec = with_rule("duration(self.n) > duration('1s')")
        self.assertEqual(self.errors(spec, 36), "")
        self.assertIn("`duration` cannot be applied to (int)", self.errors(spec, 37))

    def test_estimated_costs(self):
        for rule, cost in COSTS.items():
            with self.subTest(rule):
                self.assertEqual(self.cost(record(spec=with_rule(rule)), 38), cost)
        for rule in ("lists.range(self.n).size() > 0", "self.ints.slice(2, 1).size() > 0"):
            self.assertIn("too costly", self.errors(with_rule(rule), 35))

    def test_1_37_prices_the_global_matches(self):
        root = record(spec=with_rule("matches(self.text, 'abcde')"))
        self.assertEqual([self.cost(root, minor) for minor in (36, 37)], [2 + 1, 2 + 3 * 2])

    def test_1_37_bounds_names(self):
        string, unbounded = {"type": "string"}, 314_573
        names = record(name=string, generateName=string)
        for field, root, scan in (
            ("name", record(), 102),
            ("generateName", record(), 101),
            ("name", record(metadata=record(name=STRING)), 2),
            ("name", record(metadata=record(name={**string, "maxLength": 300})), 102),
            # The server adds nothing to a schema that declares all four fields.
            ("name", record(apiVersion=string, kind=string, metadata=names), unbounded),
        ):
            with self.subTest(field=field, root=root):
                ruled = with_rule(f"''.startsWith(self.metadata.{field})", root)
                self.assertEqual(self.cost(ruled, 36), 3 + unbounded)
                self.assertEqual(self.cost(ruled, 37), 3 + scan)

    def test_results_of_rules(self):
        for rule in TRUE.strip().splitlines():
            with self.subTest(rule):
                self.assertEqual(self.verdict(rule), "accepted")
                self.assertEqual(self.verdict(f"!({rule})"), "refused")
        for verdict, rules in (("error", ERRORS), ("unchecked", UNCHECKED)):
            for rule in rules.strip().splitlines():
                with self.subTest(rule):
                    self.assertEqual(self.verdict(rule), verdict)

    def test_results_that_1_37_changes(self):
        for rule, verdicts in CHANGED.items():
            with self.subTest(rule):
                self.assertEqual((self.verdict(rule, 36), self.verdict(rule, 37)), verdicts)

    def test_the_cost_of_running_them_has_its_limit(self):
        for call in ("distinct()", "sort()", "sortBy(x, x)"):
            for count, verdict in ((650, "accepted"), (750, "refused")):
                with self.subTest(call=call, count=count):
                    values = {"many": list(range(count))}
                    self.assertEqual(self.verdict(f"self.many.{call} != []", 35, values), verdict)
        self.assertEqual(self.verdict("lists.range(self.n) != []", 35, {"n": 2**62}), "refused")

    def test_what_only_newer_servers_refuse_is_a_warning(self):
        for schema, value, since in (
            (INT32, 2**31, 36),
            (INT32, -(2**31) - 1, 36),
            ({**INT32, "maximum": 2**32 - 1}, 1, 36),
            ({**INTEGER, "minimum": -(2**63)}, 1, 36),
            ({**INTEGER, "minimum": 0.5}, 1, 36),
            ({**INTEGER, "multipleOf": 1.5}, 3, 36),
            ({"type": "number", "format": "float"}, 3.5e38, 36),
            ({"type": "boolean", "format": "date"}, "2024-01-01", 36),
            ({"type": "string", "format": "k8s-short-name"}, "A b", 35),
        ):
            with self.subTest(schema=schema, value=value):
                (early,) = self.validate(schema, value, since - 1)
                self.assertEqual(early["rule"], "objects/newer-server")
                self.assertEqual(early["severity"], "warning")
                self.assertEqual(self.ids(schema, value, since), ["objects/invalid"])

    def test_numbers_that_every_server_takes(self):
        for schema, value in (
            ({**INT32, "minimum": -(2**31), "maximum": 2**31 - 1}, 2**31 - 1),
            (INT32, -(2**31)),
            (INT32, 7.0),
            ({**INTEGER, "format": "int64"}, -(2**63)),
            ({**INTEGER, "format": "uint8"}, -300),
            ({"type": "number", "format": "int32"}, 2**40),
            ({"type": "number", "format": "float"}, 3.4e38),
            ({"x-kubernetes-int-or-string": True, "format": "int32"}, 2**40),
        ):
            for minor in (34, 37):
                with self.subTest(schema=schema, value=value, minor=minor):
                    self.assertEqual(self.ids(schema, value, minor), [])

    def test_an_update_may_keep_a_number_that_is_out_of_range(self):
        self.validate(INT32, 2**31, 36)
        self.write("old.json", (self.folder / "new.json").read_bytes())
        for minor in (34, 36):
            self.assertEqual(self.ids(INT32, 2**31, minor, "--saved=old.json"), [])
        self.assertEqual(self.ids(INT32, 2**32, 36, "--saved=old.json"), ["objects/invalid"])

    def test_1_36_holds_defaults_to_the_range(self):
        for spec in ({**INT32, "default": 2**32}, {**INT32, "default": 1, "maximum": 2**32}):
            with self.subTest(spec):
                self.assertEqual(self.errors(spec, 35), "")
                self.assertIn("int32", self.errors(spec, 36))
        self.assertEqual(self.errors({**INT32, "maximum": 2**32}, 36), "")

    def test_check_warns_of_the_limits_for_which_validate_refuses(self):
        for spec in (
            {**INT32, "maximum": 2**31},
            {**INTEGER, "minimum": -(2**63)},
            {"type": "number", "format": "float", "minimum": -1e39},
        ):
            with self.subTest(spec):
                ids = [each["rule"] for each in self.check(record(spec=spec), 34)["findings"]]
                self.assertEqual(ids, ["schema/suspicious"])
                self.assertEqual(self.ids(spec, 1, 36), ["objects/invalid"])

    def test_a_server_that_is_not_modelled_is_named_where_it_matters(self):
        ruled = with_rule("self > 0", INTEGER)
        for spec, minor, count in (
            (ruled, 28, 1),
            (INTEGER, 28, 0),
            (ruled, 29, 0),
            (ruled, 38, 0),
            (INTEGER, 99, 1),
        ):
            with self.subTest(spec=spec, minor=minor):
                ids = [each["rule"] for each in self.check(record(spec=spec), minor)["findings"]]
                self.assertEqual(ids, ["input/unknown-server"] * count)
        self.assertEqual(self.ids(ruled, 1, 99), ["input/unknown-server"])
        self.assertEqual(self.ids(ruled, 1, 28), [])
