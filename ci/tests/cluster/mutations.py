"""A CRD that uses most of what the server checks, and seeded ways to damage it, or nearly so."""

import random
from collections.abc import Callable, Iterator
from typing import Any

from generated import OPEN, STRING, copy_of, record
from lib.cluster import Json

INT_OR_STRING = [{"type": "integer"}, {"type": "string"}]


def array(items: Json, list_type: str = "") -> Json:
    typed = {"x-kubernetes-list-type": list_type} if list_type else {}
    return {"type": "array", "items": items, **typed}


def schema() -> Json:
    port = record(name=STRING, protocol={**STRING, "default": "TCP"}, tags=array(STRING))
    labels = {"type": "object", "additionalProperties": STRING}
    spec = record(
        color={**STRING, "enum": ["red", "blue"], "description": "Its color."},
        replicas={"type": "integer", "minimum": 0, "maximum": 9},
        ratio={"type": "number"},
        labels=labels,
        size={"x-kubernetes-int-or-string": True, "anyOf": INT_OR_STRING},
        limit={"x-kubernetes-int-or-string": True, "allOf": [{"anyOf": INT_OR_STRING}, {}]},
        ports={
            **array({**port, "required": ["name"]}, "map"),
            "x-kubernetes-list-map-keys": ["name", "protocol"],
        },
        peers=array({**record(host=STRING), "x-kubernetes-map-type": "atomic"}, "set"),
        grid=array(array({"type": "integer"}), "set"),
        template={
            **record(kind=STRING, metadata=record(labels=labels)),
            "x-kubernetes-embedded-resource": True,
        },
        extra=OPEN,
    )
    spec["oneOf"] = [{"required": ["color"]}, {"properties": {"ratio": {"minimum": 1}}}]
    spec["x-kubernetes-validations"] = [{"rule": "true", "message": "no", "fieldPath": ".ratio"}]
    return record(
        apiVersion=STRING,
        kind=STRING,
        metadata=record(name={**STRING, "maxLength": 40}),
        spec=spec,
        status=record(ready={"type": "boolean"}),
    )


def base(rng: random.Random) -> Json:
    version = {
        "name": "v1",
        "served": True,
        "storage": True,
        "schema": {"openAPIV3Schema": schema()},
        "additionalPrinterColumns": [
            {"name": "Color", "type": "string", "jsonPath": ".spec.color"}
        ],
        "selectableFields": [{"jsonPath": ".spec.color"}, {"jsonPath": ".spec.labels.app"}],
    }
    if rng.random() < 0.5:
        scale = {"specReplicasPath": ".spec.replicas", "statusReplicasPath": ".status.replicas"}
        version["subresources"] = {"status": {}, "scale": scale}
    else:
        ports = {"items": {"properties": {"name": {"minLength": 1}}}}
        junctor = [{"properties": {"spec": {"properties": {"ports": ports}}}}]
        version["schema"]["openAPIV3Schema"]["anyOf"] = junctor
    versions = [version]
    if rng.random() < 0.3:
        old = {**copy_of(version), "name": "v1beta1", "storage": False, "deprecated": True}
        if rng.random() < 0.5:
            del old["selectableFields"]
            old["schema"] = {"openAPIV3Schema": OPEN}
        versions.append(old)
    service = {"name": "hook", "namespace": "system", "path": "/convert", "port": 8443}
    client = rng.choice([{"service": service}, {"url": "https://hook.example.com/convert"}])
    webhook = {"clientConfig": client, "conversionReviewVersions": ["v1"]}
    return copy_of(
        {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": "widgets.mutants.example.com", "labels": {"app": "widgets"}},
            "spec": {
                "group": "mutants.example.com",
                "names": {"plural": "widgets", "kind": "Widget", "shortNames": ["wd"]},
                "scope": "Namespaced",
                "versions": versions,
                "conversion": {"strategy": "Webhook", "webhook": webhook},
            },
        }
    )


