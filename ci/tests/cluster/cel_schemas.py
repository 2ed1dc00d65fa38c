"""Seeded structural schemas, and the CEL types that the API server gives their nodes."""

import random
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from cel_features import RESERVED
from generated import array
from lib.cluster import Json

# ("int",), ("list", item), ("map", key, value), ("optional", value) or ("struct", Fields).
Type = tuple[Any, ...]
STRING: Type = ("string",)

RULES = "x-kubernetes-validations"
PLAIN_NAMES = "a b c name port items spec size kind self x _u camelCase long_field_name_01".split()
ODD_NAMES = [*RESERVED, *"a-b a.b a/b a__b a___b _-_ __if__ x.io/y-z 9a a:b é".split(), "a b", ""]
ESCAPES = {"__": "__underscores__", ".": "__dot__", "-": "__dash__", "/": "__slash__"}
FORMAT_TYPES = {
    "byte": "bytes",
    "duration": "duration",
    "date": "timestamp",
    "date-time": "timestamp",
}
DEFAULTS = {"boolean": True, "integer": 1, "number": 1.5, "string": "", "array": [], "object": {}}


class Fields:
    """A struct's types by CEL name. Compared by identity, as each location has its own type."""

    def __init__(self, types: dict[str, Type]) -> None:
        self.types = types


class Site(NamedTuple):
    node: Json
    correlatable: bool  # oldSelf may be used here


class Schemas:
    def __init__(self, rng: random.Random, bounded: float, scale: int = 1) -> None:
        """`bounded` is the share of lists, maps and strings that get a bound, times `scale`."""
        self._rng = rng
        self._bounded = bounded
        self._scale = scale

    def root(self) -> Json:
        root = self._record(3)
        if self._rng.random() < 0.2:
            self._add_resource_fields(root)
        return root

    def add_defaults(self, root: Json) -> None:
        """Only where no rule would be evaluated on them, so this comes after the rules."""
        for site in sites(root):
            for name, node in site.node.get("properties", {}).items():
                if name in ("apiVersion", "kind", "metadata", "name", "generateName"):
                    continue
                unfit = {"format", "required", "x-kubernetes-embedded-resource"} & set(node)
                ruled = any(RULES in below.node for below in sites(node))
                if "type" in node and not unfit and not ruled and self._rng.random() < 0.15:
                    node["default"] = node["enum"][0] if "enum" in node else DEFAULTS[node["type"]]

    def _node(self, depth: int) -> Json:
        roll = self._rng.random()
        if roll < 0.03:
            return {"x-kubernetes-preserve-unknown-fields": True}
        if depth <= 0 or roll < 0.45:
            node = self._scalar()
        else:
            node = self._rng.choice((self._list, self._list, self._map, self._object))(depth)
        if self._rng.random() < 0.05:
            node["nullable"] = True
        return node

    def _bound(self, keyword: str) -> Json:
        if self._rng.random() > self._bounded:
            return {}
        rng = self._rng
        top = rng.choice((12, 40, 300, 2000) if keyword == "maxLength" else (4, 12, 12, 70))
        return {keyword: rng.randint(0 if rng.random() < 0.1 else 2, top * self._scale)}

    def _scalar(self) -> Json:
        rng = self._rng
        string = {"type": "string", **self._bound("maxLength")}
        words = rng.sample(["", "a", "Always", "żółć", "a rather long value", "日本語"], 2)
        return rng.choice(
            [
                *[string] * 6,
                *({"type": name} for name in ("boolean", "integer", "integer", "number")),
                {"type": "integer", "format": "int32"},
                {"type": "string", "enum": words, **rng.choice(({}, {}, {"maxLength": 30}))},
                {"x-kubernetes-int-or-string": True, **self._bound("maxLength")},
                *({**string, "format": name} for name in FORMAT_TYPES),
                {**string, "format": rng.choice(("uuid", "datetime", "ipv4", "password"))},
            ]
        )

    def _list(self, depth: int) -> Json:
        node = array(self._node(depth - 1), self._bound("maxItems"))
        kind = self._rng.choice((None, None, None, "atomic", "set", "map"))
        if kind == "set":
            node["items"] = self._scalar()
        elif kind == "map":
            items = node["items"] = self._record(depth - 1)
            items["properties"]["key"] = {"type": "string", **self._bound("maxLength")}
            items.setdefault("required", []).append("key")
            node["x-kubernetes-list-map-keys"] = ["key"]
        return {**node, "x-kubernetes-list-type": kind} if kind else node

    def _map(self, depth: int) -> Json:
        values = True if self._rng.random() < 0.04 else self._node(depth - 1)
        return {"type": "object", "additionalProperties": values, **self._bound("maxProperties")}

    def _object(self, depth: int) -> Json:
        roll = self._rng.random()
        node = {"type": "object"} if roll < 0.05 else self._record(depth)
        if 0.05 < roll < 0.2:
            node["x-kubernetes-embedded-resource"] = True
            if roll < 0.15:
                self._add_resource_fields(node)
        if self._rng.random() < 0.1:
            node["x-kubernetes-preserve-unknown-fields"] = True
        if self._rng.random() < 0.05:
            node["maxProperties"] = 9  # bears on nothing, without additionalProperties
        return node

    def _record(self, depth: int) -> Json:
        rng = self._rng
        names = [
            rng.choice(ODD_NAMES if rng.random() < 0.2 else PLAIN_NAMES)
            for _ in range(rng.randint(2, 5))
        ]
        properties = {name: self._node(depth - 1) for name in names}
        if "kind" in properties:  # it must be a string in a resource
            properties["kind"] = {"type": "string", **self._bound("maxLength")}
        node: Json = {"type": "object", "properties": properties}
        if required := [name for name in properties if rng.random() < 0.35]:
            node["required"] = required
        return node

    def _add_resource_fields(self, node: Json) -> None:
        """Their bounds count only if all four are declared."""
        share = self._rng.choice((0.6, 1))

        def strings(*names: str) -> Json:
            kept = [name for name in names if self._rng.random() < share]
            return {name: {"type": "string", **self._bound("maxLength")} for name in kept}

        node["properties"].update(strings("apiVersion", "kind"))
        metadata = {"type": "object", "properties": strings("name", "generateName")}
        node["properties"]["metadata"] = metadata
        if self._rng.random() < 0.3:
            node.setdefault("required", []).append("metadata")


