"""Seeded CRDs whose keywords and rules may refuse a value, and objects and updates for them.

The fields of a `spec` are independent, and an object sets few of them, so that one mistake does not
hide the next. A node's `example` lists values for it.
"""

from collections.abc import Iterator
from typing import Any

import defaults
from generated import INTEGER, OPEN, STRING, copy_of, crd, record, version
from lib.cluster import Json
from random_crds import (
    CEL_NAMES,
    EMBEDDED,
    INT_OR_STRING,
    LIST_TYPE,
    PRESERVE,
    RULES,
    Generator,
    values_schema,
    with_bound,
)

FIELDS = 8  # of a spec
EXTREMES = [2**31, 2**32 - 1, 2**63 - 1, -(2**63), 2**63 - 1024, 1e30, -1e30, 1e40, 2.5e15 + 0.5]
OWNER = {"apiVersion": "v1", "kind": "A", "name": "a", "uid": "1"}
# fmt: off
METADATA: dict[str, list[Any]] = {
    **{key: defaults.METADATA[key] for key in ("labels", "annotations", "finalizers", "unknown")},
    "generateName": ["a-", "", "A", "a.-", "-"],
    "creationTimestamp": defaults.METADATA["creationTimestamp"],
    "ownerReferences": [
        [OWNER], [OWNER, OWNER], [{**OWNER, "uid": ""}], [{**OWNER, "kind": "Event"}], [None], [],
        [{**OWNER, "controller": True}, {**OWNER, "uid": "2", "controller": True}],
        [{**OWNER, "apiVersion": "a/", "blockOwnerDeletion": False}], [{**OWNER, "z": 1}],
    ],
}
NAMES = ["a.b", "a-very-long-name-of-more-than-twenty", "A", "a_b", "", None, 1, "a" * 254]
# What holds for most values of a format or a type, as `@`.
CLAIMS = {
    "duration": ["@ > duration('10s')"], "date-time": ["@.getHours() == 0"],
    "date": ["@.getFullYear() > 2000"], "byte": ["@ != b'b'"],
    "string": ["@ != 'b'", "size(@) < 4", "!@.startsWith('c')"],
    "integer": ["@ != 2", "@ < 3", "6 / (@ - 1) > 0"], "number": ["@ > 0.5", "@ != 2.0"],
    "boolean": ["@"], "array": ["size(@) != 2", "size(@) < 3"],
    INT_OR_STRING: ["type(@) == int", "@ != 2", "@ < 2"],
}
# fmt: on


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each list or map within a value, with each of its indices or keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


