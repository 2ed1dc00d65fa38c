"""Structural schemas from a seed, each with a value that is valid or nearly so."""

import random
from typing import Any

from generated import OPEN, STRING, array, record
from lib.cluster import Json
from patterns import pattern_and_text

PRESERVE = "x-kubernetes-preserve-unknown-fields"
UUID = "123e4567-e89b-{}2d3-a456-426614174000"

# fmt: off
FORMATS = {
    "date": ["2024-02-29", "1900-02-28", "2023-11-30"],
    "date-time": ["2024-02-29T23:59:59Z", "2006-01-02t15:04:05.123+07:00"],
    "duration": ["1h30m", "0", "1.5s", "3 days", "P1D", "22 ns", "5µs"],
    "byte": ["YQ==", "YWI=", "YWJjZA+/"],
    "uri": ["https://u:p@example.com:80/a%20b?c=d#e", "/a/b", "mailto:a", "*", "file:/a"],
    "email": ["a.b@example.com", "a@b"],
    "hostname": ["example.com", "localhost", "a-b", "my-host.example.org"],
    "ipv4": ["10.0.0.255", "010.1.1.1"],
    "ipv6": ["::1", "2001:db8:0:1:2:3:4:5", "::ffff:1.2.3.4"],
    "cidr": ["10.0.0.0/8", "0.0.0.0/32", "fd00::/128"],
    "mac": ["00:1a:2B:3c:4d:5e", "00-1a-2b-3c-4d-5e-6f-70", "001a.2b3c.4d5e"],
    "uuid": [UUID.format(1), UUID.format(1).replace("-", "").upper()],
    "uuid3": [UUID.format(3)], "uuid4": [UUID.format(4)], "uuid5": [UUID.format(5)],
    "bsonobjectid": ["507f1f77bcf86cd799439011"], "ssn": ["123-45-6789"],
    "hexcolor": ["#fA0", "00ff00"], "rgbcolor": ["rgb(0, 25,255)"],
    "isbn": ["0321751043", "978-0321751041"], "isbn10": ["0-321-75104-3"],
    "isbn13": ["9780321751041"], "credit-card": ["4111 1111 1111 1111"],
    "k8s-short-name": ["a-1", "a" * 63], "k8s-long-name": ["a.b-c.d"],
    "password": ["a"], "int32": ["a"], "Date": ["a"],
}
NUMBERS = [0, 1, 2, 3, 6, 10, 65, -1, -2, 0.1, 0.3, 0.5, 1.5, 2.5, -0.5, -1.5, 2**40, 2**53 + 1]
STRAYS = [None, None, True, 0, 65, 1.5, 1e30, "", "A", "1", [], ["a"], [{"a": 1}], {}, {"z": 1},
          {"a": {"z": 1}}]
METADATA: dict[str, list[Any]] = {
    "name": ["a", "A b", "", "..", "a/b", 1], "generateName": ["a-", ".", "%"],
    "namespace": ["a", "1", "", "a.b", "A"], "generation": [0, 1, "1"], "unknown": [1],
    "labels": [{"a": "b"}, {"a": None}, {}, {"a b": "c"}, {"a": "b c"}, {"a": 1}, []],
    "annotations": [{"A.b/c": "d e"}, {"/": ""}], "finalizers": [["a/b"], [], ["a b"], "a"],
    "creationTimestamp": [None, "2024-01-01T00:00:00Z", "now"],
    "ownerReferences": [[{"apiVersion": "v1", "kind": "A", "name": "a", "uid": "1", "z": 1}], [1]],
}
# fmt: on


