"""The harm that the findings about versions and conversion warn of, and the remedies they print."""

import base64
import re
import subprocess

from generated import INTEGER, STRING, copy_of, crd, record, version
from harness import ClusterCase, Widget
from lib.cluster import wait_until

FULL = record(spec=record(size=INTEGER, color=STRING))
BARE = record(spec=record(color=STRING))
SPEC = {"size": 3, "color": "red"}


class ConversionCase(ClusterCase):
    def findings(self, rule, *args):
        report = self.report(*args, "--fail-on=never")
        return [each for each in report["findings"] if each["rule"] == rule]

    def get(self, *query):
        flags = ("-o", "yaml", "--show-managed-fields")
        return self.cluster.kubectl("get", *query, *flags, check=True).stdout

    def save(self, manifest):
        return self.write("saved.yaml", self.get("crd", manifest["metadata"]["name"]))

    def follow(self, advice):
        """Runs the commands that the advice quotes, in their order."""
        commands = re.findall(r"`((?:kubectl|helm) [^`]+)`", advice)
        self.assertTrue(commands, advice)
        for command in commands:
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command],
                cwd=self.folder,
                env=self.cluster.environment(),
                capture_output=True,
                encoding="utf-8",
            )
            self.assertEqual(done.returncode, 0, f"{command}: {done.stderr}")


class Lossy(ConversionCase):
    def install(self, *versions, message):
        manifest = crd(*versions)
        (finding,) = self.findings("versions/lossy", "check", self.write("crd.yaml", manifest))
        self.assertIn(message, finding["message"])
        self.create(manifest)
        self.name = manifest["metadata"]["name"]
        return Widget(self.cluster, manifest)

    def test_the_storage_version_drops_a_field(self):
        widget = self.install(
            version("v1", BARE, storage=True),
            version("v2", FULL),
            message="`spec.size`, which the storage version v1 lacks",
        )
        self.assert_status(widget.apply("v2", SPEC), 201)
        self.assertEqual(widget.spec("v2"), {"color": "red"})

    def test_a_label_erases_what_the_preferred_version_lacks(self):
        widget = self.install(
            version("v1", FULL, storage=True),
            version("v2", BARE),
            message="`spec.size`, which the preferred version v2 lacks",
        )
        self.assert_status(widget.apply("v1", SPEC), 201)
        self.assertEqual(widget.spec("v1"), SPEC)
        label = ("label", self.name, "one", "team=a")
        wait_until(lambda: self.cluster.kubectl(*label).returncode == 0, "discovery")
        self.assertEqual(widget.spec("v1"), {"color": "red"})

    def test_a_default_that_a_version_lacks_stops_apply(self):
        defaulted = record(spec=record(size={**INTEGER, "default": 1}, color=STRING))
        widget = self.install(
            version("v1beta1", BARE),
            version("v1", defaulted, storage=True),
            message="a default for `spec.size`, which v1beta1 lacks",
        )
        self.assert_status(widget.apply("v1beta1", {"color": "red"}), 201)
        reply = widget.apply("v1", {"color": "red"})
        self.assert_status(reply, 500, ".spec.size: field not declared in schema")


class Clashes(ConversionCase):
    def labelled(self, size, spec):
        """An object of v1, after `kubectl label` has written it in a v2 with another `size`."""
        new = crd(
            version("v1", FULL, storage=True),
            version("v2", record(spec=record(size=size, color=STRING))),
        )
        old = {**new, "spec": {**new["spec"], "versions": new["spec"]["versions"][:1]}}
        sides = self.write("old.yaml", old), self.write("new.yaml", new)
        (finding,) = self.findings("diff/lossy", "diff", *sides)
        self.assertEqual(finding["severity"], "error")
        self.create(new)
        widget = Widget(self.cluster, new)
        self.assert_status(widget.apply("v1", spec), 201)
        label = ("label", new["metadata"]["name"], "one", "team=a")
        wait_until(lambda: self.cluster.kubectl(*label).returncode == 0, "discovery")
        return widget

    def test_a_label_adds_the_default_of_the_preferred_version(self):
        widget = self.labelled({**INTEGER, "default": 1}, {"color": "red"})
        self.assertEqual(widget.spec("v1"), {"color": "red", "size": 1})

    def test_what_is_read_in_another_type_cannot_be_applied(self):
        widget = self.labelled(STRING, SPEC)
        self.assertEqual(widget.spec("v2"), SPEC)
        self.assert_status(widget.apply("v2", SPEC), 500, "expected string")


