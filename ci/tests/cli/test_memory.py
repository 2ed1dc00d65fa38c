"""The program counts a schema as the calibration of its memory model does."""

import copy
import json

from lib.calibration.compiled import CompiledModel
from lib.calibration.generate import Recipe, generate
from lib.calibration.measure import as_definition
from lib.calibration.schema import PRESERVE, features, json_features
from program import InFolder

TEXT = {"type": "string", "description": "Some text."}
OBJECT = {"type": "object", "description": "A pair.", "properties": {"a": TEXT, "b": TEXT}}
# Each `spec`, and how many of its nodes OpenAPI v2 leaves out.
SPECS = {
    "closed": (OBJECT, 0),
    "preserves unknown fields": ({**OBJECT, PRESERVE: True}, 2),
    "nullable": ({**OBJECT, "nullable": True}, 2),
    "nullable list": ({"type": "array", "items": OBJECT, "nullable": True}, 3),
    "nullable map": ({"type": "object", "additionalProperties": OBJECT, "nullable": True}, 0),
    "nested": ({**OBJECT, PRESERVE: True, "properties": {"a": {**OBJECT, PRESERVE: True}}}, 3),
    "field named nullable": ({**OBJECT, "properties": {"nullable": OBJECT}}, 0),
}


def with_spec(spec):
    (crd,) = generate(Recipe(crds=1, nodes=1))
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"] = spec
    return crd


class Counts(InFolder):
    def size(self, crd, *args):
        self.write("crd.json", json.dumps(crd).encode())
        return self.report("size", *args, "crd.json")

    def heap(self, crd):
        return self.size(crd)["total"]["cost"]["heap_bytes"]

    def assert_as_calibrated(self, model, crd):
        cost, counted = self.size(crd)["total"]["cost"], features([crd])
        self.assertEqual(cost["heap_bytes"], model.heap(counted))
        self.assertEqual(cost["openapi_v2_bytes"], model.openapi_v2(counted))

    def test_hidden_nodes(self):
        model = CompiledModel()
        for name, (spec, hidden) in SPECS.items():
            with self.subTest(name):
                crd = with_spec(spec)
                self.assertEqual(features([crd]).get("served.hidden_nodes", 0), hidden)
                self.assert_as_calibrated(model, crd)

    def test_versions_and_subresources(self):
        model = CompiledModel()
        for recipe in (
            Recipe(crds=1, status=False),
            Recipe(crds=1, served=2, unserved=1, nodes=40, description_bytes=30, loosened=True),
            Recipe(
                crds=1, served=2, equal_versions=True, nodes=40, cel_nodes=2, hidden_by=PRESERVE
            ),
        ):
            with self.subTest(recipe):
                self.assert_as_calibrated(model, *generate(recipe))

    def test_a_definition_takes_heap_whether_or_not_it_is_active(self):
        (crd,) = generate(Recipe(crds=1, served=2, nodes=40, description_bytes=30))
        definition, model = as_definition(crd), CompiledModel()
        self.assertEqual(self.heap(definition), model.definitions(json_features([definition])))
        definition["spec"]["state"] = "Active"
        own = model.definitions(json_features([definition]))
        self.assertEqual(self.heap(definition), self.heap(crd) + own)

    def test_a_policy_leaves_a_definition_of_each_crd(self):
        crds = generate(Recipe(crds=2, nodes=40, description_bytes=30))
        heaps = [self.heap(crd) for crd in crds]
        own = [CompiledModel().definitions(json_features([crd])) for crd in crds]
        self.write("crd.json", "\n---\n".join(map(json.dumps, crds)).encode())
        select = ("select", "crd.json", f"--match={crds[0]['metadata']['name']}")
        for emit, added in (("names", 0), ("activation-policy", sum(own))):
            self.crdtrim(*select, f"--emit={emit}", "--report=json=report")
            total = json.loads((self.folder / "report").read_text())["total"]
            self.assertEqual(total["cost"]["heap_bytes"], sum(heaps) + added)
            self.assertEqual(total["cost_after"]["heap_bytes"], heaps[0] + added)

    def test_size_gives_the_peaks_in_each_format(self):
        crd, other = generate(Recipe(crds=2, nodes=400))
        heaps = self.heap(crd), self.heap(as_definition(other))
        self.write("definition.json", json.dumps(as_definition(other)).encode())
        peak = self.size(crd, "definition.json")["total"]["peak"]
        keys = ("rss_low_bytes", "rss_bytes", "rss_high_bytes")
        ranges = [tuple(peak[phase][key] for key in keys) for phase in ("install", "upgrade")]
        self.assertEqual(ranges, CompiledModel().peaks(*heaps))
        low, _, high = (f"{size / 2**20:.1f} MiB" for size in ranges[1])
        for form in ("text", "markdown", "html"):
            out = self.crdtrim("size", f"--format={form}", ".")[0].decode()
            self.assertRegex(out, f"peak RSS, upgrading.*{low} to {high}")

    def test_what_the_server_does_not_store_neither_hides_nor_counts(self):
        padded = {**OBJECT, "nullable": False, "required": []}
        for above in ({}, {PRESERVE: True}):
            crds = (
                with_spec({**OBJECT, **above, "properties": {"a": a}}) for a in (padded, OBJECT)
            )
            self.assertEqual(*map(self.heap, crds))

    def test_v1beta1_shares_its_schema_and_subresources(self):
        recipe = Recipe(crds=1, served=2, equal_versions=True, nodes=40, hidden_by=PRESERVE)
        (crd,) = generate(recipe)
        legacy = {**copy.deepcopy(crd), "apiVersion": "apiextensions.k8s.io/v1beta1"}
        for version in legacy["spec"]["versions"]:
            legacy["spec"]["validation"] = version.pop("schema")
            legacy["spec"]["subresources"] = version.pop("subresources")
        self.assertEqual(self.heap(legacy), self.heap(crd))

    def test_a_field_costs_what_its_removal_saves(self):
        for above in ({}, {PRESERVE: True}):
            for name, (field, _) in SPECS.items():
                with self.subTest(name, above=above):
                    rest = {**OBJECT, **above}
                    crd = with_spec({**rest, "properties": {**rest["properties"], "c": field}})
                    rows = self.size(crd, "--by=field", "--all")["breakdown"]
                    (heap,) = (row["heap_bytes"] for row in rows if row["field"] == "spec.c")
                    saved = self.heap(crd) - self.heap(with_spec(rest))
                    # They differ by punctuation. One node counted wrongly is over 1,500 bytes.
                    self.assertAlmostEqual(heap, saved, delta=100)
