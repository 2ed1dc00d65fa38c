"""A stubbed version stores and merges objects as its full schema does."""

import random

from generated import INTEGER, OPEN, STRING, array, copy_of, crd, record, root_of, version
from harness import ClusterCase, Widget, read_crd
from lib.cluster import wait_until
from storage import Write

# A schema is stubbed only if that makes it smaller.
DOCS = {"description": "Old. " * 200}
ATOMIC = {"x-kubernetes-map-type": "atomic"}
SET = {"x-kubernetes-list-type": "set"}
EMBEDDED = {"x-kubernetes-embedded-resource": True}
INT_OR_STRING = {
    "x-kubernetes-int-or-string": True,
    "anyOf": [{"type": "integer"}, {"type": "string"}],
}


def keyed(*keys):
    return {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": list(keys)}


def map_of(values, keywords=None):
    return {"type": "object", "additionalProperties": values, **(keywords or {})}


PARTS = array(record({"required": ["name"]}, name=STRING, size=INTEGER), keyed("name"))
PORT = record(
    {"required": ["port"]}, port=INT_OR_STRING, protocol={**STRING, "default": "TCP"}, name=STRING
)
SPEC = record(
    parts=PARTS,
    ports=array(PORT, keyed("port", "protocol")),
    tags=array(STRING, SET),
    selector=map_of(STRING, ATOMIC),
    groups=map_of(record(parts=PARTS)),
    maybe={**PARTS, "nullable": True},
    inner=record(EMBEDDED, spec=record(tags=array(STRING, SET))),
    plain=array(STRING),
)


def owners(widget):
    """What each manager owns."""
    entries = widget.get("v1").json()["metadata"].get("managedFields", [])
    return {(e["manager"], e["apiVersion"].split("/")[1]): e["fieldsV1"] for e in entries}


def some_spec(rng):
    def some(*items):
        return rng.sample(items, rng.randint(1, len(items)))

    def parts():
        return [{"name": name, "size": rng.randint(1, 2)} for name in some("a", "b", "c")]

    ports = some({"port": 80}, {"port": "web"}, {"port": 53, "protocol": "UDP"})
    inner = {"apiVersion": "v1", "kind": "Thing", "spec": {"tags": some("a", "b", "c")}}
    fields = {
        "parts": parts(),
        "ports": [{**port, "name": rng.choice("xy")} for port in ports],
        "tags": some("a", "b", "c"),
        "selector": dict.fromkeys(some("a", "b"), "yes"),
        "groups": {name: {"parts": parts()} for name in some("g", "h")},
        "maybe": parts(),
        "inner": inner,
        "plain": some("a", "b"),
    }
    return fields if rng.random() < 0.2 else dict(rng.sample(sorted(fields.items()), 3))


class Stubs(ClusterCase):
    def start(self, spec):
        """A CRD that stores v1beta1 and serves v1 too, and its object."""
        manifest = crd(
            version("v1beta1", record(DOCS, spec=spec), storage=True),
            version("v1", record({"description": "New."}, spec=spec)),
        )
        self.create(manifest)
        return manifest, Widget(self.cluster, manifest)

    def retire(self, manifest, widget, *, stub=True):
        manifest = copy_of(manifest)
        old, new = manifest["spec"]["versions"]
        old.update(storage=False, served=False)
        new.update(storage=True)
        if stub:
            manifest = self.stripped(manifest, "--stub-unserved")
            self.assertNotIn("description", root_of(manifest))
        self.assert_status(self.update(manifest), 200)
        wait_until(lambda: widget.get("v1beta1").status == 404, "v1beta1 to go")

    def test_a_manager_of_the_old_version_still_owns_its_items(self):
        manifest, widget = self.start(SPEC)
        a, b, c = ({"name": name, "size": 1} for name in "abc")
        self.assert_status(widget.apply("v1beta1", {"parts": [a, b]}), 201)
        self.retire(manifest, widget)
        taken = {"parts": [{**a, "size": 2}]}
        self.assert_status(widget.apply("v1", taken, "second", force=False), 409)
        self.assert_status(widget.apply("v1", {"parts": [c]}, "second", force=False), 200)
        self.assert_status(widget.apply("v1", {"parts": [a]}), 200)
        self.assertEqual(widget.spec("v1"), {"parts": [a, c]})

    def test_a_manager_that_withdraws_leaves_the_field_of_one_in_the_old_version(self):
        manifest, widget = self.start(record(o=record(a=STRING, b=STRING)))
        self.assert_status(widget.apply("v1", {"o": {"a": "one"}}), 201)
        self.assert_status(widget.apply("v1beta1", {"o": {"b": "two"}}, "second"), 200)
        self.retire(manifest, widget)
        nothing = Write("first", "v1", {"metadata": {"name": "one"}})
        self.assertEqual(nothing.send(self.cluster, manifest).status, 200)
        self.assertEqual(widget.spec("v1"), {"o": {"b": "two"}})

    def test_apply_needs_the_fields_of_a_version_in_which_nothing_was_stored(self):
        root = record(spec=record(a=STRING, b=STRING))
        manifest = crd(version("v1beta1", root), version("v1", root, storage=True))
        self.create(manifest)
        widget = Widget(self.cluster, manifest)
        self.assert_status(widget.apply("v1beta1", {"b": "old"}), 201)
        del root_of(manifest)["properties"]["spec"]["properties"]["b"]
        self.retire(manifest, widget, stub=False)
        wait_until(lambda: widget.apply("v1", {"a": "new"}, "second").status == 500, "a failure")

    def test_a_stored_object_still_gets_the_defaults_of_its_version(self):
        manifest, widget = self.start(record(size=INTEGER, mode=STRING))
        self.assert_status(widget.apply("v1beta1", {"size": 1}), 201)
        root_of(manifest)["properties"]["spec"]["properties"]["mode"]["default"] = "fast"
        self.assert_status(self.update(manifest), 200)
        defaulted = {"size": 1, "mode": "fast"}
        wait_until(lambda: widget.spec("v1") == defaulted, "the new default")
        self.retire(manifest, widget)
        self.assertEqual(widget.spec("v1"), defaulted)

    def history(self, seed, *, stub):
        """All that the server answers while three managers apply, before and after the upgrade."""
        rng = random.Random(seed)
        manifest, widget = self.start(SPEC)
        for manager in ("first", "second"):
            self.assertLess(widget.apply("v1beta1", some_spec(rng), manager).status, 300)
        self.retire(manifest, widget, stub=stub)
        answers = []
        for manager in ("third", "third", "first", "third", "first", "second"):
            spec = some_spec(rng)
            for force in (False, True):
                status = widget.apply("v1", spec, manager, force=force).status
                answers.append((status, widget.spec("v1"), owners(widget)))
        return answers

    def test_managers_fare_as_under_the_full_schema(self):
        statuses = set()
        for seed in range(6):
            with self.subTest(seed=seed):
                full = self.history(seed, stub=False)
                statuses |= {status for status, _, _ in full}
                self.assertEqual(self.history(seed, stub=True), full)
        self.assertEqual(statuses, {200, 409})

    def test_the_server_accepts_each_kind_of_stub(self):
        box = record({"required": ["size"]}, size={**INTEGER, "minimum": 1}, name=STRING)
        labels = map_of(STRING, {"default": {"a": "b"}})
        thing = {"apiVersion": "v1", "kind": "Thing", "spec": {"size": 1}}
        untyped = {"x-kubernetes-preserve-unknown-fields": True}
        fields = {
            "every marker": SPEC,
            "a default with fields": {**box, "default": {"size": 1, "name": "a"}},
            "a default with items": array(array(box), {"default": [[{"size": 1}]]}),
            "a default of a map list": {**PARTS, "default": [{"name": "a", "size": 1}]},
            "a default of a map": map_of(box, {"default": {"a": {"size": 1}}}),
            "a default of a map's values": map_of({**box, "default": {"size": 1}}),
            "a null in a default": record(
                {"default": {"parts": None}}, parts={**PARTS, "nullable": True}
            ),
            "an int-or-string default": {**INT_OR_STRING, "default": "10%"},
            "a default without a type": {**untyped, "default": [1, {"a": "b"}]},
            "fields without a type": {**untyped, "properties": {"parts": PARTS}},
            "a set of maps": array({**box, **ATOMIC}, SET),
            "a set of lists": array(array(box, {"x-kubernetes-list-type": "atomic"}), SET),
            "a set of int-or-string": array(INT_OR_STRING, SET),
            "an embedded default": record({**EMBEDDED, "default": thing}, spec=box),
            "embedded metadata": record(
                EMBEDDED, kind={**STRING, "default": "Thing"}, metadata=record(labels=labels)
            ),
            "an open embedded resource": {**OPEN, **EMBEDDED},
            "any other fields": record({"additionalProperties": True}, parts=PARTS),
        }
        metadata = record(name={**STRING, "maxLength": 9})
        for name, field in fields.items():
            with self.subTest(name):
                root = record(DOCS, metadata=metadata, spec=field)
                manifest = crd(
                    version("v1beta1", root, served=False, subresources={"status": {}}),
                    version("v1", OPEN, storage=True),
                )
                self.assert_status(self.dry_run(manifest), 201)
                path = self.write("crd.yaml", manifest)
                self.crdtrim("strip", "-i", "--stub-unserved", path)
                stubbed = read_crd(path)
                self.assertEqual(list(root_of(stubbed)["properties"]), ["metadata", "spec"])
                self.assert_status(self.dry_run(stubbed), 201)
                self.crdtrim("strip", "--check", "--stub-unserved", path)
                self.assertEqual(self.report("check", path)["findings"], [])
