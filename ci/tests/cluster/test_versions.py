"""`--stub-unserved` and `--drop-version` on a server that holds objects."""

import json

from generated import INTEGER, OPEN, STRING, array, copy_of, crd, record, root_of, version
from harness import ClusterCase, Widget, read_crd
from lib.cluster import wait_until

SPEC = {"size": 3, "parts": [{"name": "a"}, {"name": "b"}]}


def root(description):
    parts = array(record(name=STRING))
    return record({"description": description}, spec=record(size=INTEGER, parts=parts))


def two_versions():
    return crd(version("v1beta1", root("Old."), storage=True), version("v1", root("New.")))


def with_new_storage(manifest, *, old_is_served):
    manifest = copy_of(manifest)
    old, new = manifest["spec"]["versions"]
    old.update(storage=False, served=old_is_served)
    new.update(storage=True)
    return manifest


def without_version(manifest, index):
    manifest = copy_of(manifest)
    del manifest["spec"]["versions"][index]
    return manifest


class VersionsCase(ClusterCase):
    def setUp(self):
        super().setUp()
        self.first = two_versions()
        self.widget = Widget(self.cluster, self.first)

    def upgrade(self, manifest, gone):
        """Returns once the server has rebuilt its handlers, which shows in the version `gone`."""
        self.assert_status(self.update(manifest), 200)
        wait_until(lambda: self.widget.get(gone).status == 404, f"{gone} to go")


class StubUnserved(VersionsCase):
    def setUp(self):
        super().setUp()
        self.create(self.first)
        self.assert_status(self.widget.apply("v1beta1", SPEC), 201)
        self.retired = with_new_storage(self.first, old_is_served=False)

    def test_an_old_object_reads_back_whole_and_can_be_applied_to(self):
        stubbed = self.stripped(self.retired, "--stub-unserved")
        self.assertEqual(root_of(stubbed, 0), record(OPEN, spec=OPEN))
        self.assertEqual(root_of(stubbed, 1), root_of(self.retired, 1))
        self.upgrade(stubbed, gone="v1beta1")
        self.assertEqual(self.widget.spec("v1"), SPEC)
        self.assert_status(self.widget.apply("v1", {"size": 4}, manager="second"), 200)
        self.assertEqual(self.widget.spec("v1"), {**SPEC, "size": 4})
        self.assert_status(self.widget.apply("v1", SPEC), 200)
        self.assertEqual(self.widget.spec("v1"), SPEC)

    def test_a_plain_object_as_the_stub_would_lose_the_spec(self):
        self.retired["spec"]["versions"][0]["schema"]["openAPIV3Schema"] = {"type": "object"}
        self.upgrade(self.retired, gone="v1beta1")
        self.assert_status(self.widget.get("v1"), 200)
        self.assertIsNone(self.widget.spec("v1"))


class StubbedSchemas(ClusterCase):
    def attempt(self, manifest):
        """Gives the report of a run that may refuse, and the CRD as that run left it."""
        path = self.write("crd.yaml", manifest)
        done = self.crdtrim("strip", "-i", "--stub-unserved", "--format=json", path, status=None)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return json.loads(done.stdout), read_crd(path)

    def test_no_saving_is_claimed_where_the_stored_object_grows(self):
        same = root("Long. " * 200)
        manifest = crd(
            version("v1", same, storage=True),
            version("v2", same),
            version("v1beta1", same, served=False),
        )
        by_hand = copy_of(manifest)
        by_hand["spec"]["versions"][2]["schema"]["openAPIV3Schema"] = OPEN
        self.create(manifest)
        before = self.stored_bytes(manifest)
        self.assert_status(self.update(by_hand), 200)
        after = self.stored_bytes(by_hand)
        self.assertGreater(after, before)

        for finding in self.report("check", self.write("crd.yaml", manifest))["findings"]:
            if finding["rule"] == "versions/unserved":
                self.assertLessEqual(finding.get("saves", {}).get("etcd_bytes", 0), 0)
        report, result = self.attempt(manifest)
        (entry,) = report["crds"]
        claimed = entry.get("cost_after", entry["cost"])["etcd_bytes"]
        self.assertEqual(claimed, before if result == manifest else after)

    def test_selectable_fields_stay_valid(self):
        fields = {"selectableFields": [{"jsonPath": ".spec.size"}]}
        for name, old, new in (("both", fields, fields), ("old", fields, {}), ("new", {}, fields)):
            with self.subTest(name):
                manifest = crd(
                    version("v1", root("Same."), storage=True, **new),
                    version(
                        "v1beta1", root("Same." if old == new else "Old."), served=False, **old
                    ),
                )
                self.assert_status(self.dry_run(manifest), 201)
                self.assert_status(self.dry_run(self.attempt(manifest)[1]), 201)

    def test_schemas_that_are_stored_alike_may_share_selectable_fields(self):
        fields = [{"jsonPath": ".spec.size"}]
        roots = [root("Same."), root("Same.")]
        dropped = ({"message": ""}, {"x-note": "a"}), ({}, {})
        for schema, (message, unknown) in zip(roots, dropped, strict=True):
            schema["x-kubernetes-validations"] = [{"rule": "true", **message}]
            schema["properties"]["tags"] = {"type": "array", "items": {"type": "string", **unknown}}
        manifest = crd(
            version("v1", roots[0], storage=True, selectableFields=fields),
            version("v2", roots[1], selectableFields=fields),
        )
        self.assert_status(self.dry_run(manifest), 201)
        self.assertEqual(self.errors(self.write("crd.yaml", manifest)), [])


