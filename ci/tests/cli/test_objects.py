"""Verdicts on objects where the API server does the unexpected. Each is that of a 1.34 server.

ci/tests/cluster/test_objects.py holds generated cases to a real one.
"""

import json

from program import InFolder

STRING = {"type": "string"}
INTEGER = {"type": "integer"}
OPEN = {"x-kubernetes-preserve-unknown-fields": True}
EMBEDDED = {"x-kubernetes-embedded-resource": True}
TAGS = {"type": "array", "items": STRING, "maxItems": 5, "x-kubernetes-list-type": "set"}
POD = {"apiVersion": "v1", "kind": "Pod"}
LARGEST = 2**63 - 1
SERVERS_OWN = {"uid": "1", "resourceVersion": "7", "generation": 3, "namespace": "default"}


def record(keywords=None, /, **properties):
    return {"type": "object", "properties": properties, **(keywords or {})}


def rule(text, **more):
    return {"x-kubernetes-validations": [{"rule": text, **more}]}


def lamp(content):
    metadata = {"name": "desk", **content.get("metadata", {})}
    return {"apiVersion": "example.com/v1", "kind": "Lamp", **content, "metadata": metadata}


class Objects(InFolder):
    def command(self, root, content, old=None, **more):
        version = {"name": "v1", "served": True, "storage": True, **more}
        spec = {
            "group": "example.com",
            "names": {"kind": "Lamp", "plural": "lamps"},
            "scope": "Namespaced",
            "versions": [{**version, "schema": {"openAPIV3Schema": root}}],
        }
        crd = {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": "lamps.example.com"},
            "spec": spec,
        }
        files = {"crd.json": crd, "new.json": lamp(content), "old.json": lamp(old or {})}
        for name, manifest in files.items():
            self.write(name, json.dumps(manifest).encode())
        saved = [] if old is None else ["--saved=old.json"]
        return ["validate", "--fail-on=never", "--crds=crd.json", *saved, "new.json"]

    def errors(self, *case, **more):
        """The message for each field. Nothing may be unchecked."""
        findings = self.report(*self.command(*case, **more))["findings"]
        findings = [each for each in findings if each["rule"] != "objects/newer-server"]
        self.assertEqual([each for each in findings if each["severity"] != "error"], [])
        return {each["field"]: each["message"] for each in findings}

    def assert_fields(self, fields, *case, **more):
        self.assertEqual(list(self.errors(*case, **more)), fields)

    def assert_takes(self, schema, accepted=(), refused=()):
        for value in (*accepted, *refused):
            with self.subTest(schema=schema, value=value):
                fields = ["spec"] if value in refused else []
                self.assert_fields(fields, record(spec=schema), {"spec": value})

    def stored(self, *case):
        return self.crdtrim(*self.command(*case), "--emit=stored")[0].decode()

    def test_a_limit_beyond_int64_is_the_lowest_integer(self):
        self.assert_takes({**INTEGER, "maximum": LARGEST}, [-(2**63)], [-1, 0, LARGEST])
        self.assert_takes({**INTEGER, "maximum": LARGEST - 1023}, [1], [LARGEST])
        self.assert_takes({**INTEGER, "minimum": 1e30}, [1])
        self.assert_takes({**INTEGER, "multipleOf": 1e30}, refused=[0])
        self.assert_takes({"type": "number", "maximum": LARGEST}, [1.5], [1])
        self.assert_takes({"type": "number", "enum": [-(2**63)]}, [1e30], [1])
        errors = self.errors(record(spec={**INTEGER, "maximum": LARGEST}), {"spec": 1})
        self.assertIn("takes for a negative number", errors["spec"])

    def test_the_formats_of_names_do_not_apply_yet(self):
        self.assert_takes({**STRING, "format": "k8s-short-name"}, ["a", "A b"], [[]])
        self.assert_takes({**STRING, "format": "k8s-long-name"}, ["a..b"])

    def test_a_card_needs_an_issuer_and_its_sum(self):
        accepted = ["4111 1111 1111 1111", "4222222222222", "378282246310005", "30569309025904"]
        refused = ["4111 1111 1111 1112", "2223003122003222", "0000000000000", "378282246310005 0"]
        self.assert_takes({**STRING, "format": "creditcard"}, accepted, refused)

    def test_a_host_is_measured_in_bytes(self):
        accepted = ["a" * 63 + ".com", "é" * 31, "a." * 126 + "com"]
        refused = ["a" * 64 + ".com", "é" * 32, "a." * 127 + "co"]
        self.assert_takes({**STRING, "format": "hostname"}, accepted, refused)

    def test_a_junctor_can_forbid_additional_properties(self):
        closed = record({"allOf": [{"additionalProperties": False}]}, a=STRING)
        self.assert_fields(["spec.a"], record(spec=closed), {"spec": {"a": "b"}})
        self.assert_takes(
            record({"not": {"additionalProperties": False}}, a=STRING), [{"a": "b"}], [{}]
        )

    def test_a_dropped_status_is_still_decoded(self):
        root = record(status=record(count=INTEGER, pod=record(EMBEDDED | OPEN)))
        for fields, status in [
            ([], {"count": "a", "pod": {}}),
            (["status.count.a"], {"count": {"a": 1}}),
            (["status.pod.kind"], {"pod": {"kind": 1}}),
        ]:
            self.assert_fields(fields, root, {"status": status}, subresources={"status": {}})

    def test_a_resource_is_read_before_it_is_defaulted(self):
        metadata = record({"default": {"name": "given"}}, name=STRING)
        root = record(spec=record(EMBEDDED, kind={**STRING, "default": "Pod"}, metadata=metadata))
        self.assert_fields(["spec.kind"], root, {"spec": {**POD, "kind": None}})
        self.assertIn("name: given", self.stored(root, {"spec": POD}))
        self.assertNotIn("name: given", self.stored(root, {"spec": {**POD, "metadata": None}}))

    def test_an_empty_default_in_metadata_is_none(self):
        labels = record({"default": {}}, a={**STRING, "default": "b"})
        metadata = record(namespace={**STRING, "default": ""}, labels=labels)
        root = record(spec=record(EMBEDDED, metadata=metadata))
        self.assertIn("  metadata: {}\n", self.stored(root, {"spec": {**POD, "metadata": {}}}))

    def test_a_default_is_pruned(self):
        """The server does not judge the defaults below additionalProperties in advance."""
        for fields, bound in [([], {"maxProperties": 0}), (["spec.k.a"], {"minProperties": 1})]:
            values = record(a=record({**bound, "default": {"z": 1}}))
            root = record(spec={"type": "object", "additionalProperties": values})
            self.assert_fields(fields, root, {"spec": {"k": {}}})

    def test_no_rule_runs_where_cel_sees_nothing(self):
        flag = {"type": "boolean", **rule("self")}
        self.assert_takes({**OPEN, "properties": {"on": flag}}, [{"on": False}])
        never = {**STRING, **rule("self == 'a'")}
        root = record(spec=record(EMBEDDED, metadata=record(name=never, namespace=never)))
        content = {"spec": {**POD, "metadata": {"name": "b", "namespace": "b"}}}
        self.assert_fields(["spec.metadata.name"], root, content)

    def test_a_rule_on_embedded_metadata_passes_nothing_by_what_the_server_hides(self):
        labels = {"type": "object", "additionalProperties": STRING}
        root = record(
            spec=record(EMBEDDED, metadata=record(rule("has(self.labels)"), labels=labels))
        )
        command = self.command(root, {"spec": {**POD, "metadata": {"labels": {"a": "b"}}}})
        self.assertEqual(self.report(*command)["total"]["objects"]["unchecked"], 1)

    def test_a_comparison_that_may_or_may_not_panic_is_unchecked(self):
        item = record({"x-kubernetes-map-type": "atomic"}, a=INTEGER)
        items = {"type": "array", "items": item, "maxItems": 2, "x-kubernetes-list-type": "set"}
        root = record(spec=record(rule("self != oldSelf"), items=items, size=INTEGER))
        new, old = ({"spec": {"items": [{"a": 1}], "size": size}} for size in (1, 2))
        report = self.report(*self.command(root, new, old))
        self.assertEqual(report["total"]["objects"]["unchecked"], 1)

    def test_a_field_path_may_lead_through_absent_fields(self):
        spec = record(rule("has(self.a)", fieldPath=".a.b"), a=record(b=STRING))
        self.assert_fields(["spec.a.b"], record(spec=spec), {"spec": {}})
        spec = record(rule("self.c == 1", fieldPath=".a.b"), a=record(b=STRING), c=INTEGER)
        new, old = {"spec": {"a": [], "c": 2}}, {"spec": {"a": [], "c": 1}}
        self.assert_fields(["spec.a.b"], record(spec=spec), new, old)

    def test_nothing_is_forgiven_within_a_junctor(self):
        small = {"properties": {"a": {"maximum": 1}}}
        old, new = {"spec": {"a": 2, "b": 1}}, {"spec": {"a": 2, "b": 2}}
        for fields, junctor in [
            (["spec.a"], {"allOf": [small]}),
            (["spec"], {"anyOf": [small]}),
            ([], {"oneOf": [small, {}]}),
            ([], {"not": small}),
        ]:
            root = record(spec=record(junctor, a=INTEGER, b=INTEGER))
            self.assert_fields(fields, root, new, old)
            self.assert_fields([], root, old, old)

    def test_a_junctor_says_what_each_of_its_schemas_has_against_a_value(self):
        choices = [{"properties": {"a": {"maximum": 1}}}, {"minProperties": 2}]
        root = record(spec=record({"anyOf": choices}, a=INTEGER))
        (finding,) = self.report(*self.command(root, {"spec": {"a": 2}}))["findings"]
        self.assertIn("for the first, `spec.a` is the number 2, but `maximum`", finding["message"])
        self.assertIn("for the second, it has 1 field, but `minProperties`", finding["message"])

    def test_finalizers_are_not_forgiven(self):
        content = {"metadata": {"finalizers": ["a b"]}}
        self.assert_fields(["metadata.finalizers[0]"], record(), content, {})

    def test_an_unchanged_value_is_forgiven_from_1_30(self):
        root = record(spec={**INTEGER, "maximum": 1, **rule("self < 2")})
        command = self.command(root, {"spec": 2}, {"spec": 2})
        for release, errors in [("1.29", 2), ("1.30", 0)]:
            findings = self.report(*command, f"--kubernetes={release}")["findings"]
            self.assertEqual([each["field"] for each in findings], ["spec"] * errors)

    def test_adding_to_a_set_changes_it_for_the_next_rule(self):
        rules = [{"rule": f"size(self + ['b']) {each}"} for each in ("== 2", "> 1")]
        root = record(spec={**TAGS, "x-kubernetes-validations": rules})
        for spec, verdict in ((["a"], "unchecked"), (["a", "b"], "valid")):
            report = self.report(*self.command(root, {"spec": spec}))
            self.assertEqual(report["total"]["objects"][verdict], 1)

    def test_the_message_of_a_forgiven_rule_has_its_cost(self):
        """Each message costs about 2,400 for each item of `few`."""
        numbers = {"type": "array", "items": INTEGER, "maxItems": 800}
        message = "self.few.all(x, self.many.all(y, true)) ? 'a' : 'b'"
        for count, few, verdict in (
            (1, 300, "invalid"),
            (1, 500, "unchecked"),
            (15, 300, "unchecked"),
        ):
            rules = [{"rule": f"{n} < 0", "messageExpression": message} for n in range(count)]
            costly = record({"x-kubernetes-validations": rules}, few=numbers, many=numbers)
            root = record(count={**INTEGER, **rule("self < 2")}, spec=costly)
            spec = {"few": [0] * few, "many": [0] * 800}
            report = self.report(*self.command(root, {"count": 2, "spec": spec}, {"spec": spec}))
            self.assertEqual(report["total"]["objects"][verdict], 1, (count, few))

    def test_a_repeated_value_is_judged_each_time_as_at_first(self):
        checks = [{"rule": "self.a != 'x'"}, {"rule": "!has(self.b) || self.b != 'x'"}]
        item = record({"x-kubernetes-validations": checks}, a=STRING, b=STRING)
        root = record(spec={"type": "array", "items": item})
        spec = [{"a": "y"}, {"a": "x"}, {"a": "y", "b": "x"}, {"a": "y", "b": "xy"}] * 4
        wrong = [f"spec[{n}]" for n in range(16) if n % 4 in (1, 2)]
        report = self.report(*self.command(root, {"spec": spec}))
        self.assertEqual(sorted(each["field"] for each in report["findings"]), sorted(wrong))

    def test_a_repeated_value_costs_each_time(self):
        """Each item costs about 100,000, and an object may cost 10,000,000."""
        costly = "self.all(x, self.all(y, self.all(z, true)))"
        checks = {"x-kubernetes-validations": [{"rule": "true"}, {"rule": costly}]}
        item = {"type": "array", "items": INTEGER, "maxItems": 32, **checks}
        root = record(spec={"type": "array", "items": item, "maxItems": 200})
        for count, verdict in (50, "valid"), (200, "invalid"):
            report = self.report(*self.command(root, {"spec": [[0] * 32] * count}))
            self.assertEqual(report["total"]["objects"][verdict], 1, count)

    def test_the_generation_counts_a_change_that_cel_overlooks(self):
        root = record(rule("self == oldSelf"), spec=TAGS, data=record(OPEN, a=STRING))
        self.assert_fields([""], root, {"spec": ["a", "b"]}, {"spec": ["b", "a"]})
        self.assert_fields([""], root, {"data": {"b": 1}}, {"data": {"c": 1}})
        self.assertNotIn("generation", self.stored(root, {"spec": ["a"]}, {"spec": ["a"]}))

    def test_managed_fields_may_change_if_a_value_has_become_atomic(self):
        managers = [{"manager": "a", "fieldsV1": {"f:spec": {".": {}, "f:a": {}}}}]
        old = {"metadata": {"managedFields": managers}, "spec": {"a": "b"}}
        for verdict, kind in (("valid", "granular"), ("unchecked", "atomic")):
            spec = record({"x-kubernetes-map-type": kind}, a=STRING)
            root = record(rule("self == oldSelf"), spec=spec)
            report = self.report(*self.command(root, {"spec": {"a": "b"}}, old))
            self.assertEqual(report["total"]["objects"][verdict], 1)

    def test_the_servers_own_metadata_is_no_change(self):
        root = record(rule("self == oldSelf"), spec=INTEGER)
        old = {"metadata": SERVERS_OWN, "spec": 1}
        self.assert_fields([], root, {"spec": 1}, old)
        self.assert_fields([""], root, {"spec": 2}, old)
        self.assert_fields([""], root, {"metadata": {"labels": {"a": "b"}}, "spec": 1}, old)
