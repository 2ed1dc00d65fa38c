"""`check --saved` and `verify`, on what kubectl saves of a real server."""

import json
import re
import subprocess

from generated import INTEGER, STRING, copy_of, crd, crd_of, record, root_of, version
from harness import ClusterCase, Widget
from lib.cluster import wait_until
from test_versions import SPEC, two_versions, with_new_storage, without_version


class SavedCase(ClusterCase):
    def apply(self, manifest, *flags):
        return self.cluster.kubectl("apply", *flags, "-f", self.write("applied.yaml", manifest))

    def save(self, manifest, *flags):
        name = manifest["metadata"]["name"]
        selector = f"--field-selector=metadata.name={name}"
        done = self.cluster.kubectl("get", "crd", selector, "-oyaml", *flags, check=True)
        return self.write("saved.yaml", done.stdout)


class StoredVersions(SavedCase):
    def setUp(self):
        super().setUp()
        self.first = two_versions()
        self.second = with_new_storage(self.first, old_is_served=False)
        self.last = without_version(self.second, 0)

    def findings(self, manifest):
        """Those of versions/stored. The server must agree."""
        path = self.write("new.yaml", manifest)
        report = self.report("check", "--fail-on=never", "--saved", self.save(manifest), path)
        found = [each for each in report["findings"] if each["rule"] == "versions/stored"]
        done = self.apply(manifest, "--dry-run=server")
        self.assertEqual(bool(found), bool(done.returncode), done.stderr)
        self.assertEqual(bool(found), "storedVersions" in done.stderr)
        return found

    def test_a_version_that_was_never_stored_may_go(self):
        self.create(self.first)
        self.assertEqual(self.findings(without_version(self.first, 1)), [])

    def test_the_status_of_the_manifest_decides_nothing(self):
        self.create({**self.first, "status": {"storedVersions": ["v9"]}})
        self.assertEqual(self.findings({**self.first, "status": {"storedVersions": ["v8"]}}), [])
        (finding,) = self.findings({**self.last, "status": {"storedVersions": ["v1"]}})
        self.assertEqual((finding["severity"], finding["version"]), ("error", "v1beta1"))

    def test_the_cure_works_as_printed(self):
        self.create(self.first)
        widget = Widget(self.cluster, self.first)
        self.assert_status(widget.apply("v1beta1", SPEC), 201)
        (finding,) = self.findings(self.last)
        self.assertEqual(self.findings(self.second), [])
        self.assert_status(self.update(self.second), 200)
        wait_until(lambda: widget.get("v1beta1").status == 404, "v1beta1 to go")
        self.assertEqual(len(self.findings(self.last)), 1)

        kubectl = f"kubectl --kubeconfig={self.cluster.kubeconfig}"
        commands = re.findall("`(kubectl .*?)`", finding["remedies"][1]["advice"])
        self.assertEqual(len(commands), 2)
        for command in commands:
            script = command.replace("kubectl", kubectl)
            environment = self.cluster.environment()
            subprocess.run(script, shell=True, env=environment, check=True, capture_output=True)
        group = self.first["spec"]["group"]
        stored = json.loads(self.cluster.etcd_value(f"/registry/{group}/widgets/one"))
        self.assertEqual(stored["apiVersion"], f"{group}/v1")
        self.assertEqual(self.findings(self.last), [])
        self.assert_status(self.update(self.last), 200)
        self.assertEqual(widget.spec("v1"), SPEC)


