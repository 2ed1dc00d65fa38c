"""A loosened field keeps nulls and unknown fields, so no check that stays may see them."""

import json

from diffing import INTEGER, STRING, Diffing, crd, kinds, obj, version

PRESERVE = {"x-kubernetes-preserve-unknown-fields": True}
OPEN = obj(**PRESERVE)
ATOMIC = {"x-kubernetes-map-type": "atomic"}
PAIR = obj({"a": STRING, "b": STRING})
SCALE = {"scale": {"specReplicasPath": ".spec.o.count", "statusReplicasPath": ".status.count"}}


def of_o(**keywords):
    return {"properties": {"o": keywords}}


def rule(text):
    return {"x-kubernetes-validations": [{"rule": text}]}


# Keywords of `spec` that look into `spec.o`, each with its name in messages.
CHECKS = [
    ({"oneOf": [of_o(required=["a"]), of_o(required=["b"])]}, "the `oneOf`"),
    ({"anyOf": [of_o(maxProperties=1)]}, "the `anyOf`"),
    ({"allOf": [{"not": of_o(minProperties=2)}]}, "the `allOf`"),
    ({"not": of_o(enum=[{"a": "x"}])}, "the `not`"),
    ({"enum": [{"o": {"b": "x"}}]}, "the `enum`"),
    (rule("self == oldSelf"), "a CEL rule"),
    (rule("self.o in [oldSelf.o]"), "a CEL rule"),
]


