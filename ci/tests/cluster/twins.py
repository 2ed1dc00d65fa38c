"""Seeded CRDs with an old version that is retired, and the lives of their objects."""

from collections.abc import Iterator
from typing import Any

from generated import INTEGER, STRING, copy_of, crd, record, root_of, version
from lib.cluster import Json
from random_crds import (
    EMBEDDED,
    LIST_TYPE,
    PRESERVE,
    RULES,
    Generator,
    fields_of,
    values_schema,
    with_bound,
)
from storage import Write

OLD, NEW = "v1beta1", "v1"
MANAGERS = ("first", "second")
SPARE = "spare"  # a declared field that no object sets
TYPO = "typo"  # a field that no schema declares
# It shows when the server has taken up the CRD in which OLD is retired.
COLUMN = {"name": "Retired", "type": "string", "jsonPath": ".metadata.name"}
TABLE = {"Accept": "application/json;as=Table;v=v1;g=meta.k8s.io"}


def prunes(schema: Json) -> bool:
    return "properties" in schema and not schema.keys() & {PRESERVE, "additionalProperties"}


def retired(manifest: Json) -> Json:
    result: Json = copy_of(manifest)
    old, new = result["spec"]["versions"]
    old.update(served=False, storage=False)
    new.update(storage=True, additionalPrinterColumns=[COLUMN])
    return result


