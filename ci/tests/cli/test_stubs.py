"""A stub is a loosened root, and `diff` and `verify` know what one can change."""

import json

from diffing import INTEGER, STRING, Diffing, crd, kinds, obj, saved, version

PRESERVE = {"x-kubernetes-preserve-unknown-fields": True}
OPEN = obj(**PRESERVE)
TAGS = {"type": "array", "items": STRING, "x-kubernetes-list-type": "set"}
FIELDS = {f"field{number}": STRING for number in range(20)}
SPEC = obj({"o": obj({"a": STRING, "b": STRING}), "size": INTEGER | {"default": 1}, **FIELDS})


def root_of(manifest):
    return manifest["spec"]["versions"][0]["schema"]["openAPIV3Schema"]


def with_old(root):
    old = {**version({}, "v1alpha1", served=False), "schema": {"openAPIV3Schema": root}}
    return crd(old, version(obj({"new": STRING})))


FULL = with_old(obj({"spec": SPEC}))


class Stubs(Diffing):
    def rewritten(self, manifest, *args):
        return json.loads(self.crdtrim(*args, "-", given=json.dumps(manifest).encode())[0])

    def test_every_way_to_a_stub_gives_the_loosened_root(self):
        spec = obj({"o": OPEN, "size": INTEGER | {"default": 1}}, **PRESERVE)
        expected = obj({"spec": spec}, **PRESERVE)
        self.assertEqual(root_of(self.rewritten(FULL, "strip", "--loosen=.")), expected)
        size = len(json.dumps(FULL, separators=(",", ":"))) - 100
        for args in (
            ["strip", "--stub-unserved"],
            ["strip", "--fix=versions/unserved"],
            ["fit", "--allow=stub", f"--max-size={size}", "--headroom=0"],
        ):
            with self.subTest(args):
                self.assertEqual(root_of(self.rewritten(FULL, *args)), expected)

    def test_verify_calls_it_a_loosening(self):
        self.put("old.json", FULL)
        self.put("new.json", self.rewritten(FULL, "strip", "--stub-unserved"))
        report = self.report("verify", "old.json", "new.json", status=1)
        self.assertEqual([each["rule"] for each in report["findings"]], ["verify/loosened"])

    def harms(self, old, new, *stored):
        """With `stored`, a saved CRD says which versions hold objects."""
        self.put("saved.json", saved(old, *stored))
        report = self.diff(old, new, *(["--saved=saved.json"] if stored else []))
        return [each["message"] for each in report["changes"] if each["class"] != "compatible"]

    def test_it_is_risky_unless_nothing_is_stored_in_the_version(self):
        stubbed = self.rewritten(FULL, "strip", "--stub-unserved")
        for stored in ((), ("v1alpha1", "v1")):
            (harm,) = self.harms(FULL, stubbed, *stored)
            self.assertIn("a stored field that was pruned on reading comes back", harm)
        self.assertEqual(self.harms(FULL, stubbed, "v1"), [])

    def test_so_is_any_other_way_to_prune_less(self):
        rows = {"type": "array", "items": obj({"a": STRING})}
        old, new = with_old(obj({"rows": rows}, **PRESERVE)), with_old(OPEN)
        self.assertEqual(kinds(self.diff(old, new)), [("risky", "field-removed")])

    def test_one_that_merges_otherwise_is_risky_though_nothing_is_stored(self):
        plain = {key: value for key, value in TAGS.items() if key != "x-kubernetes-list-type"}
        for before, after, text in (
            ({"o": obj({"a": STRING})}, None, "server-side apply deletes other managers'"),
            ({"tags": TAGS}, None, "is defaulted, merged or compared otherwise"),
            ({"tags": TAGS}, {"tags": plain}, "changes its list type"),
        ):
            with self.subTest(text):
                old, new = (with_old(obj(each, **PRESERVE)) for each in (before, after))
                (harm,) = self.harms(old, new, "v1")
                self.assertIn(text, harm)
                self.assertIn("objects' managedFields may name it", harm)
                report = self.report("verify", "old.json", "new.json", status=1)
                self.assertEqual([each["rule"] for each in report["findings"]], ["verify/changed"])

    def test_so_is_a_schema_that_server_side_apply_cannot_read_objects_by(self):
        old = with_old(obj({"a": STRING, "b": STRING}))
        for fields in ({"a": STRING}, {"a": STRING, "b": INTEGER}):
            (harm,) = self.harms(old, with_old(obj(fields)), "v1")
            self.assertIn("objects' managedFields may name it", harm)

    def test_a_v1beta1_crd_keeps_its_schema_with_a_note(self):
        legacy = {**FULL, "apiVersion": "apiextensions.k8s.io/v1beta1"}
        given = json.dumps(legacy).encode()
        out, err = self.crdtrim("strip", "--stub-unserved", "-", given=given)
        self.assertEqual(out, given)
        self.assertIn("keeps the schema of its unserved version v1alpha1: v1beta1 may prune", err)