class Generator:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def typo(self, text: str) -> str:
        at = self.rng.randint(0, len(text))
        added = self.rng.choice(["", "", *"0139afzT -:./%@="])
        return text[:at] + added + text[at + self.rng.randint(0, 1) :]

    def sizes(self, noun: str, size: int) -> Json:
        bounds = {f"min{noun}": size + self.rng.choice([-1, 0, 0, 1])}
        bounds[f"max{noun}"] = size + self.rng.choice([-1, 0, 0, 1])
        return {key: max(bound, 0) for key, bound in bounds.items() if self.chance(0.15)}

    def bounds(self) -> Json:
        keys = ["minimum", "maximum", "multipleOf"]
        found: Json = {key: self.rng.choice(NUMBERS) for key in keys if self.chance(0.25)}
        flags = ["exclusiveMinimum", "exclusiveMaximum"]
        return found | {flag: True for flag in flags if self.chance(0.3)}

    def constraints(self, value: Any, depth: int = 2, *, in_junctor: bool = False) -> Json:
        """Keywords that may stand in a junctor, and that the value has a fair chance to meet."""
        found: Json = {}
        if isinstance(value, str):
            found = self.sizes("Length", len(value))
            if in_junctor and self.chance(0.3):
                found["pattern"] = self.rng.choice(["^a", "[0-9]", "^.?$"])
        elif isinstance(value, list):
            found = self.sizes("Items", len(value))
            if in_junctor and value and self.chance(0.5):
                found["items"] = self.constraints(value[0], 0, in_junctor=True)
        elif isinstance(value, dict):
            found = self.sizes("Properties", len(value))
            if self.chance(0.3):
                found["required"] = [self.rng.choice([*value, *value, "a"])]
            if in_junctor and "a" in value:
                found["properties"] = {"a": self.constraints(value["a"], 0, in_junctor=True)}
            if in_junctor and "a" not in value and self.chance(0.2):
                found["additionalProperties"] = False
        elif not isinstance(value, bool):
            found = self.bounds()
        if self.chance(0.12):
            found["enum"] = self.rng.sample([value, value, value, *STRAYS[:10], 1, 2], 6)
        if self.chance(0.04):
            found["format"] = self.rng.choice(["int32", "int64", "float64", "ipv4", "date"])
        for junctor in ("allOf", "anyOf", "oneOf", "not"):
            if depth and self.chance(0.06):
                count = self.rng.randint(1, 3)
                each = [self.constraints(value, depth - 1, in_junctor=True) for _ in range(count)]
                found[junctor] = each[0] if junctor == "not" else each
        return found

    def string(self) -> tuple[Json, Any]:
        if self.chance(0.4):
            pattern, text = pattern_and_text(self.rng)
            return {**STRING, "pattern": pattern}, text
        if self.chance(0.3):
            return STRING, self.rng.choice(["", "a", "é😀", "abc"])
        name, samples = self.rng.choice(list(FORMATS.items()))
        text = self.rng.choice(samples)
        for _ in range(self.rng.choice([0, 1, 1, 2])):
            text = self.typo(text)
        return {**STRING, "format": name}, text

    def scalar(self) -> tuple[Json, Any]:
        number = self.rng.choice(NUMBERS)
        either: Json = {"x-kubernetes-int-or-string": True}
        if self.chance(0.6):
            either["anyOf"] = [{"type": "integer"}, STRING]
        choices: list[tuple[Json, Any]] = [
            ({"type": "integer"}, int(number)),
            ({"type": "number"}, number),
            ({"type": "boolean"}, self.chance(0.5)),
            (either, self.rng.choice([number, "50%"])),
            ({PRESERVE: True}, self.rng.choice(STRAYS)),
        ]
        return self.rng.choice(choices)

    def metadata(self) -> Json:
        keys = self.rng.sample(list(METADATA), self.rng.randint(0, 2))
        return {key: self.rng.choice(METADATA[key][:1] * 3 + METADATA[key]) for key in keys}

    def resource(self) -> tuple[Json, Any]:
        value = {
            "apiVersion": self.rng.choice(["v1", "a/v1"] * 6 + ["/", "", "a/b/c", 1]),
            "kind": self.rng.choice(["Pod", "a-1"] * 6 + ["", "1a", None]),
            "metadata": self.metadata() if self.chance(0.9) else self.rng.choice(STRAYS),
        }
        value = {key: each for key, each in value.items() if self.chance(0.95)}
        labels = record(a=self.maybe_default(STRING, ["b", "b c"]))
        metadata = record(
            self.sizes("Properties", 1),
            name=self.maybe_default(STRING, METADATA["name"]),
            namespace=self.maybe_default(STRING, METADATA["namespace"]),
            labels=self.maybe_default(labels, METADATA["labels"]),
            finalizers=array(self.maybe_default(STRING, ["a/b", "a b"])),
        )
        fields = {"kind": self.maybe_default(STRING, ["Pod", "", "a b"])}
        if self.chance(0.5):
            fields["metadata"] = self.maybe_default(metadata, [self.metadata()])
        return record({"x-kubernetes-embedded-resource": True}, **fields), value

    def maybe_default(self, schema: Json, values: list[Any]) -> Json:
        return {**schema, "default": self.rng.choice(values)} if self.chance(0.15) else schema

    def container(self, depth: int) -> tuple[Json, Any]:
        inner, value = self.schema(depth - 1)
        other, other_value = self.schema(0)
        fields = {"a": value, "b": other_value, "z": self.rng.choice(STRAYS)}
        fields = {
            key: each for key, each in fields.items() if self.chance(0.1 if key == "z" else 0.7)
        }
        choices: list[tuple[Json, Any]] = [
            (array(inner), [value] * self.rng.randint(0, 2)),
            (record(a=inner, b=other), fields),
            (record(a=inner, b=other), fields),
            ({"type": "object", "additionalProperties": inner}, {"a": value}),
            ({"type": "object", "additionalProperties": self.chance(0.7)}, fields),
            (OPEN, fields),
        ]
        schema, value = self.rng.choice(choices)
        return {**schema, PRESERVE: True} if self.chance(0.15) else schema, value

    def schema(self, depth: int) -> tuple[Json, Any]:
        if depth and self.chance(0.5):
            schema, value = self.resource() if self.chance(0.25) else self.container(depth)
        else:
            schema, value = self.string() if self.chance(0.55) else self.scalar()
        if self.chance(0.6):
            schema = self.constraints(value) | schema
        if self.chance(0.15):
            schema = {**schema, "nullable": True}
        if self.chance(0.08):
            value = self.rng.choice(STRAYS)
        return self.maybe_default(schema, [value]), value


def schema_with_default(rng: random.Random) -> Json:
    """The root of a version. Now and then the default is the root's own."""
    generator = Generator(rng)
    if generator.chance(0.02):
        _, resource = generator.resource()
        return {**record(a=STRING), "default": resource}
    schema, value = generator.schema(3)
    return record(spec={**schema, "default": value})