class Bundles(ConversionCase):
    def setUp(self):
        super().setUp()
        self.plain = crd(version("v1", FULL, storage=True))
        self.name = self.plain["metadata"]["name"]

    def with_webhook(self, **more):
        manifest = copy_of(self.plain)
        # The server never calls it, since the CRD has one version.
        client = {"url": "https://127.0.0.1:1/convert", **more}
        webhook = {"conversionReviewVersions": ["v1"], "clientConfig": client}
        manifest["spec"]["conversion"] = {"strategy": "Webhook", "webhook": webhook}
        return manifest

    def apply(self, manifest, *flags):
        return self.cluster.kubectl("apply", *flags, "-f", self.write("crd.yaml", manifest))

    def reasons(self):
        return {each["reason"] for each in self.live(self.plain)["status"]["conditions"] or []}

    def inject(self):
        pem = (self.cluster.directory / "certs/apiserver.crt").read_bytes()
        client = {"clientConfig": {"caBundle": base64.b64encode(pem).decode()}}
        patch = self.write("patch.yaml", {"spec": {"conversion": {"webhook": client}}})
        flags = ("--field-manager=injector", "--type=merge", "--patch-file", patch)
        self.cluster.kubectl("patch", "crd", self.name, *flags, check=True)
        wait_until(lambda: "InitialNamesAccepted" in self.reasons(), "the CRD to be established")

    def assert_breaking(self):
        """Gives the finding of `check` for crd.yaml as an update of the cluster's CRD."""
        saved = self.save(self.plain)
        (change,) = self.findings("diff/conversion", "diff", saved, "crd.yaml")
        (finding,) = self.findings("versions/conversion", "check", "--saved", saved, "crd.yaml")
        self.assertEqual((change["severity"], finding["severity"]), ("error", "error"))
        return finding

    def test_a_placeholder_is_not_served_and_then_not_taken(self):
        manifest = self.with_webhook(caBundle="Cg==")
        self.assertEqual(self.apply(manifest).returncode, 0)
        wait_until(lambda: "InvalidCABundle" in self.reasons(), "the server to object")
        flags = ("--saved", self.save(manifest), "crd.yaml")
        (finding,) = self.findings("versions/conversion", "check", *flags)
        self.assertEqual(finding["severity"], "warning")
        self.inject()
        self.assertIn("unable to load root certificates", self.apply(manifest).stderr)
        self.assert_breaking()

    def test_an_injected_bundle_keeps_the_webhook_from_going(self):
        self.assertEqual(self.apply(self.with_webhook(), "--server-side").returncode, 0)
        self.inject()
        self.assertIn("spec.conversion.strategy", self.apply(self.plain, "--server-side").stderr)
        self.follow(self.assert_breaking()["remedies"][0]["advice"])
        self.assertEqual(self.apply(self.plain, "--server-side").stderr, "")

    def test_a_client_side_apply_takes_the_bundle_away_too(self):
        self.assertEqual(self.apply(self.with_webhook()).returncode, 0)
        self.inject()
        saved = self.save(self.plain)
        self.assertEqual(self.apply(self.plain).stderr, "")
        self.assertFalse(
            self.findings("versions/conversion", "check", "--saved", saved, "crd.yaml")
        )


