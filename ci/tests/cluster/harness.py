"""A test case with a scratch folder, the program in $CRDTRIM and one server for the whole run."""

import atexit
import functools
import json
import os
import subprocess
import tempfile
import unittest
from contextlib import ExitStack
from pathlib import Path

from generated import to_yaml
from lib.cluster import BIN, CRD_KEYS, CRDS, Argument, Cluster, Json, Reply, load_crds, wait_until

APPLY_LIMIT = 262_144
ETCD_LIMIT = 1_570_816
SECRET_LIMIT = 1_048_576


@functools.cache
def shared_cluster() -> Cluster:
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(Cluster())


def url_of(crd: Json) -> str:
    return f"{CRDS}/{crd['metadata']['name']}"


def read_crd(path: Path) -> Json:
    """The file's one CRD as kubectl reads it, without the empty annotations that kubectl adds."""
    (crd,) = load_crds(path)
    if not crd["metadata"].get("annotations"):
        crd["metadata"].pop("annotations", None)
    return crd


class ClusterCase(unittest.TestCase):
    helm_folder = BIN

    def setUp(self) -> None:
        self.cluster = shared_cluster()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="crdtrim-test-")))

    def write(self, name: str, content: str | Json) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else to_yaml(content), "utf-8")
        return path

    def crdtrim(self, *args: Argument, status: int | None = 0) -> subprocess.CompletedProcess[str]:
        """Runs in the scratch folder, and fails the test on another exit status than `status`."""
        done = subprocess.run(
            [os.path.abspath(os.environ["CRDTRIM"]), *args, "--no-config"],
            cwd=self.folder,
            env=self.cluster.environment(self.helm_folder),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        if status is not None:
            self.assertEqual(done.returncode, status, (done.stderr + done.stdout)[:3000])
        return done

    def report(self, *args: Argument, status: int = 0) -> Json:
        report: Json = json.loads(self.crdtrim(*args, "--format=json", status=status).stdout)
        return report

    def cost(self, crd: Json) -> Json:
        cost: Json = self.report("size", self.write("priced.yaml", crd))["crds"][0]["cost"]
        return cost

    def errors(self, *args: Argument) -> list[str]:
        """The rules that `check` reports as errors."""
        findings = self.report("check", "--fail-on=never", *args)["findings"]
        return [each["rule"] for each in findings if each["severity"] == "error"]

    def stripped(self, crd: Json, *flags: Argument) -> Json:
        path = self.write("stripped.yaml", crd)
        self.crdtrim("strip", "-i", *flags, path)
        return read_crd(path)

    def assert_refused(self, crd: Json, *flags: Argument, reason: str) -> None:
        """`strip` exits 1, names the reason, and leaves the file as it was."""
        path = self.write("refused.yaml", crd)
        done = self.crdtrim("strip", "-i", *flags, path, status=1)
        self.assertRegex(done.stderr + done.stdout, reason)
        self.assertEqual(path.read_text("utf-8"), to_yaml(crd))

    def assert_status(self, reply: Reply, status: int, message: str = "") -> None:
        self.assertEqual(reply.status, status, reply.body[:1500])
        self.assertIn(message, reply.body.decode())

    def dry_run(self, crd: Json) -> Reply:
        return self.cluster.request("POST", f"{CRDS}?dryRun=All&fieldValidation=Strict", crd)

    def create(self, crd: Json, conditions: int = 2) -> None:
        """Returns once the server has written that many conditions and serves the CRD."""
        self.assert_status(self.cluster.request("POST", CRDS, crd), 201)

        def settled() -> bool:
            found = self.live(crd)["status"]["conditions"] or []
            states = {each["type"]: each["status"] for each in found}
            return len(states) >= conditions and states.get("Established") == "True"

        wait_until(settled, "the CRD to be established")

    def live(self, crd: Json) -> Json:
        live: Json = self.cluster.request("GET", url_of(crd)).json()
        return live

    def update(self, crd: Json, query: str = "") -> Reply:
        """Tries again if the server wrote a condition in between."""
        while True:
            metadata = {**crd["metadata"], **self.live(crd)["metadata"]}
            reply = self.cluster.request("PUT", url_of(crd) + query, {**crd, "metadata": metadata})
            if reply.status != 409:
                return reply

    def delete(self, crd: Json) -> None:
        self.assert_status(self.cluster.request("DELETE", url_of(crd)), 200)
        wait_until(lambda: self.cluster.request("GET", url_of(crd)).status == 404, "its deletion")

    def stored_bytes(self, crd: Json) -> int:
        """The length of the CRD's value in etcd, less its managedFields."""
        text = self.cluster.etcd_value(f"{CRD_KEYS}/{crd['metadata']['name']}").decode()
        key = ',"managedFields":'
        start = text.index(key)
        _, end = json.JSONDecoder().raw_decode(text, start + len(key))
        return len((text[:start] + text[end:]).encode())


class Widget:
    """The one object of a generated CRD."""

    def __init__(self, cluster: Cluster, crd: Json) -> None:
        self._cluster = cluster
        self._group = crd["spec"]["group"]

    def _url(self, version: str) -> str:
        return f"/apis/{self._group}/{version}/widgets/one"

    def manifest(self, version: str, spec: Json) -> Json:
        return {
            "apiVersion": f"{self._group}/{version}",
            "kind": "Widget",
            "metadata": {"name": "one"},
            "spec": spec,
        }

    def apply(
        self, version: str, spec: Json, manager: str = "first", *, force: bool = True
    ) -> Reply:
        """Server-side apply. With `force`, it takes over fields in conflict."""
        return self._cluster.request(
            "PATCH",
            f"{self._url(version)}?fieldManager={manager}&force={str(force).lower()}",
            self.manifest(version, spec),
            {"Content-Type": "application/apply-patch+yaml"},
        )

    def label(self, version: str) -> Reply:
        """A write that does not mention the spec."""
        return self.patch(version, {"metadata": {"labels": {"touched": "yes"}}})

    def patch(self, version: str, patch: Json) -> Reply:
        headers = {"Content-Type": "application/merge-patch+json"}
        return self._cluster.request("PATCH", self._url(version), patch, headers)

    def get(self, version: str) -> Reply:
        return self._cluster.request("GET", self._url(version))

    def spec(self, version: str) -> Json | None:
        spec: Json | None = self.get(version).json().get("spec")
        return spec