# fmt: off
JUNK = [None, True, False, 0, 3, 1.5, "", "word", [], ["word"], [{}], [None], {}, {"word": 1}]
NAMES = ["", "a", "Big", "1st", "a-b", "a-", "a_b", "a.b", "v1", "é", "n" * 59, "n" * 60, "n" * 64]
KEYS = ["a", "A_b.c", "a/b", "A.com/b", "a/b/c", "/a", "a/", "-a", "a b", "", "a./b", "n" * 64]
PATHS = [
    "", ".", "ratio", ".ratio", ".ratio.", ".absent", ".ports", ".ports.name", ".ports[0]", " ",
    "['ratio']", "['ratio'", "[ratio]", ".labels.any", ".labels['a.b']", ".labels['a\\'b']",
    ".labels['a\\qb']", ".labels.a.b", ".extra.any", ".template.kind", ".ratio\n",
]
FIELDS = [
    *(f".spec{path}" for path in PATHS), ".spec.color", ".spec.replicas", ".spec.size", "",
    ".status.ready", ".status.x", ".metadata.name", ".kind", "spec.color", ".specs.x",
]
CONSTRAINTS = [
    {}, STRING, {"required": ["a"]}, {"description": "d"}, {"description": ""}, {"title": "t"},
    {"nullable": True}, {"nullable": False}, {"default": 1}, {"example": 1}, {"items": {}},
    {"additionalProperties": True}, {"additionalProperties": False}, {"additionalProperties": {}},
    {"properties": {"absent": {}}}, {"properties": {"spec": {}}}, {"properties": {"spec": None}},
    {"properties": {"metadata": {}}}, {"not": {"properties": {"absent": {}}}},
    {"anyOf": INT_OR_STRING}, {"x-kubernetes-validations": [{"rule": "true"}]},
]
RULES = [
    {}, {"rule": " "}, {"rule": "true\n"}, {"rule": "true &&\ntrue"},
    {"rule": "true &&\ntrue", "message": "m"},
    {"rule": "true &&\ntrue", "messageExpression": "'m'"},
    *({"rule": "true", "message": each} for each in ["", " ", "m\n", "a\nb"]),
    *({"rule": "true", "reason": each} for each in ["", "Bad", "FieldValueRequired"]),
    {"rule": "true", "messageExpression": " "}, {"rule": "true", "messages": "m"},
]
KEYWORDS = {
    "type": ["string", "object", "array", "integer", "boolean", "null", "String", ["string"]],
    "description": ["text"], "title": ["text"], "format": ["date", "any"], "pattern": ["^a$"],
    "example": [], "externalDocs": [{"url": "u"}, {"link": "u"}], "default": [],
    "nullable": [True, False], "uniqueItems": [True, False], "exclusiveMinimum": [True, 1],
    "minimum": [-1.5], "multipleOf": [2], "maxLength": [-1, 2**63 - 1, 2**63], "minItems": [0],
    "maxProperties": [0], "enum": [["a", 1]], "required": [["name"], [1], []],
    "items": [STRING, [STRING], {**STRING, "typo": 1}, {**STRING, "nullable": True}, OPEN],
    "properties": [{"a": STRING}, {"a": None}, {"a": "string"}, {"metadata": STRING},
                   {"name": STRING, "generateName": STRING}, {"apiVersion": OPEN}],
    "additionalProperties": [True, False, STRING, {**STRING, "typo": 1}, {**STRING, "default": ""}],
    "allOf": [[each] for each in CONSTRAINTS], "oneOf": [INT_OR_STRING, [{}, STRING]],
    "anyOf": [INT_OR_STRING, INT_OR_STRING[::-1], *([each] for each in CONSTRAINTS)],
    "not": CONSTRAINTS, "id": ["a"], "$schema": ["a"], "$ref": ["#/a"],
    "definitions": [{"a": STRING}], "patternProperties": [{"a": STRING}],
    "dependencies": [{"a": ["b"]}], "additionalItems": [STRING], "typo": [1], "Type": ["string"],
    "x-kubernetes-preserve-unknown-fields": [True, False],
    "x-kubernetes-embedded-resource": [True, False], "x-kubernetes-int-or-string": [True, False],
    "x-kubernetes-list-type": ["atomic", "set", "map"],
    "x-kubernetes-map-type": ["atomic", "granular"],
    "x-kubernetes-list-map-keys": [["name"], ["name", "name"], ["tags"], ["host"], ["absent"]],
    "x-kubernetes-validations": [[each] for each in RULES],
}
UNSUPPORTED = {"id", "$schema", "$ref", "definitions", "patternProperties", "dependencies",
               "additionalItems"}
