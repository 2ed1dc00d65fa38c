"""Builders of CRDs for the cluster tests: small ones by hand, large ones from a seed."""

import itertools
import json
import random
from typing import Any

from lib.cluster import Json

STRING: Json = {"type": "string"}
INTEGER: Json = {"type": "integer"}
OPEN: Json = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}

_serial = itertools.count(1)


def record(keywords: Json | None = None, /, **properties: Json) -> Json:
    return {"type": "object", "properties": properties, **(keywords or {})}


def array(items: Json, keywords: Json | None = None) -> Json:
    return {"type": "array", "items": items, **(keywords or {})}


def rule(expression: str, **more: str) -> Json:
    return {"x-kubernetes-validations": [{"rule": expression, **more}]}


def version(name: str, root: Json, *, storage: bool = False, **more: Any) -> Json:
    schema = {"openAPIV3Schema": root}
    return {"name": name, "served": True, "storage": storage, "schema": schema, **more}


def crd(*versions: Json, domain: str = "example.com", **more: Any) -> Json:
    """A Widget CRD in a group of its own, so that tests can share a server."""
    group = f"g{next(_serial):03}.{domain}"
    names = {"kind": "Widget", "plural": "widgets"}
    spec = {"group": group, "names": names, "scope": "Cluster", "versions": versions, **more}
    manifest = {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"widgets.{group}"},
        "spec": spec,
    }
    return copy_of(manifest)


def crd_of(root: Json, **more: Any) -> Json:
    return crd(version("v1", root, storage=True, **more))


def copy_of(value: Any) -> Any:
    """Unlike a deep copy, it shares no node with itself."""
    return json.loads(json.dumps(value))


def root_of(manifest: Json, index: int = 0) -> Json:
    root: Json = manifest["spec"]["versions"][index]["schema"]["openAPIV3Schema"]
    return root


class Author:
    """Writes schemas whose documentation packs about as well as English does."""

    def __init__(self, seed: int, repeats: float = 0.2) -> None:
        self._random = random.Random(seed)
        self._repeats = repeats
        syllables = [c + v for c in "bcdfghklmnprstvw" for v in "aeiou"]
        self._words = [
            "".join(self._random.choices(syllables, k=self._random.randint(2, 4)))
            for _ in range(2000)
        ]
        self._weights = list(itertools.accumulate(1 / rank for rank in range(1, 2001)))
        self._texts: list[str] = []

    def text(self) -> str:
        if self._texts and self._random.random() < self._repeats:
            return self._random.choice(self._texts)
        sentences = [self._sentence() for _ in range(self._random.randint(1, 5))]
        self._texts.append("\n".join(sentences))
        return self._texts[-1]

    def _sentence(self) -> str:
        count = self._random.randint(6, 16)
        words = self._random.choices(self._words, cum_weights=self._weights, k=count)
        aside = self._random.choice(["", "", "", "", ' "a" & <b>', " é"])
        return f"{' '.join(words).capitalize()}{aside}."

    def schema(self, leaves: int, width: int = 6) -> Json:
        if leaves == 1:
            return {"description": self.text(), **self._random.choice([STRING, INTEGER])}
        names = self._random.sample(sorted(set(self._words)), min(width, leaves))
        properties = {
            name: self.schema((leaves + i) // len(names), width) for i, name in enumerate(names)
        }
        return record({"description": self.text()}, **properties)

    def crd(self, leaves: int, width: int = 6) -> Json:
        """About 330 bytes of JSON for each leaf."""
        return crd_of(record({"description": self.text()}, spec=self.schema(leaves, width)))


def to_yaml(manifest: Json) -> str:
    """In the block style of controller-gen."""
    return "".join(f"{line}\n" for line in _yaml_lines(manifest))


def to_json(manifest: Json) -> str:
    return json.dumps(manifest, separators=(",", ":"), ensure_ascii=False) + "\n"


def _yaml_lines(value: Any) -> list[str]:
    if value and isinstance(value, dict):
        return [line for key in value for line in _yaml_entry(key, value[key])]
    if value and isinstance(value, list):
        items = map(_yaml_lines, value)
        return [f"{'  ' if i else '- '}{line}" for item in items for i, line in enumerate(item)]
    if isinstance(value, str) and "\n" in value:
        return ["|-", *value.split("\n")]
    is_word = isinstance(value, str) and value.isalpha() and len(value) > 5
    return [value if is_word else json.dumps(value, ensure_ascii=False)]


def _yaml_entry(key: str, value: Any) -> list[str]:
    lines = _yaml_lines(value)
    if not value or not isinstance(value, dict | list):
        return [f"{key}: {lines[0]}", *(f"  {line}" for line in lines[1:])]
    indent = "  " if isinstance(value, dict) else ""
    return [f"{key}:", *(indent + line for line in lines)]
