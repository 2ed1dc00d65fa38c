"""`select --emit unused`, on the CRDs and the metrics that kubectl saves of a real server."""

import re

from generated import STRING, crd_of, record
from harness import ClusterCase, Widget
from lib.cluster import Cluster, wait_until


class Audit(ClusterCase):
    def setUp(self):
        # A server counts each kind's objects once a minute, unless it is told otherwise.
        self.cluster = self.enterContext(Cluster(["--etcd-count-metric-poll-period=200ms"]))
        self.folder = self.cluster.directory / "audit"

    def save(self, name, *args):
        return self.write(name, self.cluster.kubectl("get", *args, check=True).stdout)

    def wait_for_count(self, manifest, count):
        name = manifest["metadata"]["name"]
        line = f'apiserver_storage_objects{{resource="{name}"}} {count}\n'.encode()
        wait_until(lambda: line in self.cluster.request("GET", "/metrics").body, line.decode())

    def test_only_a_crd_that_is_known_to_have_no_objects_is_unused(self):
        used, empty, unserved = (crd_of(record(spec=record(name=STRING))) for _ in range(3))
        unserved["spec"]["versions"][0]["served"] = False
        for manifest in used, empty, unserved:
            self.create(manifest)
        self.assert_status(Widget(self.cluster, used).apply("v1", {"name": "a"}), 201)
        self.assert_status(Widget(self.cluster, empty).get("v1"), 404)
        self.wait_for_count(used, 1)
        self.wait_for_count(empty, 0)

        crds = self.save("crds.yaml", "crd", "-o", "yaml")
        metrics = self.save("metrics.txt", "--raw", "/metrics").read_text()
        for family in "storage", "resource", "(storage|resource)":
            others = rf"(?m)^apiserver_(?!{family})(storage|resource)_objects\{{.*\n"
            self.write("metrics.txt", re.sub(others, "", metrics))
            done = self.crdtrim("select", crds, "--used-by", "metrics.txt", "--emit", "unused")
            self.assertEqual(done.stdout.split(), [empty["metadata"]["name"]])
            self.assertIn(f"unknown for {unserved['metadata']['name']},", done.stderr)
            self.assertRegex(done.stderr, r"would free ~[1-9]")

    def test_the_roles_of_a_new_cluster_watch_no_crd(self):
        manifest = crd_of(record())
        self.create(manifest)
        self.assert_status(Widget(self.cluster, manifest).get("v1"), 404)
        self.wait_for_count(manifest, 0)
        crds = self.save("crds.yaml", "crd", "-o", "yaml")
        self.save("live/metrics", "--raw", "/metrics")

        def audit():
            self.save("live/roles.yaml", "clusterroles,roles", "-A", "-o", "yaml")
            return self.crdtrim("select", crds, "--used-by", "live", "--emit", "unused").stderr

        self.assertNotIn("warning", audit())
        name = manifest["metadata"]["name"]
        rule = ["--verb=watch", f"--resource={name}"]
        self.cluster.kubectl("create", "clusterrole", "operator", *rule, check=True)
        self.assertIn(f"ClusterRole operator may list or watch {name}", audit())