class Migration(ConversionCase):
    def start(self, stored):
        """Two managers share an object, and one of them has only ever used v1beta1."""
        versions = (version(name, FULL, storage=name == stored) for name in ("v1beta1", "v1"))
        self.old = crd(*versions)
        self.new = copy_of(self.old)
        self.new["spec"]["versions"] = [version("v1", FULL, storage=True)]
        self.write("new.yaml", self.new)
        self.create(self.old)
        self.widget = Widget(self.cluster, self.old)
        self.assert_status(self.widget.apply("v1beta1", {"color": "red"}, "other"), 201)
        self.assert_status(self.widget.apply("v1", {"size": 3}), 200)
        url = f"/apis/{self.old['spec']['group']}/v1"
        wait_until(lambda: self.cluster.request("GET", url).status == 200, "discovery")

    def dump(self):
        return self.write("objects.yaml", self.get(self.old["metadata"]["name"]))

    def drop(self):
        self.assert_status(self.update(self.new), 200)
        wait_until(lambda: self.widget.get("v1beta1").status == 404, "v1beta1 to go")

    def assert_each_manager_keeps_its_field(self):
        self.assert_status(self.widget.apply("v1", {"size": 4}), 200)
        self.assert_status(self.widget.apply("v1", {"color": "blue"}, force=False), 409, "other")
        self.assertEqual(self.widget.spec("v1"), {"size": 4, "color": "red"})

    def test_another_managers_entry_outlives_an_apply(self):
        self.start(stored="v1")
        flags = ("--drop-version=v1beta1", "--used-by", self.dump())
        self.assert_refused(self.old, *flags, reason="managedFields at")
        self.drop()
        self.assert_status(self.widget.apply("v1", {"size": 4}), 500, "invalid group/version")

    def test_the_steps_for_a_version_in_managed_fields(self):
        self.start(stored="v1")
        sides = (self.save(self.old), "new.yaml")
        (finding,) = self.findings("diff/version-removed", "diff", "--used-by", self.dump(), *sides)
        self.assertEqual(finding["severity"], "error")
        self.follow(finding["remedies"][0]["advice"])
        self.crdtrim("diff", "--used-by", self.dump(), *sides)
        self.drop()
        self.assert_each_manager_keeps_its_field()

    def test_the_steps_for_a_stored_version(self):
        self.start(stored="v1beta1")
        flags = ("--saved", self.save(self.old), "new.yaml")
        (finding,) = self.findings("versions/stored", "check", *flags)
        between = copy_of(self.new)
        between["spec"]["versions"].append(version("v1beta1", FULL, served=False))
        self.assert_status(self.update(between), 200)
        wait_until(lambda: self.widget.get("v1beta1").status == 404, "v1beta1 to go")
        self.follow(finding["remedies"][1]["advice"])
        group = self.old["spec"]["group"]
        self.assertNotIn(b"v1beta1", self.cluster.etcd_value(f"/registry/{group}/widgets/one"))
        self.drop()
        self.assert_each_manager_keeps_its_field()


class CrdsFolder(ConversionCase):
    def test_helm_upgrade_leaves_it_as_it_was(self):
        old = crd(version("v1", BARE, storage=True))
        new = copy_of(old)
        new["spec"]["versions"] = [version("v1", FULL, storage=True)]
        added = crd(version("v1", BARE, storage=True))
        for side, manifest in (("old", old), ("new", new)):
            self.write(f"{side}/Chart.yaml", {"apiVersion": "v2", "name": "a", "version": "1.0.0"})
            self.write(f"{side}/crds/first.yaml", manifest)
        self.write("new/crds/second.yaml", added)
        (finding,) = self.findings("diff/installation", "diff", "old", "new")

        def state():
            schema = self.live(old)["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
            return schema, self.live(added)["kind"]

        self.cluster.helm("install", "crds-folder", self.folder / "old", check=True)
        self.cluster.helm("upgrade", "crds-folder", self.folder / "new", check=True)
        self.assertEqual(state(), (BARE, "Status"))
        self.follow(finding["remedies"][0]["advice"].replace("CHART", "new"))
        self.assertEqual(state(), (FULL, "CustomResourceDefinition"))
