"""Small CRDs and objects for the tests of `diff`, which are written as JSON."""

import json

from program import InFolder

STRING = {"type": "string"}
INTEGER = {"type": "integer"}


def obj(properties=None, **keywords):
    return {"type": "object", **({"properties": properties} if properties else {}), **keywords}


def version(spec, name="v1", **keys):
    schema = {"openAPIV3Schema": obj({"spec": spec})}
    return {"name": name, "served": True, "storage": name == "v1", "schema": schema, **keys}


def crd(*versions, kind="Widget", group="example.com", **keys):
    plural = kind.lower() + "s"
    names = {"kind": kind, "plural": plural}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "names": names,
            "scope": "Namespaced",
            "versions": versions,
            **keys,
        },
    }


def saved(definition, *stored):
    metadata = {**definition["metadata"], "uid": "1", "resourceVersion": "7"}
    return {**definition, "metadata": metadata, "status": {"storedVersions": stored or ["v1"]}}


class Diffing(InFolder):
    def put(self, name, *objects):
        self.write(name, "".join(json.dumps(each, indent=1) + "\n" for each in objects).encode())

    def diff(self, old, new, *flags, status=0):
        """Each side is a CRD or a list of them."""
        for name, side in ("old.json", old), ("new.json", new):
            self.put(name, *(side if isinstance(side, list) else [side]))
        return self.report("diff", *flags, "old.json", "new.json", status=status)

    def classes(self, old, new):
        """Those of the changes between two schemas of `spec`."""
        report = self.diff(crd(version(old)), crd(version(new)), "--fail-on", "never")
        return kinds(report)


def kinds(report):
    return [(change["class"], change["kind"]) for change in report["changes"]]