def sites(node: Json, correlatable: bool = True) -> Iterator[Site]:
    """A node and all below it."""
    yield Site(node, correlatable)
    for child in node.get("properties", {}).values():
        yield from sites(child, correlatable)
    if isinstance(node.get("additionalProperties"), dict):
        yield from sites(node["additionalProperties"], correlatable)
    if "items" in node:
        yield from sites(node["items"], correlatable and "x-kubernetes-list-map-keys" in node)


def cel_name(name: str) -> str | None:
    if name in RESERVED:
        return f"__{name}__"
    if not re.fullmatch(r"[A-Za-z_./-][\w./-]*", name, re.ASCII):
        return None
    return re.sub(r"__|[./-]", lambda found: ESCAPES[found[0]], name)


def type_of(node: Json, is_root: bool = False) -> Type | None:
    """None for a node that CEL cannot see."""
    if node.get("x-kubernetes-int-or-string"):
        return ("dyn",)
    if "items" in node:
        item = type_of(node["items"])
        return item and ("list", item)
    if isinstance(node.get("additionalProperties"), dict):
        value = type_of(node["additionalProperties"])
        return value and ("map", STRING, value)
    if node.get("type") == "object":
        return _struct(node, is_root or "x-kubernetes-embedded-resource" in node)
    if node.get("type") == "string":
        return (FORMAT_TYPES.get(node.get("format", ""), "string"),)
    scalars = {"boolean": ("bool",), "integer": ("int",), "number": ("double",)}
    return scalars.get(node.get("type", ""))


def _struct(node: Json, is_resource: bool) -> Type:
    types = {}
    for name, child in node.get("properties", {}).items():
        if (escaped := cel_name(name)) and (found := type_of(child)):
            types[escaped] = found
            if name in RESERVED[4:]:  # the others are tokens of the grammar
                types[name] = found
    if is_resource:
        metadata = ("struct", Fields({"name": STRING, "generateName": STRING}))
        types.update(apiVersion=STRING, kind=STRING, metadata=metadata)
    return ("struct", Fields(types))