OWNER = {"apiVersion": "v1", "kind": "Namespace", "name": "a", "uid": "1", "controller": True}
SETTINGS = {
    "metadata.name": ["widgets", "gadgets.mutants.example.com"],
    "metadata.generateName": ["w-"], "metadata.namespace": ["default"],
    "metadata.creationTimestamp": ["2020-01-02T03:04:05Z", "2020-01-02T03:04:05.6+01:00", "2020"],
    "metadata.labels": [{key: "a"} for key in KEYS] + [{"a": value} for value in KEYS],
    "metadata.annotations": [{key: "a b"} for key in KEYS] + [{"a": 1}]
    + [{"a": "x" * size} for size in (262143, 262144)],
    "metadata.finalizers": [[key] for key in KEYS] + [["orphan", "foregroundDeletion"]],
    "metadata.ownerReferences": [[OWNER], [OWNER, OWNER], [OWNER, {**OWNER, "uid": "2"}],
                                 [{**OWNER, "uid": ""}]],
    "status": [{"storedVersions": ["v9"]}, {"acceptedNames": {"kind": "1"}}, {"conditions": None}],
    "spec.scope": ["Cluster", "cluster"], "spec.preserveUnknownFields": [True, False],
    "spec.version": ["v1"], "spec.validation": [{}],
    "spec.names.kind": NAMES, "spec.names.listKind": [*NAMES, "Widget"],
    "spec.names.singular": NAMES, "spec.names.shortNames": [[name] for name in NAMES],
    "spec.names.categories": [[name] for name in NAMES],
    "spec.conversion.strategy": ["None", "webhook"],
    "spec.conversion": [{"strategy": "None", "webhook": {}}, {"strategy": "Webhook"}],
    "spec.conversion.webhook.conversionReviewVersions": [["v2"], ["v2", "v1beta1"], ["v1", "v1"],
                                                         ["v1", "V2"]],
    "spec.conversion.webhook.clientConfig.caBundle": ["Cg==", "Cg=", "Cg\n==\n", "\\n", "YWJj"],
    "spec.conversion.webhook.clientConfig": [
        *({"url": url} for url in [
            "", "http://a", "HTTPS://a", "https://", "https://a:1/b", "https://a:b", "https://a b",
            "https://u@a", "https://a?q", "https://a?", "https://a#f", "https://[::1]:1", "a/b"]),
        *({"service": {"name": "a", "namespace": "b", "path": path}} for path in [
            "", "/", "//", "a", "/a/", "/a//b", "/A", "/a.b/c", "/a_b", "/a//"]),
        *({"service": {"name": "a", "namespace": "b", "port": port}} for port in [
            0, 1, 65535, 65536, "443"]),
    ],
    "version.name": NAMES, "version.storage": [True, False], "version.served": [False],
    "version.deprecationWarning": ["old", "é", "a\nb", "a\u00a0b", "w" * 256, "w" * 257],
    "version.subresources.status": [{}],
    "version.subresources.scale.specReplicasPath": FIELDS,
    "version.subresources.scale.statusReplicasPath": FIELDS,
    "version.subresources.scale.labelSelectorPath": FIELDS,
    "version.selectableFields": [[{"jsonPath": path}] for path in FIELDS]
    + [[{"jsonPath": f".spec.labels.{key}"} for key in keys]
       for keys in ("aa", "abcdefgh", "abcdefghi")],
    "column.type": ["date", "object"], "column.format": ["int32", "uri"],
    "column.priority": [1, -1, 2**31], "column.jsonPath": FIELDS, "column.JSONPath": [".a"],
}
GROUPS = ["nodot", "Big.com", "a..b", "a.b.", "1.2", "k8s.io", "a.k8s.io", "x-k8s.io",
          "a.kubernetes.io", "g" * 241 + ".com", "g" * 242 + ".com"]
APPROVALS = ["", "yes", "unapproved, for now", "https://example.com/1", "/1", "example.com/1"]
# fmt: on


def root_of(version: Json) -> Json:
    return version["schema"]["openAPIV3Schema"]


def schemas_in(node: Json) -> Iterator[Json]:
    yield node
    nested = [node.get(key) for key in ("items", "additionalProperties", "not")]
    nested += node.get("properties", {}).values()
    nested += [each for key in ("allOf", "anyOf", "oneOf") for each in node.get(key, [])]
    for each in nested:
        if isinstance(each, dict):
            yield from schemas_in(each)


