"""Prints a CRD with a description of argv[1] characters, which gzip can only halve."""

import hashlib
import json
import sys

noise = hashlib.shake_128(b"crdtrim").hexdigest(int(sys.argv[1]) // 2)
schema = {"type": "object", "properties": {"data": {"type": "string", "description": noise}}}
version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
crd = {
    "apiVersion": "apiextensions.k8s.io/v1",
    "kind": "CustomResourceDefinition",
    "metadata": {"name": "blobs.example.com"},
    "spec": {
        "group": "example.com",
        "names": {"kind": "Blob", "plural": "blobs"},
        "scope": "Namespaced",
        "versions": [version],
    },
}
print(json.dumps(crd, indent=2))
