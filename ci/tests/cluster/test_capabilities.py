"""Under --render, a template sees exactly the built-in versions and kinds of a real server."""

import json

from generated import OPEN, crd_of
from harness import ClusterCase
from lib.cluster import MINORS, Cluster, load_manifests


def builtin_apis(cluster: Cluster) -> set[str]:
    groups = cluster.request("GET", "/apis").json()["groups"]
    paths = ["/api/v1"] + [
        f"/apis/{version['groupVersion']}"
        for group in groups
        for version in group["versions"]
        if group["name"].endswith(".k8s.io") or "." not in group["name"]
    ]
    return {
        api
        for listing in (cluster.request("GET", path).json() for path in paths)
        for resource in listing["resources"]
        for api in (listing["groupVersion"], f"{listing['groupVersion']}/{resource['kind']}")
    }


class Capabilities(ClusterCase):
    def test_helm_is_told_of_each_builtin_kind(self) -> None:
        crd = crd_of(OPEN)
        version = f"{crd['spec']['group']}/v1"
        self.write("crd.json", json.dumps(crd))
        self.write("chart/Chart.yaml", "apiVersion: v2\nname: a\nversion: 1.0.0\n")
        self.write(
            "chart/templates/a.yaml",
            f"apiVersion: {version}\nkind: Widget\nmetadata: {{name: a}}\n"
            "apis: {{ toJson .Capabilities.APIVersions }}\n",
        )
        for minor in MINORS:
            with self.subTest(minor), Cluster(minor=minor) as cluster:
                flags = "--render", "--crds=crd.json", "--emit=stored", f"--kubernetes=1.{minor}"
                printed = self.crdtrim("validate", *flags, "chart").stdout
                (widget,) = load_manifests(stdin=printed.encode())
                told = set(widget["apis"]) - {version, f"{version}/Widget"}
                self.assertEqual(told, builtin_apis(cluster))