class ObjectGenerator(Generator):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._wild = defaults.Generator(self.random)

    def field(self) -> Json:
        """The server may refuse it, for a default or a rule."""
        return with_bound(self._schema(self.random.choice([0, 1, 1, 2, 2, 3]), True), 3)

    def field_with_default(self) -> Json:
        """It has a rule, which its default may break."""
        schema = self.field()
        rule = self._transition(schema) if self.chance(0.3) else self._rule(schema)
        return {**schema, RULES: [rule], "default": self._given(schema, 0.6)}

    def definition(self, fields: list[Json]) -> Json:
        """A CRD around fields that the server takes. Objects are written in v1."""
        named = {f"f{index}": each for index, each in enumerate(fields)}
        status = record(f0=named.pop("f0"), count=self.random.choice([INTEGER, {PRESERVE: True}]))
        root = record(spec=record(**named), status=status)
        more: Json = {"subresources": {"status": {}} if self.chance(0.4) else {}}
        if self.chance(0.25):
            root["properties"]["spec"]["properties"]["count"] = {PRESERVE: True}
            more["subresources"]["scale"] = {
                "specReplicasPath": self.random.choice(
                    [".spec.count", ".spec.count.a", ".spec.f1"]
                ),
                "statusReplicasPath": ".status.count",
                "labelSelectorPath": self.random.choice([".status.f0", ".spec.f2"]),
            }
        self._adorn(root, has_status="status" in more["subresources"])
        versions = [version("v1", root, storage=True, **more)]
        if self.chance(0.15):
            versions[0]["storage"] = False
            versions.append(version("v2", self._stored_otherwise(root), storage=True, **more))
        return crd(*versions, scope=self.random.choice(["Cluster", "Namespaced"]))

    def content(self, root: Json) -> Json:
        """An object without its apiVersion, kind and metadata."""
        fields = root["properties"]["spec"]["properties"]
        content = {"spec": {name: self.value(fields[name]) for name in self.some(list(fields), 2)}}
        if self.chance(0.25):
            content["status"] = self.value(root["properties"]["status"])
        return self._damaged(content, 0.35) if self.chance(0.98) else {}

    def old_content(self, root: Json) -> Json:
        """The server cannot read an object back if an embedded resource's metadata is no map."""
        content = self.content(root)
        for owner, key in places(content):
            if key == "metadata" and not isinstance(owner[key], dict):
                owner[key] = {}
        return content

    def revised(self, root: Json, old: Json) -> Json:
        """The content of an update."""
        content = {key: copy_of(old[key]) for key in ("spec", "status") if key in old}
        if self.chance(0.5):
            content = {key: self.changed(root["properties"][key], content[key]) for key in content}
        if self.chance(0.3) and isinstance(content.get("spec"), dict):
            other = self.content(root).get("spec")
            content["spec"].update(other if isinstance(other, dict) else {})
        return self._damaged(content, 0.3)

    def metadata(self, name: str, *, is_new: bool) -> Json:
        metadata: Json = {"name": name}
        if is_new and self.chance(0.04):
            metadata = {"name": self.random.choice(NAMES)} if self.chance(0.7) else {}
        if self.chance(0.12 if metadata else 0.7):
            key = self.random.choice(list(METADATA)) if metadata else "generateName"
            metadata[key] = self.random.choice(METADATA[key])
        return metadata

    def _damaged(self, content: Json, share: float) -> Json:
        content = copy_of(content)
        while content and self.chance(share):
            owner, key = self.random.choice(list(places(content)))
            value, roll = owner[key], self.random.random()
            if roll < 0.15:
                del owner[key]
            elif roll < 0.3:
                owner[key] = None
            elif roll < 0.5:
                owner[key] = copy_of(self.random.choice(defaults.STRAYS))
            elif isinstance(value, dict):
                name = self.random.choice(["z", "a", "alpha", "kind", "metadata"])
                value[name] = copy_of(self.random.choice(defaults.STRAYS))
            elif isinstance(value, list) and value:
                value += copy_of(value[:1]) if self.chance(0.6) else []
                self.random.shuffle(value)
            elif isinstance(value, str):
                owner[key] = self._wild.typo(value)
            else:
                owner[key] = self.random.choice(defaults.NUMBERS + EXTREMES)
        return content

    def _adorn(self, root: Json, *, has_status: bool) -> None:
        """Adds what may stand at the root, or just below it."""
        fields = root["properties"]
        if self.chance(0.2):
            limits = [{"maxLength": 4}, {"pattern": "^[no]"}, {RULES: [{"rule": "size(self) < 5"}]}]
            key = self.random.choice(["name", "generateName"])
            fields["metadata"] = record(**{key: {**STRING, **self.random.choice(limits)}})
        if self.chance(0.2):
            kind = {**STRING, "enum": ["Other"]} if self.chance(0.05) else STRING
            fields.update(apiVersion=STRING, kind=kind)
        for each in (root, fields["spec"], fields["status"]):
            if self.chance(0.1):
                each[PRESERVE] = True
        if self.chance(0.05):
            root[EMBEDDED] = True
        if self.chance(0.15):
            fields[self.random.choice(["spec", "status"])]["default"] = {}
        if self.chance(0.15):
            root["required"] = [self.random.choice(["spec", "spec", "spec", "metadata", "status"])]
        if not has_status and self.chance(0.15):
            root.update(
                self.random.choice([{"maxProperties": 4}, {"not": {"required": ["status"]}}])
            )
        if self.chance(0.25):
            claims = [
                "self.metadata.name.size() < 9 && self.kind == 'Widget'",
                "!has(self.metadata.generateName)",
                "!has(self.status)",
                "self == oldSelf",
                "has(self.spec) == has(oldSelf.spec)",
                "has(self.status) == has(oldSelf.status)",
            ]
            root[RULES] = [{"rule": self.random.choice(claims)}]

    def _stored_otherwise(self, root: Json) -> Json:
        """A storage version that prunes a field, and gives another a default."""
        other: Json = copy_of(root)
        fields = other["properties"]["spec"]["properties"]
        del fields[self.random.choice(list(fields))]
        fields[self.random.choice(["own", *fields])] = self.random.choice(
            [{**INTEGER, "default": 1}, record(alpha={**STRING, "default": "a"}), OPEN]
        )
        return other

    def _given(self, schema: Json, share: float) -> Any:
        if "example" in schema:
            return copy_of(self.random.choice(schema["example"]))
        if "properties" in schema:
            return self._object(schema, share)
        if schema.get(LIST_TYPE) == "set":
            items = [self.value(schema["items"], share) for _ in range(self.random.randint(0, 3))]
            return self._unique(schema, items)
        return super()._given(schema, share)

    def _unique(self, schema: Json, items: list[Any]) -> list[Any]:
        """An old object may hold items of any type."""
        has_maps = all(isinstance(item, dict) for item in items)
        return (
            super()._unique(schema, items)
            if has_maps or "properties" not in schema["items"]
            else items
        )

    def _scalar(self) -> Json:
        roll = self.random.random()
        if roll < 0.6:
            return super()._scalar()
        if roll < 0.8:
            name, samples = self.random.choice(list(defaults.FORMATS.items()))
            typos = [self._wild.typo(self.random.choice(samples)) for _ in range(3)]
            return {**STRING, "format": name, "example": samples * 2 + typos}
        numbers = defaults.NUMBERS + EXTREMES
        schema = self.random.choice([INTEGER, INTEGER, {"type": "number"}, {INT_OR_STRING: True}])
        schema = {**schema, **self._wild.bounds(), "example": self.random.sample(numbers, 8)}
        if self.chance(0.2):
            schema[self.random.choice(["minimum", "maximum", "multipleOf"])] = self.random.choice(
                EXTREMES
            )
        if self.chance(0.3):
            schema["format"] = self.random.choice(["int32", "int64", "float", "double"])
        return schema

    def _schema(self, depth: int, has_old: bool) -> Json:
        if self.chance(0.25):
            schema, value = self._wild.schema(depth) if self.chance(0.8) else self._wild.resource()
            variants = [self._damaged({"a": value}, 0.5).get("a") for _ in range(2)]
            return self._with_examples(copy_of(schema), [value, value, *variants])
        schema = super()._schema(depth, has_old)
        schema.pop("description", None)
        if self.chance(0.15):
            schema = self._wild.constraints(self._given(schema, 0.6)) | schema
        if "properties" in schema and self.chance(0.05):
            del schema["type"]
            schema[PRESERVE] = True
        return self._with_rule(schema, has_old)

    def _with_rule(self, schema: Json, has_old: bool) -> Json:
        if self.chance(0.2) and self._has_cel_type(schema):
            rule = self._transition(schema) if has_old and self.chance(0.6) else self._rule(schema)
            schema.setdefault(RULES, []).append(rule)
        return schema

    def _with_examples(self, schema: Json, values: list[Any]) -> Json:
        """Each schema within it gets some too, for the updates that change only a part."""
        inner = [*schema.get("properties", {}).values(), schema.get("items"), values_schema(schema)]
        for each in filter(None, inner):
            self._with_examples(each, self.random.sample(defaults.STRAYS, 2))
        schema["example"] = values
        return self._with_rule(schema, self.chance(0.5))

    def _branch(self, schema: Json) -> Json:
        """Here, some values do not meet it."""
        return (
            super()._branch(schema)
            if schema.keys() & {"items", "properties"}
            else self._wild.constraints(self._given(schema, 0.6), 0)
            | self.random.choice([{}, {"not": {"enum": [2, "b", False]}}])
        )

    def _junctor(self, schema: Json) -> Json:
        return {"not": self._branch(schema)} if self.chance(0.15) else super()._junctor(schema)

    def _truth(self, schema: Json, subject: str, loops: int = 0) -> str:
        """Here, CEL that holds for most values, and fails with an error for a few."""
        each = f"x{loops}"
        if not self._has_cel_type(schema):
            return "true"
        if schema.get("properties"):
            name, field = self.random.choice(list(schema["properties"].items()))
            path = f"{subject}.{CEL_NAMES.get(name, name)}"
            if not self._has_cel_type(field):
                return "true"
            inner = self._truth(field, path, loops)
            return self.random.choice([f"has({path})", inner, *[f"(!has({path}) || {inner})"] * 4])
        if "items" in schema and "maxItems" in schema and self.chance(0.7):
            return f"{subject}.all({each}, {self._truth(schema['items'], each, loops + 1)})"
        if values := values_schema(schema):
            inner = self._truth(values, f"{subject}['k']", loops)
            return self.random.choice([f"size({subject}) < 2", f"(!('k' in {subject}) || {inner})"])
        kind = INT_OR_STRING if INT_OR_STRING in schema else schema["type"]
        claims = CLAIMS.get(schema.get("format", "") if kind == "string" else "") or CLAIMS.get(
            kind
        )
        return self.random.choice(claims or ["@ == @"]).replace("@", subject)

    def _rule(self, schema: Json) -> Json:
        rule = super()._rule(schema) if schema.get("properties", True) else {"rule": "true"}
        if self.chance(0.3):
            rule["message"] = "is not as it should be"
        if self.chance(0.2):
            rule["reason"] = self.random.choice(["FieldValueForbidden", "FieldValueRequired"])
        if values_schema(schema) and self.chance(0.3):
            rule["fieldPath"] = self.random.choice([".k", "['l']"])
        return rule

    def _transition(self, schema: Json) -> Json:
        now, before = self._truth(schema, "self"), self._truth(schema, "oldSelf")
        optional = [
            "oldSelf.hasValue()",
            "self == oldSelf.orValue(self)",
            f"{now} || oldSelf.hasValue() && !({before.replace('oldSelf', 'oldSelf.value()')})",
        ]
        if self.chance(0.35):
            return {"rule": self.random.choice(optional), "optionalOldSelf": True}
        plain = ["self == oldSelf", "self == oldSelf", "self != oldSelf", f"{now} || !({before})"]
        return {"rule": self.random.choice(plain)}
