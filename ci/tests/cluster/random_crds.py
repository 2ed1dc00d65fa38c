"""Seeded CRDs that use all that decides how an object is stored and merged, and objects for them.

Values come from small pools, so that two objects overlap. Each is valid for its own node. A rule or
a junctor above it may still refuse it, and then the server's verdict counts.
"""

import json
import random
from collections.abc import Iterator
from typing import Any

from generated import INTEGER, OPEN, STRING, array, copy_of, crd, record, version
from lib.cluster import Json

PRESERVE = "x-kubernetes-preserve-unknown-fields"
EMBEDDED = "x-kubernetes-embedded-resource"
INT_OR_STRING = "x-kubernetes-int-or-string"
LIST_TYPE = "x-kubernetes-list-type"
LIST_KEYS = "x-kubernetes-list-map-keys"
MAP_TYPE = "x-kubernetes-map-type"
RULES = "x-kubernetes-validations"

BOUND = "(bound)"  # stands for the maxItems, maxLength or maxProperties that `with_bound` gives

NAMES = ["alpha", "beta", "gamma", "delta", "description", "items", "default", "a-b", "namespace"]
CEL_NAMES = {"a-b": "a__dash__b", "namespace": "__namespace__"}
FORMATTED = {
    "duration": ["60s", "1m", "9s"],
    "date-time": ["2020-01-01T01:00:00+01:00", "2020-01-01T00:00:00Z"],
    "byte": ["YQ==", "Yg=="],
    "ipv4": ["192.0.2.1", "192.0.2.2"],
}
# What holds for each value of a format or a type, as `@`.
TRUTHS = {
    "duration": "@ < duration('1h')",
    "date-time": "@.getFullYear() > 2000",
    "byte": "@ != b'z'",
    "string": "@.matches('^[a-z0-9.]*$')",
    "integer": "@ >= 0",
    "number": "@ >= 0.0",
    "boolean": "(@ || true)",
    "array": "size(@) < 9",
}
SCALARS: list[Json] = [
    STRING,
    {**STRING, "maxLength": BOUND, "pattern": "^[a-z]+$"},
    {**STRING, "maxLength": BOUND, "minLength": 1},
    {**STRING, "enum": ["a", "b", "c"]},
    *({**STRING, "format": name} for name in FORMATTED),
    INTEGER,
    {**INTEGER, "format": "int32", "minimum": 0, "maximum": 9},
    {"type": "number", "minimum": 0, "exclusiveMinimum": True},
    {"type": "boolean"},
    {INT_OR_STRING: True},
    {INT_OR_STRING: True, "anyOf": [{"type": "integer"}, {"type": "string"}]},
]
UNDECLARED = [{"x": 1}, {"x": 2, "v": {"z": [1]}}, {"v": {"w": "a"}}]


def with_bound(manifest: Json, bound: int) -> Json:
    bounded: Json = json.loads(json.dumps(manifest).replace(f'"{BOUND}"', str(bound)))
    return bounded


def values_schema(schema: Json) -> Json | None:
    values = schema.get("additionalProperties")
    return values if isinstance(values, dict) else None