class DropVersion(VersionsCase):
    def test_the_storage_version_stays_though_it_is_not_the_newest(self):
        self.assert_refused(self.first, "--drop-version=v1beta1", reason="storage")
        self.assert_status(self.dry_run(without_version(self.first, 0)), 422, "storage version")

    def test_a_version_that_was_once_stored_stays(self):
        self.create(self.first)
        moved = with_new_storage(self.first, old_is_served=True)
        self.assert_status(self.update(moved), 200)
        self.assert_status(self.update(without_version(moved, 0)), 422, "storedVersions")

        with self.subTest("in the manifest's status"):
            with_status = {**moved, "status": self.live(moved)["status"]}
            self.assert_refused(with_status, "--drop-version=v1beta1", reason="storedVersions")
        name = moved["metadata"]["name"]
        for query in (["crd", name], ["crd", f"--field-selector=metadata.name={name}"]):
            with self.subTest("in saved output", query=query):
                output = self.cluster.kubectl("get", *query, "-o", "yaml", check=True).stdout
                flags = ("--drop-version=v1beta1", "--saved", self.write("saved.yaml", output))
                self.assert_refused(moved, *flags, reason="storedVersions")

    def test_a_version_in_use_stays(self):
        uses = self.write("uses/widget.yaml", self.widget.manifest("v1", SPEC)).parent
        self.assert_refused(
            self.first, "--drop-version=v1", "--used-by", uses, reason="widget.yaml"
        )

    def test_an_unused_version_goes_and_objects_remain(self):
        self.create(self.first)
        self.assert_status(self.widget.apply("v1beta1", SPEC), 201)
        saved = self.write("saved.yaml", self.live(self.first))
        uses = self.write("uses/widget.yaml", self.widget.manifest("v1beta1", SPEC)).parent
        dropped = self.stripped(
            self.first, "--drop-version=v1", "--saved", saved, "--used-by", uses
        )
        self.assertEqual(dropped, without_version(self.first, 1))
        self.upgrade(dropped, gone="v1")
        self.assertEqual(self.widget.spec("v1beta1"), SPEC)
        self.assert_status(self.widget.apply("v1beta1", {"size": 4}, manager="second"), 200)

    def test_the_user_is_told_that_managed_fields_can_break_apply(self):
        self.create(self.first)
        self.assert_status(self.widget.apply("v1", SPEC), 201)
        path = self.write("crd.yaml", self.first)
        done = self.crdtrim("strip", "-i", "--drop-version=v1", path)
        self.assertIn("managedFields", done.stdout + done.stderr)
        self.upgrade(read_crd(path), gone="v1")
        reply = self.widget.apply("v1beta1", {"size": 4}, manager="second")
        self.assert_status(reply, 500, "invalid group/version")

    def test_conversion_is_left_alone(self):
        service = {"namespace": "default", "name": "convert"}
        webhook = {"clientConfig": {"service": service}, "conversionReviewVersions": ["v1"]}
        self.first["spec"]["conversion"] = {"strategy": "Webhook", "webhook": webhook}
        dropped = self.stripped(self.first, "--drop-version=v1")
        self.assertEqual(dropped, without_version(self.first, 1))
        self.assert_status(self.dry_run(dropped), 201)

    def test_selectable_fields_stay_valid(self):
        # Without v3 the selectable fields would all be equal, and the schemas would not.
        fields = [{"jsonPath": ".spec.size"}]
        manifest = crd(
            version("v1", root("One."), storage=True, selectableFields=fields),
            version("v2", root("Two."), selectableFields=fields),
            version("v3", root("Three.")),
        )
        self.assert_status(self.dry_run(manifest), 201)
        self.assert_status(self.dry_run(without_version(manifest, 2)), 422, "selectableFields")
        self.assert_refused(manifest, "--drop-version=v3", reason="electable")
