"""`vendor` from start to end: real Helm hands a chart's CRDs over to a vendored folder."""

import json

from generated import INTEGER, STRING, crd, record, to_yaml, version
from harness import ClusterCase, url_of
from lib.cluster import HELM3_BIN, wait_until

FLAGS = ("--render", "--used-by=objects", "--remove=docs,unused-versions,unused-fields")


def schema(**more):
    tls = record(key=STRING, port={**INTEGER, "default": 443})
    return record(spec=record(size=INTEGER, tls=tls, retry=record(times=INTEGER), **more))


class Handover(ClusterCase):
    def setUp(self):
        super().setUp()
        self.crd = crd(version("v1beta1", schema()), version("v1", schema(), storage=True))
        self.name = self.crd["metadata"]["name"]
        self.release = self.crd["spec"]["group"].replace(".", "-")
        self.publish("1.0.0")
        self.helm("install")
        self.put("one", size=1, tls={"key": "a"})
        wait_until(lambda: self.apply("objects").returncode == 0, "the CRD to be served")
        self.before = self.objects()

    def publish(self, number):
        self.write("chart/Chart.yaml", f"apiVersion: v2\nname: operator\nversion: {number}\n")
        self.write("chart/values.yaml", "installCRDs: true\n")
        self.write(
            "chart/templates/crd.yaml",
            "{{ if .Values.installCRDs }}\n" + to_yaml(self.crd) + "{{ end }}\n",
        )

    def helm(self, verb, *flags):
        self.cluster.helm(
            verb, self.release, self.folder / "chart", *flags, check=True, folder=self.helm_folder
        )

    def put(self, name, **spec):
        head = {
            "apiVersion": self.crd["spec"]["group"] + "/v1",
            "kind": self.crd["spec"]["names"]["kind"],
        }
        return self.write(
            f"objects/{name}.yaml", {**head, "metadata": {"name": name}, "spec": spec}
        )

    def apply(self, folder):
        return self.cluster.kubectl("apply", "--server-side", "-f", self.folder / folder)

    def objects(self):
        listed = self.cluster.kubectl("get", self.name, "-o", "json", check=True).stdout
        return {each["metadata"]["uid"]: each["spec"] for each in json.loads(listed)["items"]}

    def vendor(self, *flags, status=0):
        report = self.report("vendor", *FLAGS, "chart", "-o", "crds", *flags, status=status)
        return [each["rule"] for each in report["findings"] if each["severity"] == "error"]

    def apply_vendored(self):
        flags = "--server-side", "--force-conflicts", "-k", self.folder / "crds"
        self.cluster.kubectl("apply", *flags, check=True)

    def test_switching_the_crds_off_first_deletes_them(self):
        self.helm("upgrade", "--set=installCRDs=false")
        wait_until(
            lambda: self.cluster.request("GET", url_of(self.crd)).status == 404, "its deletion"
        )

    def test_the_whole_story(self):
        self.vendor()
        self.apply_vendored()
        self.helm("upgrade", "--set=installCRDs=false")
        self.assertEqual(self.objects(), self.before)
        live = self.live(self.crd)
        self.assertNotIn("deletionTimestamp", live["metadata"])
        self.assertEqual([each["name"] for each in live["spec"]["versions"]], ["v1"])
        self.vendor("--check")

        # The cluster now takes a typo in a loosened field, but CI does not.
        self.put("two", retry={"times": 2})
        self.assertEqual(self.vendor("--check", status=1), ["vendor/stale"])
        typo = self.put("three", retry={"tims": 2})
        dry_run = "apply", "--server-side", "--dry-run=server", "-f", typo
        wait_until(lambda: self.cluster.kubectl(*dry_run).returncode == 0, "the loosened CRD")
        self.assertEqual(self.vendor("--check", status=1), ["objects/unknown-field"])
        self.crdtrim("validate", "--render", "--crds=chart", "objects", status=1)
        text = typo.read_text()
        typo.unlink()

        self.crd["spec"]["versions"] = [version("v1", schema(mode=STRING), storage=True)]
        self.publish("1.1.0")
        self.put("four", mode="fast")
        self.vendor()
        self.apply_vendored()
        self.helm("upgrade", "--set=installCRDs=false")
        wait_until(lambda: self.apply("objects").returncode == 0, "the new field")
        self.assertEqual(len(self.objects()), 3)
        self.assertLessEqual(self.before.items(), self.objects().items())
        typo.write_text(text)
        self.assertIn("tims", self.cluster.kubectl(*dry_run).stderr)

        self.cluster.helm("uninstall", self.release, check=True, folder=self.helm_folder)
        self.assertEqual(len(self.objects()), 3)


class HandoverFromHelm3(Handover):
    helm_folder = HELM3_BIN
