"""Walks a v1 CRD's schemas, and counts what `ct_crd_totals` in core/cost/memory.h counts."""

import copy
import json
from collections import Counter
from collections.abc import Iterable, Iterator

from ..cluster import Json

DOC_KEYWORDS = ("description", "title", "example", "externalDocs")
JUNCTORS = ("allOf", "anyOf", "oneOf")
PRESERVE = "x-kubernetes-preserve-unknown-fields"


def walk(node: Json) -> Iterator[Json]:
    """A schema node and all those below it."""
    yield node
    for child in _children(node):
        yield from walk(child)


def without_docs(crd: Json) -> Json:
    crd = copy.deepcopy(crd)
    for version in crd["spec"]["versions"]:
        for node in walk(_root(version)):
            for keyword in DOC_KEYWORDS:
                node.pop(keyword, None)
    return crd


def features(crds: Iterable[Json]) -> dict[str, int]:
    """Sums over a set, such as `crds` and `served.nodes`. Zeros are left out."""
    total: Counter[str] = Counter()
    for crd in crds:
        total["crds"] += 1
        versions, bare_versions = crd["spec"]["versions"], without_docs(crd)["spec"]["versions"]
        all_equal = all(_root(version) == _root(versions[0]) for version in versions)
        for index, version in enumerate(versions):
            load = _load(_root(version), _root(bare_versions[index]))
            load["status_versions"] = int("status" in (version.get("subresources") or {}))
            if all_equal and index > 0:
                load["shared_nodes"] = load["nodes"]
            side = "served" if version["served"] else "unserved"
            for name, count in load.items():
                total[f"{side}.{name}"] += count
    return dict(sorted((+total).items()))


def _load(root: Json, bare: Json) -> dict[str, int]:
    nodes = list(walk(root))
    rules = [rule for node in nodes for rule in node.get("x-kubernetes-validations", [])]
    hidden = [below for top in _hiding(root) for child in _children(top) for below in walk(child)]
    nesting = ("properties", "items", "not", *JUNCTORS)
    return {
        "versions": 1,
        "nodes": len(nodes),
        "description_bytes": sum(_size(node.get("description", "")) for node in nodes),
        "other_bytes": _json_size(bare),
        "cel_rules": len(rules),
        "cel_nodes": sum(1 for node in nodes if node.get("x-kubernetes-validations")),
        "cel_bytes": sum(_size(r["rule"] + r.get("messageExpression", "")) for r in rules),
        "hidden_nodes": len(hidden),
        "hidden_description_bytes": sum(_size(node.get("description", "")) for node in hidden),
        "hidden_other_bytes": sum(
            _json_size(top[key]) for top in _hiding(bare) for key in nesting if top.get(key)
        ),
    }


def _children(node: Json) -> list[Json]:
    children = [
        *node.get("properties", {}).values(),
        *(node.get(keyword) for keyword in ("items", "additionalProperties", "not")),
        *(child for keyword in JUNCTORS for child in node.get(keyword, [])),
    ]
    return [child for child in children if isinstance(child, dict)]


def _hiding(node: Json) -> Iterator[Json]:
    """The topmost nodes whose children OpenAPI v2 leaves out. It keeps a map's values."""
    is_map = isinstance(node.get("additionalProperties"), dict)
    if (node.get(PRESERVE) or node.get("nullable")) and not is_map:
        yield node
    else:
        for child in _children(node):
            yield from _hiding(child)


def _root(version: Json) -> Json:
    root: Json = version["schema"]["openAPIV3Schema"]
    return root


def _json_size(value: object) -> int:
    return _size(json.dumps(value, separators=(",", ":"), ensure_ascii=False))


def _size(text: str) -> int:
    return len(text.encode())


def json_features(objects: Iterable[Json]) -> dict[str, int]:
    """What the server's copies of custom objects are made of."""
    totals: Counter[str] = Counter()

    def count(value: object) -> None:
        if isinstance(value, dict):
            totals["maps"] += 1
        if isinstance(value, dict | list):
            for part in value.values() if isinstance(value, dict) else value:
                count(part)

    for each in objects:
        totals["definitions"] += 1
        totals["bytes"] += len(json.dumps(each, separators=(",", ":"), ensure_ascii=False).encode())
        count(each)
    return dict(totals)
