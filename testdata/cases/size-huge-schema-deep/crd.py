"""Prints a CRD whose two large fields are at the depth given."""

import json
import sys


def holder(**fields: object) -> dict[str, object]:
    return {"type": "object", "properties": fields}


large = holder(a={"type": "string"}, b={"type": "string"}, c={"type": "string"})
schema = holder(left=large, right=large)
for _ in range(int(sys.argv[1]) - 1):
    schema = holder(n=schema)
version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
spec = {
    "group": "example.com",
    "scope": "Cluster",
    "names": {"kind": "Well", "plural": "wells"},
    "versions": [version],
}
crd = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
print(json.dumps({**crd, "metadata": {"name": "wells.example.com"}, "spec": spec}))
