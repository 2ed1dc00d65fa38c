"""`apply_bytes` and `etcd_bytes` against what kubectl and etcd count."""

from generated import INTEGER, STRING, Author, array, crd, crd_of, record, root_of, rule, version
from harness import APPLY_LIMIT, ETCD_LIMIT, ClusterCase
from lib.cluster import CRDS

ROOT = record({"description": "A <widget> & its parts, é\u2028."}, spec=record(size=INTEGER))
OTHER_ROOT = record(spec=record(size=INTEGER, colour=STRING))
COLUMN = {"name": "Size", "type": "integer", "jsonPath": ".spec.size"}


class Limits(ClusterCase):
    def padded(self, manifest, figure, size):
        root_of(manifest)["description"] += "x" * (size - self.cost(manifest)[figure])
        self.assertEqual(self.cost(manifest)[figure], size)
        return manifest

    def test_apply_takes_the_limit_and_not_a_byte_more(self):
        metadata = {
            "bare": {},
            "annotated": {"annotations": {"note": "<é>\n2", "empty": ""}, "labels": {"a": "b"}},
            "namespaced": {"namespace": "default", "creationTimestamp": None},
        }
        for name, extra in metadata.items():
            with self.subTest(name):
                paths = []
                for size in (APPLY_LIMIT, APPLY_LIMIT + 1):
                    manifest = Author(1).crd(300)
                    manifest["metadata"].update(extra)
                    manifest = self.padded(manifest, "apply_bytes", size)
                    paths.append(self.write(f"{size}.yaml", manifest))
                at_limit, over = paths
                self.cluster.kubectl("apply", "-f", at_limit, check=True)
                self.assertEqual(self.errors(at_limit), [])
                self.assertIn("Too long", self.cluster.kubectl("apply", "-f", over).stderr)
                self.assertEqual(self.errors(over), ["size/apply-limit"])
                self.cluster.kubectl("apply", "--server-side", "-f", over, check=True)
                self.assertEqual(self.errors("--limits=etcd", over), [])

    def test_plain_apply_works_after_fit(self):
        path = self.write("big.yaml", Author(2).crd(1600))
        self.assertIn("Too long", self.cluster.kubectl("apply", "-f", path).stderr)
        size = self.report("fit", "-i", path)["crds"][0]["cost_after"]["apply_bytes"]
        self.cluster.kubectl("apply", "-f", path, check=True)
        self.assertTrue(0.96 <= size / APPLY_LIMIT <= 0.98, size)

    def test_a_crd_at_the_etcd_limit_can_be_created_and_deleted(self):
        manifest = self.padded(crd_of(ROOT), "etcd_bytes", ETCD_LIMIT)
        self.assertEqual(self.errors("--limits=etcd", self.write("crd.yaml", manifest)), [])
        self.create(manifest)
        self.assertEqual(self.stored_bytes(manifest), ETCD_LIMIT)
        self.delete(manifest)

    def test_crdtrim_finds_a_crd_too_big_for_etcd_and_a_dry_run_does_not(self):
        manifest = self.padded(crd_of(ROOT), "etcd_bytes", ETCD_LIMIT + 4096)
        self.assert_status(self.dry_run(manifest), 201)
        self.assertIn(b"too large", self.cluster.request("POST", CRDS, manifest).body)
        path = self.write("crd.yaml", manifest)
        self.assertEqual(self.errors("--limits=etcd", path), ["size/etcd-limit"])

    def test_equal_versions_that_fit_etcd_can_overflow_the_request(self):
        root = record({"description": "x" * 1_100_000})
        manifest = crd(version("v1", root, storage=True), version("v2", root), version("v3", root))
        self.assertLess(self.cost(manifest)["etcd_bytes"], ETCD_LIMIT)
        path = self.write("crd.yaml", manifest)
        done = self.cluster.kubectl("create", "-f", path)
        self.assertIn("limit is 3145728", done.stderr)
        self.assertEqual(self.errors("--limits=etcd", path), ["size/etcd-limit"])