def fields_of(schema: Json, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Json]]:
    """Each field below a schema, by its path through lists and maps."""
    if inner := schema.get("items") or values_schema(schema):
        yield from fields_of(inner, path)
    for name, field in schema.get("properties", {}).items():
        yield (*path, name), field
        yield from fields_of(field, (*path, name))


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def some(self, items: list[Any], most: int = 3) -> list[Any]:
        return self.random.sample(items, self.random.randint(1, min(most, len(items))))

    def crd(self) -> Json:
        """Its bounds are yet to be given."""
        spec, status = self._record(3, True), self._record(1, True)
        root = record(apiVersion=STRING, kind=STRING, metadata={"type": "object"})
        root["properties"].update(spec=spec, status=status)
        if self.chance(0.2):
            root["properties"]["metadata"] = record(name={**STRING, "maxLength": 20})
        more: Json = {}
        if self.chance(0.4):
            more["subresources"] = {"status": {}}
        elif self.chance(0.6):
            root.update(self._junctor(record(spec=spec)))
        if self.chance(0.5):
            root[RULES] = [self._rule(record(spec=spec, status=status))]
        selectable = self._selectable(spec) if self.chance(0.4) else {}

        versions = [version("v1", root, storage=True, **more, **selectable)]
        are_equal = self.chance(0.5)
        for name in ["v1beta1", "v1alpha1"][: self.random.choice([0, 0, 1, 2])]:
            # The server wants selectable fields to be equal just where the schemas are.
            other = version(name, root if are_equal else self._variant(root), **more)
            versions.append({**other, **(selectable if are_equal else {})})
        if len(versions) == 3:
            versions[2]["served"] = self.chance(0.5)
        return crd(*versions)

    def value(self, schema: Json, share: float = 0.6) -> Any:
        """An object has about that share of its optional fields."""
        if schema.get("nullable") and self.chance(0.15) and "enum" not in schema:
            return None
        return self._given(schema, share)

    def changed(self, schema: Json, value: Any) -> Any:
        """Mostly the same, with a few parts replaced or withdrawn."""
        if self.chance(0.12) or value is None:
            return self.value(schema)
        if isinstance(value, list) and schema.get(LIST_TYPE) == "map":
            kept = [item for item in value if self.chance(0.8)]
            return self._unique(schema, [self.changed(schema["items"], item) for item in kept])
        if not isinstance(value, dict):
            return value
        result = {}
        for name, inner in value.items():
            field = schema.get("properties", {}).get(name) or values_schema(schema)
            if name in self._needed(schema) or self.chance(0.8):
                result[name] = self.changed(field, inner) if field else inner
        return result

    def _needed(self, schema: Json) -> list[str]:
        return schema.get("required", []) + (["apiVersion", "kind"] if EMBEDDED in schema else [])

    def _given(self, schema: Json, share: float) -> Any:
        kind = schema.get("type")
        if schema.get(LIST_TYPE) == "set" and "properties" in schema["items"]:
            return []  # the server accepts such a schema, but cannot apply an item
        if kind == "array":
            count = self.random.choice([0, 1, 1, 2, 2, 3])
            return self._unique(schema, [self.value(schema["items"], share) for _ in range(count)])
        if kind == "object":
            return self._object(schema, share)
        pools: dict[str | None, list[Any]] = {
            "string": FORMATTED.get(schema.get("format", ""), ["a", "b", "c"]),
            "integer": [1, 2, 3],
            "number": [0.5, 2],
            "boolean": [True, False],
            None: [1, 2, "a"] if INT_OR_STRING in schema else [1, "a", [1, 2], *UNDECLARED],
        }
        return self.random.choice(pools[kind])

    def _object(self, schema: Json, share: float) -> Json:
        if values := values_schema(schema):
            return {key: self.value(values, share) for key in self.some(["k", "l", "m"], 2)}
        result = {
            name: self.value(field, share)
            for name, field in schema.get("properties", {}).items()
            if name in schema.get("required", []) or self.chance(share)
        }
        if PRESERVE in schema and self.chance(share):
            result.update(self.random.choice(UNDECLARED))
        if schema.get("additionalProperties") is True and self.chance(share):
            result["x"] = self.random.choice([1, "a"])
        if EMBEDDED in schema:
            labels = dict.fromkeys(self.some(["k", "l"]), "a")
            metadata = {"name": "inner", "labels": labels, "finalizers": self.some(["a/b", "c/d"])}
            result.update(apiVersion="v1", kind="Thing", metadata=metadata)
        return result

    def _unique(self, schema: Json, items: list[Any]) -> list[Any]:
        def identity(item: Any) -> str:
            if LIST_KEYS in schema:
                fields = schema["items"]["properties"]
                item = [item.get(key, fields[key].get("default")) for key in schema[LIST_KEYS]]
            return json.dumps(item, sort_keys=True)

        if schema.get(LIST_TYPE, "atomic") == "atomic":
            return items
        return list({identity(item): item for item in items}.values())

    def _scalar(self) -> Json:
        return dict(self.random.choice(SCALARS))

    def _schema(self, depth: int, has_old: bool) -> Json:
        """`has_old` says that a rule here may use oldSelf."""
        if depth <= 0 or self.chance(0.3):
            schema = self._scalar() if self.chance(0.9) else self._open()
        else:
            makers = [self._record] * 3 + [self._list, self._map_list, self._set, self._map]
            schema = self.random.choice(makers)(depth - 1, has_old)
        if self.chance(0.12) and EMBEDDED not in schema:
            schema["default"] = self._given(schema, 0.3)
        if self.chance(0.1):
            schema["nullable"] = self.chance(0.8)
        if self.chance(0.5):
            schema["description"] = f"Text {self.random.randrange(20)}. " * 3 + "More."
        if self.chance(0.06) and "type" in schema and RULES not in schema:
            schema[RULES] = [self._rule(schema)]
        return schema

    def _element(self, depth: int, has_old: bool) -> Json:
        """A null among items or values would stop each rule that loops over them."""
        return {k: v for k, v in self._schema(depth, has_old).items() if k != "nullable"}

    def _open(self) -> Json:
        return dict(self.random.choice([OPEN, {PRESERVE: True}, {**OPEN, EMBEDDED: True}]))

    def _record(self, depth: int, has_old: bool) -> Json:
        names = self.random.sample(NAMES, self.random.randint(2, 5))
        schema = record(**{name: self._schema(depth, has_old) for name in names})
        if self.chance(0.35):
            schema["required"] = self.some(names, 2)
        markers: list[Json] = [
            {MAP_TYPE: "atomic"},
            {MAP_TYPE: "granular"},
            {PRESERVE: True},
            {EMBEDDED: True},
            {"additionalProperties": True},
        ]
        if self.chance(0.3 if depth < 3 else 0):
            schema.update(self.random.choice(markers))
        if self.chance(0.15):
            schema.update(self._junctor(schema))
        if self.chance(0.3):
            schema[RULES] = [self._rule(schema) for _ in range(self.random.randint(1, 2))]
        elif has_old and depth == 0 and self.chance(0.1):
            schema[RULES] = [{"rule": "self == oldSelf"}]
        return schema

    def _bounded(self, keyword: str) -> Json:
        return {keyword: BOUND} if self.chance(0.8) else {}

    def _list(self, depth: int, _: bool) -> Json:
        marker = {LIST_TYPE: "atomic"} if self.chance(0.4) else {}
        return array(self._element(depth, False), {**marker, **self._bounded("maxItems")})

    def _map_list(self, depth: int, has_old: bool) -> Json:
        items = self._record(depth, has_old)
        items.pop(EMBEDDED, None)
        items["properties"]["name"] = dict(self.random.choice([*SCALARS[:4], INTEGER]))
        items["required"] = [*items.get("required", []), "name"]
        keys = ["name"]
        if self.chance(0.3):
            items["properties"]["protocol"] = {**STRING, "default": "a"}
            keys.append("protocol")
        return array(items, {LIST_TYPE: "map", LIST_KEYS: keys, **self._bounded("maxItems")})

    def _set(self, _depth: int, _: bool) -> Json:
        pair = record({MAP_TYPE: "atomic"}, alpha=self._scalar(), beta=self._scalar())
        items = self._scalar() if self.chance(0.7) else pair
        return array(items, {LIST_TYPE: "set", **self._bounded("maxItems")})

    def _map(self, depth: int, has_old: bool) -> Json:
        marker = {MAP_TYPE: "atomic"} if self.chance(0.3) else {}
        values = {"additionalProperties": self._element(depth, has_old)}
        return {"type": "object", **values, **marker, **self._bounded("maxProperties")}

    def _branch(self, schema: Json) -> Json:
        """For a junctor: it holds for each value, and names fields some way down."""
        if "items" in schema:
            return {"items": self._branch(schema["items"])}
        if "properties" in schema:
            name = self.random.choice(list(schema["properties"]))
            return {"properties": {name: self._branch(schema["properties"][name])}}
        return {"maxLength": 99} if schema.get("type") == "string" else {}

    def _junctor(self, schema: Json) -> Json:
        never = {"required": ["absent"]}
        junctors: list[Json] = [
            {"allOf": [self._branch(schema), self._branch(schema)]},
            {"anyOf": [never, self._branch(schema)]},
            {"oneOf": [never, self._branch(schema)]},
            {"not": {**never, **self._branch(schema)}},
        ]
        return self.random.choice(junctors)

    def _truth(self, schema: Json, subject: str, loops: int = 0) -> str:
        """CEL that holds for each value. It loops only where a bound keeps that affordable."""
        each = f"x{loops}"
        if "properties" in schema:
            name = self.random.choice(list(schema["properties"]))
            field, path = schema["properties"][name], f"{subject}.{CEL_NAMES.get(name, name)}"
            if not self._has_cel_type(field):
                return "true"
            inner = self._truth(field, path, loops) if self.chance(0.85) else "true"
            return f"(!has({path}) || {inner})"
        if "maxItems" in schema and self.chance(0.85):
            return f"{subject}.all({each}, {self._truth(schema['items'], each, loops + 1)})"
        if "maxProperties" in schema and self.chance(0.85):
            inner = self._truth(schema["additionalProperties"], f"{subject}[{each}]", loops + 1)
            return f"{subject}.all({each}, {inner})"
        if INT_OR_STRING in schema:
            return f"(type({subject}) == int || type({subject}) == string)"
        truth = TRUTHS.get(schema.get("format", "")) or TRUTHS.get(schema["type"], "true")
        is_unbounded = "matches" in truth and not schema.keys() & {"maxLength", "enum"}
        return ("size(@) < 99" if is_unbounded else truth).replace("@", subject)

    def _has_cel_type(self, schema: Json) -> bool:
        if inner := schema.get("items") or values_schema(schema):
            return self._has_cel_type(inner)
        return "type" in schema or INT_OR_STRING in schema

    def _rule(self, schema: Json) -> Json:
        if not self._has_cel_type(schema):
            return {"rule": "true"}
        rule = {"rule": self._truth(schema, "self")}
        if self.chance(0.2):
            rule["messageExpression"] = f"{self._truth(schema, 'self')} ? 'a' : 'b'"
        if "properties" in schema and self.chance(0.2):
            path, _ = self.random.choice(list(self._plain_fields(schema)))
            rule["fieldPath"] = "".join(f"['{name}']" for name in path)
        return rule

    def _plain_fields(self, schema: Json) -> Iterator[tuple[list[str], Json]]:
        """Those that are in no list or map."""
        for name, field in schema.get("properties", {}).items():
            yield [name], field
            yield from (([name, *path], inner) for path, inner in self._plain_fields(field))

    def _selectable(self, spec: Json) -> Json:
        paths = [
            {"jsonPath": ".".join(["", "spec", *path])}
            for path, field in self._plain_fields(spec)
            if field.get("type") in ("string", "integer", "boolean")
        ]
        return {"selectableFields": self.some(paths)} if paths else {}

    def _variant(self, root: Json) -> Json:
        """Another version's schema, which takes the same objects."""
        other: Json = copy_of(root)
        records = [field for _, field in fields_of(other) if "properties" in field]
        chosen = self.random.choice([each for each in records if "name" not in each["properties"]])
        if self.chance(0.5):
            chosen["description"] = "In an older version."
        else:
            chosen["minProperties"] = 0
        return other