def with_droppings(schema: Json, value: Any) -> Any:
    """The value with a null or an unknown field wherever the server would drop one."""
    if isinstance(value, list) and "items" in schema:
        return [with_droppings(schema["items"], item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = schema.get("properties", {})
    result = {
        name: with_droppings(fields.get(name) or values_schema(schema) or {}, inner)
        for name, inner in value.items()
    }
    for name, field in fields.items():
        if name not in value and not field.get("nullable") and "default" not in field:
            result[name] = None
    return {**result, TYPO: 1} if prunes(schema) else result


def without_droppings(value: Any) -> Any:
    if isinstance(value, list):
        return [without_droppings(item) for item in value]
    if isinstance(value, dict):
        return {k: without_droppings(v) for k, v in value.items() if v is not None and k != TYPO}
    return value


class TwinGenerator(Generator):
    def two_versions(self) -> Json:
        """Both are served. The server may yet find a rule too costly."""
        model = with_bound(self.crd(), 3)["spec"]["versions"][0]
        root = model["schema"]["openAPIV3Schema"]
        spec = root["properties"]["spec"]
        more = {"subresources": model["subresources"]} if "subresources" in model else {}
        for _ in range(self.random.choice([0, 1, 2])):
            self._add_check(spec)
        if self.chance(0.15):
            spec["properties"][SPARE] = dict(INTEGER)
            scale = {"specReplicasPath": f".spec.{SPARE}", "statusReplicasPath": f".status.{TYPO}"}
            more["subresources"] = {**more.get("subresources", {}), "scale": scale}
        roots = [{**copy_of(root), "description": name} for name in (OLD, NEW)]
        self._vary(self.random.choice(roots))
        for _ in range(self.random.choice([0, 1, 2, 3])):
            self._widen(self.random.choice(roots))
        stored = self.random.choice([OLD, OLD, NEW])
        versions = [
            version(name, each, storage=name == stored, **more)
            for name, each in zip((OLD, NEW), roots, strict=True)
        ]
        if "selectableFields" in model:
            self.random.choice(versions)["selectableFields"] = model["selectableFields"]
        return crd(*versions)

    def life(self, manifest: Json, name: str) -> tuple[list[Write], list[Write]]:
        """The writes of two managers to one object, before and after OLD is retired."""
        last: dict[str, Json] = {}
        managers = self.random.sample(MANAGERS, 2) + self.random.choices(MANAGERS, k=5)
        versions = [OLD, *self.random.choices([OLD, NEW], k=2)]
        self.random.shuffle(versions)
        writes = []
        for manager, each in zip(managers, versions + [NEW] * 4, strict=True):
            last[manager] = self._content(root_of(manifest, each == NEW), list(last.values()))
            has_status = "status" in manifest["spec"]["versions"][0].get("subresources", {})
            subresource = "/status" if has_status and writes and self.chance(0.15) else ""
            content = {"metadata": {"name": name}, **last[manager]}
            writes.append(Write(manager, each, content, subresource=subresource))
        return writes[:3], writes[3:]

    def _content(self, root: Json, earlier: list[Json]) -> Json:
        """Something new, or an earlier one with parts changed or withdrawn, or nothing at all."""
        model = self.random.choice(earlier) if earlier and self.chance(0.6) else {}
        content = {}
        for name in ("spec", "status"):
            schema = root["properties"][name]
            if earlier and self.chance(0.15):
                continue
            value = self.changed(schema, model[name]) if name in model else self.value(schema)
            content[name] = self._declared(schema, value)
        return content

    def _declared(self, schema: Json, value: Any) -> Any:
        """Without the spare field, and without what only the other version declares."""
        if isinstance(value, list) and "items" in schema:
            return [self._declared(schema["items"], item) for item in value]
        if not isinstance(value, dict):
            return value
        fields = schema.get("properties", {})
        return {
            name: self._declared(fields.get(name) or values_schema(schema) or {}, inner)
            for name, inner in value.items()
            if name != SPARE and (name in fields or not prunes(schema) or EMBEDDED in schema)
        }

    def _chains(self, schema: Json, steps: list[tuple[Json, str]]) -> Iterator[tuple[Any, Json]]:
        """Each object that prunes, with the schemas above it and the keys that lead on."""
        if prunes(schema) and steps:
            yield steps, schema
        if "items" in schema and schema.get(LIST_TYPE) != "set":
            yield from self._chains(schema["items"], [*steps, (schema, "items")])
        for name, field in schema.get("properties", {}).items():
            yield from self._chains(field, [*steps, (schema, name)])

    def _add_check(self, spec: Json) -> None:
        """One that stands above an object, and would see a null or an unknown field in it."""
        if not (chains := list(self._chains(spec, []))):
            return
        steps, target = self.random.choice(chains)
        owner, _ = steps[first := self.random.randrange(len(steps))]
        if first and self.chance(0.3) and all("properties" in each for each, _ in steps[:first]):
            owner.setdefault(RULES, []).append({"rule": "self == oldSelf"})
            return
        target["properties"][SPARE] = dict(STRING)
        checks: list[Json] = [
            {"not": {"required": [SPARE]}},
            {"not": {"required": [TYPO]}},
            {"maxProperties": len(target["properties"]) - 1 + 3 * (EMBEDDED in target)},
            {"properties": {SPARE: {"enum": ["a"]}}},
        ]
        branch = self.random.choice(checks)
        for outer, key in reversed(steps[first:]):
            branch = {"items": branch} if "items" in outer else {"properties": {key: branch}}
        owner.setdefault("allOf", []).append(branch)

    def _widen(self, root: Json) -> None:
        """Lets one version take a field or a null that the other prunes."""
        chains = [
            each
            for name in ("spec", "status")
            for each in self._chains(root["properties"][name], [(root, name)])
        ]
        if not chains:
            return
        _, target = self.random.choice(chains)
        fields, roll = target["properties"], self.random.random()
        plain = [name for name in fields if fields[name] in (INTEGER, STRING) and name != SPARE]
        if roll < 0.2 and plain:
            name = self.random.choice(plain)
            fields[name] = {**fields[name], "nullable": True}
        elif roll < 0.35:
            target[PRESERVE] = True
        else:
            rows = {"type": "array", "items": record(a=INTEGER)}
            own = [INTEGER, {**INTEGER, "default": 1}, record(a=INTEGER), record(b=INTEGER), rows]
            fields["own"] = copy_of(self.random.choice(own))

    def _vary(self, root: Json) -> None:
        """Gives one version a default or a way of merging of its own."""
        fields = [each for path, each in fields_of(root) if path[0] in ("spec", "status")]
        roll = self.random.random()
        if roll < 0.25 and (numbers := [each for each in fields if each == INTEGER]):
            self.random.choice(numbers)["default"] = 1
        elif roll < 0.4 and (sets := [each for each in fields if each.get(LIST_TYPE) == "set"]):
            self.random.choice(sets)[LIST_TYPE] = "atomic"