def with_all_that_the_server_rewrites():
    empty = {"nullable": False, "format": "", "enum": [], "x-kubernetes-int-or-string": False}
    rules = {"x-kubernetes-validations": [{"rule": "true", "message": ""}], "required": []}
    size = {**INTEGER, "minimum": 0.0, "maximum": 2**63 - 1, "default": None}
    root = record(spec=record(rules, name={**STRING, **empty, "default": ""}, size=size))
    column = {"name": "A", "type": "string", "jsonPath": ".a", "priority": 0, "format": ""}
    old = version("v1beta1", root, deprecated=False, additionalPrinterColumns=[])
    del old["storage"]
    new = version("v1", root, storage=True, additionalPrinterColumns=[column])
    new["subresources"] = {"status": {}, "scale": None}
    manifest = crd(old, new, preserveUnknownFields=False)
    manifest["metadata"] |= {"namespace": "a", "creationTimestamp": None, "annotations": None}
    manifest["spec"]["names"]["shortNames"] = []
    manifest["status"] = {"storedVersions": [], "conditions": []}
    return manifest


def with_webhook(**service):
    manifest = crd_of(record(spec=record(name=STRING)))
    client = {"service": {"name": "hook", "namespace": "system", **service}}
    webhook = {"clientConfig": client, "conversionReviewVersions": ["v1"]}
    manifest["spec"]["conversion"] = {"strategy": "Webhook", "webhook": webhook}
    return manifest


class VerifySaved(SavedCase):
    def differences(self, saved, manifest):
        """By their places in the CRD. They are the same in both directions."""
        path = self.write("new.yaml", manifest)
        both = []
        for sides in (saved, path), (path, saved):
            done = self.crdtrim("verify", "--format=json", *sides, status=None)
            both.append(sorted(each["field"] for each in json.loads(done.stdout)["findings"]))
            self.assertEqual(done.returncode, bool(both[-1]))
        self.assertEqual(*both)
        return both[0]

    def test_nothing_is_said_of_what_the_server_does(self):
        for make in with_all_that_the_server_rewrites, with_webhook:
            for flags in [], ["--server-side"]:
                manifest = make()
                with self.subTest(make=make.__name__, flags=flags):
                    done = self.apply(manifest, *flags)
                    self.assertEqual(done.returncode, 0, done.stderr)
                    saved = self.save(manifest, "--show-managed-fields")
                    self.assertEqual(self.differences(saved, manifest), [])

    def test_nor_of_what_helm_does(self):
        manifest = crd_of(record(spec=STRING))
        self.write("chart/Chart.yaml", "apiVersion: v2\nname: saved\nversion: 1.0.0\n")
        self.write("chart/templates/crd.yaml", manifest)
        self.cluster.helm("install", "saved", self.folder / "chart", check=True)
        self.assertEqual(self.differences(self.save(manifest), manifest), [])

    def test_real_changes_show(self):
        old = with_webhook(port=8443)
        old["metadata"] |= {"annotations": {"owner": "us"}, "labels": {"tier": ""}}
        old["spec"]["names"] |= {"singular": "gizmo", "listKind": "Widgets"}
        old["spec"]["versions"][0]["subresources"] = {"status": {}}
        root_of(old)["properties"]["spec"]["properties"]["name"] |= {"default": "", "minLength": 0}
        self.assertEqual(self.apply(old).returncode, 0)
        saved = self.save(old)
        # Each entry that is taken out, and where the difference is reported.
        service = "spec.conversion.webhook.clientConfig.service"
        name = "spec.versions.0.schema.openAPIV3Schema.properties.spec.properties.name"
        for path, field in {
            "metadata.annotations": "metadata.annotations.owner",
            "metadata.labels": "metadata.labels.tier",
            "spec.names.singular": "spec.names.singular",
            "spec.names.listKind": "spec.names.listKind",
            "spec.conversion": "spec.conversion",
            f"{service}.port": f"{service}.port",
            "spec.versions.0.served": "served",
            "spec.versions.0.subresources.status": "subresources.status",
            f"{name}.default": "spec.name",
            f"{name}.minLength": "spec.name",
        }.items():
            new = holder = copy_of(old)
            *parents, key = path.split(".")
            for parent in parents:
                holder = holder[int(parent) if parent.isdigit() else parent]
            del holder[key]
            with self.subTest(path):
                self.assertEqual(self.differences(saved, new), [field])
