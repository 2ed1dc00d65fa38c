"""Removing documentation and no-ops changes nothing that the server does."""

import json

from generated import INTEGER, STRING, array, copy_of, crd, crd_of, record, root_of, rule, version
from harness import APPLY_LIMIT, ClusterCase, Widget, read_crd
from lib.cluster import CRD_KEYS, wait_until

SIZE = [{"jsonPath": ".spec.size"}]
NAME = [{"jsonPath": ".spec.name"}]


def documented(description):
    return record({"description": description}, spec=record(size=INTEGER, name=STRING))


def without_root_descriptions(manifest):
    manifest = copy_of(manifest)
    for index in range(len(manifest["spec"]["versions"])):
        del root_of(manifest, index)["description"]
    return manifest


class Documentation(ClusterCase):
    def test_fields_and_data_named_like_documentation_stay(self):
        text = {**STRING, "description": "Goes."}
        data = {"description": "stays", "title": "stays"}
        spec = record(
            {"description": "Goes.", "title": "Goes.", **rule("self.description != 'bad'")},
            description=text,
            title=text,
            example=text,
            properties=record({"default": data, "enum": [data]}, description=text, title=text),
            byName={"type": "object", "additionalProperties": record(description=text)},
            parts=array(record({"example": data}, description=text)),
        )
        values = {
            **data,
            "example": "stays",
            "byName": {"a": {"description": "stays"}},
            "parts": [{"description": "stays"}],
        }
        manifest = self.stripped(crd_of(record(spec=spec)))
        self.assertNotIn("Goes.", json.dumps(manifest))
        self.create(manifest)
        widget = Widget(self.cluster, manifest)
        self.assert_status(widget.apply("v1", values), 201)
        self.assertEqual(widget.spec("v1"), {**values, "properties": data})
        self.assert_status(widget.apply("v1", {"description": "bad"}), 422)

    def test_deleting_a_field_named_description_erases_values_and_verify_says_so(self):
        manifest = crd_of(record(spec=record(description=STRING, size=INTEGER)))
        damaged = copy_of(manifest)
        del root_of(damaged)["properties"]["spec"]["properties"]["description"]
        self.create(manifest)
        widget = Widget(self.cluster, manifest)
        self.assert_status(widget.apply("v1", {"description": "precious", "size": 1}), 201)
        self.assert_status(self.update(damaged), 200)
        wait_until(lambda: widget.spec("v1") == {"size": 1}, "the field to be pruned")
        self.assert_status(widget.label("v1"), 200)
        stored = self.cluster.etcd_value(f"/registry/{manifest['spec']['group']}/widgets/one")
        self.assertNotIn(b"precious", stored)

        old, new = self.write("old.yaml", manifest), self.write("new.yaml", damaged)
        self.assertIn("spec.description", self.crdtrim("verify", old, new, status=1).stdout)

    def test_an_emptied_schema_is_accepted(self):
        spec = record({"not": {"externalDocs": {"url": "https://example.com"}}}, size=INTEGER)
        manifest = crd_of(record(spec=spec))
        self.assert_status(self.dry_run(manifest), 201)
        stripped = self.stripped(manifest)
        self.assertEqual(root_of(stripped)["properties"]["spec"]["not"], {})
        self.assert_status(self.dry_run(stripped), 201)

    def test_what_the_server_does_not_publish(self):
        spec = record(
            {
                "description": "Published.",
                "example": {"size": 987654321},
                "externalDocs": {"description": "Later link.", "url": "https://example.com"},
            },
            size=INTEGER,
        )
        root = record(kind={**STRING, "description": "Hidden kind."}, spec=spec)
        manifest = crd(
            version("v1", root, storage=True),
            version("v1beta1", documented("Hidden version."), served=False),
        )
        self.create(manifest)
        url = f"/openapi/v3/apis/{manifest['spec']['group']}"
        wait_until(lambda: self.cluster.request("GET", f"{url}/v1").status == 200, "OpenAPI")
        published = self.cluster.request("GET", f"{url}/v1").body.decode()
        self.assertIn("Published.", published)
        self.assertNotRegex(published, "Hidden|Later|987654321")
        self.assert_status(self.cluster.request("GET", f"{url}/v1beta1"), 404)

        fixed = json.dumps(self.stripped(manifest, "--fix=docs/unpublished"))
        self.assertIn("Published.", fixed)
        self.assertNotIn("Hidden", fixed)
        # Servers publish these from 1.36 on.
        self.assertRegex(fixed, "987654321.*Later link")