class Loosening(Diffing):
    def loosen(self, spec, field, status=0, **keys):
        given = json.dumps(crd(version(spec, **keys))).encode()
        out, err = self.crdtrim("strip", f"--loosen={field}", "-", given=given, status=status)
        root = json.loads(out)["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
        return root["properties"]["spec"], err

    def test_a_field_that_a_check_above_looks_into_stays_as_it_is(self):
        for check, name in CHECKS:
            with self.subTest(check):
                spec = obj({"o": PAIR}, **check)
                result, err = self.loosen(spec, "spec.o", status=1)
                self.assertEqual(result, spec)
                self.assertIn(f"cannot be loosened: {name} of `spec` would see the nulls", err)
                self.assertEqual(self.loosen(spec, "spec.*")[0], spec)

    def test_it_is_loosened_together_with_that_check(self):
        for check, _ in CHECKS:
            with self.subTest(check):
                result, _ = self.loosen(obj({"o": PAIR}, **check), "spec")
                self.assertEqual(result, obj({"o": OPEN}, **PRESERVE))

    def test_a_check_that_cannot_see_inside_is_no_obstacle(self):
        for check in (
            {},
            {"oneOf": [{"required": ["o"]}, {"required": ["p"]}]},
            {"maxProperties": 1, "required": ["o"]},
            rule("has(self.o)"),
        ):
            with self.subTest(check):
                result, err = self.loosen(obj({"o": PAIR, "p": STRING}, **check), "spec.o")
                self.assertEqual(result["properties"]["o"], OPEN)
                self.assertIn("and so is a null that used to be dropped", err)

    def test_only_the_inner_object_that_is_seen_stays_closed(self):
        check = {"not": of_o(properties={"seen": {"required": ["a"]}})}
        spec = obj({"o": obj({"seen": PAIR, "other": PAIR, "name": STRING})}, **check)
        result, _ = self.loosen(spec, "spec.o")
        self.assertEqual(result["properties"]["o"], obj({"seen": PAIR, "other": OPEN}, **PRESERVE))

    def test_a_field_that_a_junctor_names_stays_declared(self):
        spec = obj({"o": PAIR}, allOf=[of_o(properties={"a": {"enum": ["x"]}})])
        result, _ = self.loosen(spec, "spec.o")
        self.assertEqual(result["properties"]["o"], obj({"a": STRING}, **PRESERVE))

    def test_the_items_of_a_set_keep_their_fields(self):
        def pairs(a):
            items = obj({"a": a, "b": STRING}, **ATOMIC)
            return {"type": "array", "x-kubernetes-list-type": "set", "items": items}

        result, _ = self.loosen(obj({"pairs": pairs(STRING | {"maxLength": 3})}), "spec")
        self.assertEqual(result["properties"]["pairs"], pairs(STRING))

    def test_what_the_scale_subresource_reads_stays_declared_or_pruned(self):
        counted = obj({"o": obj({"count": INTEGER, "a": STRING})})
        result, _ = self.loosen(counted, "spec.o", subresources=SCALE)
        self.assertEqual(result["properties"]["o"], obj({"count": INTEGER}, **PRESERVE))
        result, _ = self.loosen(obj({"o": PAIR}), "spec", subresources=SCALE)
        self.assertEqual(result["properties"]["o"], PAIR)


class Comparing(Diffing):
    def verdicts(self):
        report = self.report("verify", "old.json", "new.json", status=1)
        return {each["rule"] for each in report["findings"]}

    def test_another_tools_loosening_under_a_check_is_risky(self):
        for check, name in CHECKS:
            with self.subTest(check):
                old, new = (crd(version(obj({"o": each}, **check))) for each in (PAIR, OPEN))
                changes = self.diff(old, new)["changes"]
                risky = [each["message"] for each in changes if each["class"] == "risky"]
                self.assertIn(
                    f"`spec.o.a` is no longer declared, so {name} of `spec` may see a null that "
                    "used to be dropped",
                    risky,
                )
                self.assertIn("verify/changed", self.verdicts())

    def test_without_one_it_is_compatible_and_says_that_a_null_is_kept(self):
        report = self.diff(*(crd(version(obj({"o": each}))) for each in (PAIR, OPEN)))
        self.assertEqual({each for each, _ in kinds(report)}, {"compatible"})
        self.assertIn("so any value is kept, a null too", report["changes"][0]["message"])
        self.assertEqual(self.verdicts(), {"verify/loosened"})

    def test_new_keys_that_a_check_counts_are_risky(self):
        for opening in (PRESERVE, {"additionalProperties": True}):
            for limit, verdict in (({}, "compatible"), ({"maxProperties": 2}, "risky")):
                found = self.classes(PAIR | limit, PAIR | limit | opening)
                self.assertEqual(found, [(verdict, "unknown-fields")])

    def test_nullable_is_risky_where_the_null_has_an_effect(self):
        nullable = obj({"a": STRING | {"nullable": True}, "b": STRING})
        for name, around, verdict in (
            ("plain", lambda o: o, "compatible"),
            ("atomic map", lambda o: o | ATOMIC, "risky"),
            ("atomic list", lambda o: {"type": "array", "items": o}, "risky"),
            ("counted", lambda o: o | {"maxProperties": 1}, "risky"),
            ("compared", lambda o: obj({"o": o}, **rule("self == oldSelf")), "risky"),
        ):
            with self.subTest(name):
                found = self.classes(around(PAIR), around(nullable))
                self.assertEqual(found, [(verdict, "nullable")])

    def test_a_new_default_inside_an_atomic_value_is_risky(self):
        more = obj({**PAIR["properties"], "c": INTEGER | {"default": 1}})
        keyed = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["a"]}
        for keywords, verdict in (({}, "risky"), (keyed, "compatible")):
            old, new = (
                {"type": "array", "items": each | {"required": ["a"]}, **keywords}
                for each in (PAIR, more)
            )
            self.assertEqual(self.classes(old, new), [(verdict, "field-added")])

    def test_a_lost_format_counts_only_if_a_rule_reaches_it(self):
        def spec(text, period):
            inner = obj({"period": period})
            return obj({"o": inner, "p": obj({"period": STRING})}, **rule(text))

        duration = STRING | {"format": "duration"}
        for text, verdict, finding in (
            ("has(self.o) && self.p.period != 'a'", "compatible", "verify/loosened"),
            ("[self.o].all(x, has(x.period))", "risky", "verify/changed"),
            ("[self.o].all(x, x in [oldSelf.o])", "risky", "verify/changed"),
        ):
            with self.subTest(text):
                found = self.classes(spec(text, duration), spec(text, STRING))
                self.assertEqual(found, [(verdict, "format")])
                self.assertEqual(self.verdicts(), {finding})
