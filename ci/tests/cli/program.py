"""What the tests of the command line share."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CRDTRIM = Path(os.environ["CRDTRIM"]).resolve()
# Whether the program takes the portable path of core/base/os.c: only the other one names this.
PORTABLE = b"/proc/self/fd/%d" not in CRDTRIM.read_bytes()
TESTDATA = Path(__file__).resolve().parents[3] / "testdata"
WIDGET = (TESTDATA / "widget.yaml").read_bytes()
LARGE = (TESTDATA / "example-operator/crds/snapshots.example.com_backups.yaml").read_bytes()
# A CRD up to its first field.
HEAD = """apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lamps.example.com
spec:
  group: example.com
  names: {kind: Lamp, plural: lamps}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
"""


class InFolder(unittest.TestCase):
    flags = ("--no-config",)

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="crdtrim é ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def start(self, *args, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen([CRDTRIM, *self.flags, *args], cwd=self.folder, **options)

    def crdtrim(self, *args, status=0, given=b"", **options):
        """Gives standard output and standard error."""
        with self.start(*args, stdin=subprocess.PIPE, **options) as process:
            out, err = process.communicate(given, timeout=300)
        self.assertEqual(process.returncode, status, err.decode(errors="replace"))
        return out, err.decode()

    def stripped(self, content):
        return self.crdtrim("strip", "-", given=content)[0]

    def report(self, *args, **options):
        return json.loads(self.crdtrim("--format", "json", *args, **options)[0])

    def names(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))


def lamps_crd(schema):
    """A cluster-scoped CRD whose one version has that schema."""
    version = {"name": "v1", "served": True, "storage": True}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "lamps.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": "Lamp", "plural": "lamps"},
            "scope": "Cluster",
            "versions": [{**version, "schema": {"openAPIV3Schema": schema}}],
        },
    }