class SelectableFields(ClusterCase):
    """The server wants schemas and selectable fields both equal across versions, or both not."""

    def rewritten(self, manifest, *args):
        self.assert_status(self.dry_run(manifest), 201)
        path = self.write("crd.yaml", manifest)
        self.crdtrim(*args, "-i", path)
        return path

    def test_strip_keeps_schemas_apart(self):
        manifest = crd(
            version("v1", documented("One."), storage=True, selectableFields=SIZE),
            version("v2", documented("Two."), selectableFields=NAME),
        )
        self.assert_status(self.dry_run(without_root_descriptions(manifest)), 422, "electable")
        self.assert_status(self.dry_run(read_crd(self.rewritten(manifest, "strip"))), 201)

    def test_strip_keeps_schemas_equal(self):
        manifest = crd(
            version("v1", documented("Same."), storage=True, selectableFields=SIZE),
            version("v2", documented("Same."), selectableFields=SIZE),
        )
        stripped = read_crd(self.rewritten(manifest, "strip"))
        self.assertEqual(stripped, without_root_descriptions(manifest))
        self.assert_status(self.dry_run(stripped), 201)

    def test_fit_keeps_schemas_equal(self):
        # Emptying the unserved version alone would be enough, and would be missed least.
        fields = {f"field{n}": {**STRING, "description": f"Text {n}. " * 100} for n in range(200)}
        root = record(spec=record(size=INTEGER, **fields))
        manifest = crd(
            version("v1", root, storage=True, selectableFields=SIZE),
            version("v1beta1", root, served=False, selectableFields=SIZE),
        )
        self.assertGreater(self.cost(manifest)["apply_bytes"], APPLY_LIMIT)
        self.cluster.kubectl("apply", "-f", self.rewritten(manifest, "fit"), check=True)


class NoOps(ClusterCase):
    def stored_spec(self, manifest):
        key = f"{CRD_KEYS}/{manifest['metadata']['name']}"
        return json.loads(self.cluster.etcd_value(key))["spec"]

    def test_the_server_stores_the_same_without_them(self):
        def build(no_op):
            bounds = no_op({"exclusiveMinimum": False, "exclusiveMaximum": False})
            spec = record(
                {"default": {}, **no_op({"required": []})},
                size={**INTEGER, "minimum": 0, **bounds},
                name={**STRING, "minLength": 0, **no_op({"nullable": False, "enum": []})},
                parts=array(STRING, no_op({"uniqueItems": False})),
                closed={"type": "object", "additionalProperties": False},
                empty={"type": "object", **no_op({"properties": {}})},
            )
            column = {"name": "Size", "type": "integer", "jsonPath": ".spec.size"}
            return version(
                "v1",
                record(spec=spec),
                storage=True,
                subresources={},
                additionalPrinterColumns=[{**column, **no_op({"priority": 0})}],
                **no_op({"deprecated": False}),
            )

        lean = crd(
            build(lambda _: {}), conversion={"strategy": "None"}, preserveUnknownFields=False
        )
        lean["spec"]["names"].update(singular="widget", listKind="WidgetList")
        full = copy_of(lean)
        full["spec"]["versions"] = [build(lambda keywords: keywords)]
        full["metadata"]["creationTimestamp"] = None
        full["status"] = {"acceptedNames": {"kind": "", "plural": ""}, "storedVersions": []}

        fixed = self.stripped(full, "--fix=schema/no-op")
        self.assertEqual(fixed, lean)
        stored = []
        for manifest in (full, fixed):
            self.create(manifest)
            stored.append((self.stored_spec(manifest), self.stored_bytes(manifest)))
            self.delete(manifest)
        self.assertEqual(*stored)