def entries_in(value: Any, skip: str = "") -> Iterator[tuple[Any, Any]]:
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        if key != skip:
            yield from entries_in(value[key], skip)


def value_for(rng: random.Random, likely: list[Any]) -> Any:
    return copy_of(rng.choice(likely if likely and rng.random() < 0.7 else JUNK))


def set_keyword(rng: random.Random, crd: Json) -> str:
    root = root_of(rng.choice(crd["spec"]["versions"]))
    special = [root, root.get("properties", {}).get("metadata", root)]
    nodes = rng.choice([special, list(schemas_in(root)), list(schemas_in(root))])
    node, keyword = rng.choice(nodes), rng.choice(list(KEYWORDS))
    before = str(node)[:120]
    node[keyword] = value_for(rng, KEYWORDS[keyword])
    return f"{keyword}: {node[keyword]!r} in {before}"


def set_field_path(rng: random.Random, crd: Json) -> str:
    path = rng.choice(PATHS)
    for version in crd["spec"]["versions"]:
        spec = root_of(version).get("properties", {}).get("spec", {})
        spec["x-kubernetes-validations"] = [{"rule": "true", "fieldPath": path}]
    return f"fieldPath: {path!r}"


def set_field(rng: random.Random, crd: Json) -> str:
    path = rng.choices(list(SETTINGS), [2 + len(each) ** 0.5 for each in SETTINGS.values()])[0]
    version = rng.choice(crd["spec"]["versions"])
    shortcuts = {"version": version, "column": version["additionalPrinterColumns"][0]}
    *parents, key = path.split(".")
    holder = shortcuts[parents.pop(0)] if parents and parents[0] in shortcuts else crd
    for parent in parents:
        holder = holder.setdefault(parent, {})
    holder[key] = value_for(rng, SETTINGS[path])
    version["deprecated"] = rng.random() < 0.8
    return f"{path}: {holder[key]!r:.200}"


def rename(rng: random.Random, crd: Json) -> str:
    spec = crd["spec"]
    if rng.random() < 0.3:
        spec["names"]["plural"] = rng.choice(NAMES)
    else:
        spec["group"] = rng.choice(GROUPS)
    if rng.random() < 0.7:
        crd["metadata"]["annotations"] = {"api-approved.kubernetes.io": rng.choice(APPROVALS)}
    crd["metadata"]["name"] = f"{spec['names']['plural']}.{spec['group']}"
    return str(crd["metadata"])


def spoil_entry(rng: random.Random, crd: Json) -> str:
    """Removes any entry or item, or gives it a value of any type."""
    skip = rng.choice(["", "openAPIV3Schema"])
    entries = [*entries_in(crd["metadata"]), *entries_in(crd["spec"], skip)]
    holder, key = rng.choice(entries)
    before = f"{key!r} of {holder!s:.120}"
    if rng.random() < 0.5:
        del holder[key]
        return f"without {before}"
    holder[key] = copy_of(rng.choice(JUNK))
    return f"{holder[key]!r} for {before}"


MUTATORS: dict[Callable[[random.Random, Json], str], int] = {
    set_keyword: 20,
    set_field: 12,
    spoil_entry: 8,
    rename: 2,
    set_field_path: 1,
}


def has_no_structural_form(crd: Json) -> bool:
    return any(
        key in UNSUPPORTED
        or (key == "schema" and holder[key] in ({}, {"openAPIV3Schema": None}))
        or (key == "items" and isinstance(holder[key], list))
        or (key == "x-kubernetes-preserve-unknown-fields" and holder[key] is False)
        for holder, key in entries_in(crd)
    )


def mutant(seed: int) -> tuple[Json, str]:
    """A changed CRD, and what was changed."""
    rng = random.Random(seed)
    crd = base(rng)
    [mutate] = rng.choices(list(MUTATORS), list(MUTATORS.values()))
    change = mutate(rng, crd)
    if has_no_structural_form(crd):
        # Given selectable fields too, kube-apiserver 1.34 panics instead of answering.
        for holder, key in list(entries_in(crd)):
            if key == "selectableFields":
                del holder[key]
    return crd, change