class EtcdBytes(ClusterCase):
    def assert_exact(self, manifest, conditions=2):
        self.create(manifest, conditions)
        self.assertEqual(self.cost(manifest)["etcd_bytes"], self.stored_bytes(manifest))

    def test_one_version(self):
        self.assert_exact(Author(3).crd(200))

    def test_equal_versions(self):
        shared = {"subresources": {"status": {}}, "additionalPrinterColumns": [COLUMN]}
        self.assert_exact(
            crd(version("v1", ROOT, storage=True, **shared), version("v2", ROOT, **shared))
        )

    def test_versions_of_which_only_some_are_equal(self):
        self.assert_exact(
            crd(
                version("v2", ROOT, subresources={"status": {}}),
                version("v1", ROOT, storage=True, additionalPrinterColumns=[COLUMN]),
                version(
                    "v1beta1", OTHER_ROOT, served=False, deprecated=True, deprecationWarning="Old."
                ),
            )
        )

    def test_versions_that_differ_only_in_no_ops(self):
        spelled_out = {**ROOT, "nullable": False, "required": []}
        self.assert_exact(
            crd(
                version("v1", ROOT, storage=True, additionalPrinterColumns=[COLUMN]),
                version("v2", spelled_out, additionalPrinterColumns=[{**COLUMN, "priority": 0}]),
            )
        )

    def test_selectable_fields(self):
        fields = [{"jsonPath": ".spec.size"}]
        for root, others in ((ROOT, {"selectableFields": fields}), (OTHER_ROOT, {})):
            with self.subTest(others):
                first = version("v1", ROOT, storage=True, selectableFields=fields)
                self.assert_exact(crd(first, version("v2", root, **others)))

    def test_webhook_conversion(self):
        service = {"namespace": "default", "name": "convert"}
        clients = [
            {"service": service},
            {"service": {**service, "port": 9443, "path": "/convert"}, "caBundle": ""},
        ]
        for client in clients:
            with self.subTest(client):
                webhook = {"clientConfig": client, "conversionReviewVersions": ["v1", "v1beta1"]}
                # With a single version there is nothing to convert, so the service is never called.
                self.assert_exact(
                    crd(
                        version("v1", ROOT, storage=True),
                        conversion={"strategy": "Webhook", "webhook": webhook},
                    )
                )

    def test_a_k8s_io_group(self):
        for approval in ("https://example.com/pull/1", 'unapproved, "experimental"'):
            with self.subTest(approval):
                manifest = crd(version("v1", ROOT, storage=True), domain="example.k8s.io")
                manifest["metadata"]["annotations"] = {"api-approved.kubernetes.io": approval}
                self.assert_exact(manifest, conditions=3)

    def test_names_and_metadata(self):
        manifest = crd(version("v1", ROOT, storage=True), preserveUnknownFields=False)
        manifest["spec"]["names"].update(singular="gadget", shortNames=["w"], categories=[])
        manifest["metadata"].update(
            labels={"a": "b"}, annotations={"c": "<d>"}, creationTimestamp=None
        )
        manifest["status"] = {"acceptedNames": {"kind": "", "plural": ""}, "storedVersions": []}
        self.assert_exact(manifest)

    def test_empty_values_that_go_and_that_stay(self):
        spec = record(
            {"required": [], "description": "", **rule("true", message="")},
            a={**STRING, "nullable": False, "enum": [], "minLength": 0, "default": ""},
            b={**INTEGER, "minimum": 0, "exclusiveMinimum": False, "maximum": 1e6, "default": 0},
            c=array(STRING, {"uniqueItems": False, "default": [], "maxItems": 0}),
            d=record({"default": {}, "x-kubernetes-embedded-resource": False}),
            e={"type": "object", "additionalProperties": False, "externalDocs": {}},
            f={"type": "number", "multipleOf": 0.5, "example": 1.50, "format": ""},
        )
        column = {**COLUMN, "priority": 0, "description": ""}
        self.assert_exact(
            crd_of(
                record(spec=spec),
                deprecated=False,
                subresources={},
                additionalPrinterColumns=[column],
                selectableFields=[],
            )
        )
