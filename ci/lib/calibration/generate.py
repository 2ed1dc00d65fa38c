"""Synthetic CRDs that vary one trait at a time, where real ones vary them all together."""

import random
from dataclasses import dataclass

from ..cluster import Json
from .schema import PRESERVE

WORDS = (
    "access address backend bucket cache client config domain enabled filter group header image "
    "limit listener member network option policy port prefix region replica route secret source "
    "status storage target timeout token value volume weight window zone"
).split()
CRDS_PER_GROUP = 8
DEFAULTS = {"string": "auto", "integer": 1, "boolean": True}


@dataclass(frozen=True)
class Recipe:
    """A set of similar CRDs. Figures from `nodes` on are for each version."""

    crds: int
    served: int = 1
    unserved: int = 0
    equal_versions: bool = False
    namespaced: bool = True
    status: bool = True
    nodes: int = 0  # roughly; 0 gives the open schema
    description_bytes: int = 0  # mean for a node
    constrained: bool = False  # strings get an enum, and objects require their fields
    cel_nodes: int = 0
    rules_per_node: int = 1
    clauses_per_rule: int = 1
    hidden_by: str = ""  # a keyword that `spec` sets to true, such as `nullable`
    loosened: bool = False  # each object preserves unknown fields, and each scalar has a default


def generate(recipe: Recipe) -> list[Json]:
    """The same recipe always gives the same CRDs."""
    return [_crd(recipe, index) for index in range(recipe.crds)]


def _crd(recipe: Recipe, index: int) -> Json:
    group, kind = f"group{index // CRDS_PER_GROUP}.example.com", f"Widget{index}"
    plural = f"{kind.lower()}s"
    versions = []
    for number in range(recipe.served + recipe.unserved):
        seed = f"{index}" if recipe.equal_versions else f"{index}/{number}"
        version: Json = {
            "name": f"v{number + 1}",
            "served": number < recipe.served,
            "storage": number == 0,
            "schema": {"openAPIV3Schema": _schema(recipe, random.Random(seed))},
        }
        if recipe.status:
            version["subresources"] = {"status": {}}
        versions.append(version)
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "names": {"kind": kind, "plural": plural},
            "scope": "Namespaced" if recipe.namespaced else "Cluster",
            "versions": versions,
        },
    }


def _schema(recipe: Recipe, rng: random.Random) -> Json:
    if recipe.nodes == 0:
        return {"type": "object", PRESERVE: True}
    nodes: list[Json] = []
    spec = _subtree(recipe, rng, recipe.nodes, nodes)
    if recipe.description_bytes:
        for node in nodes:
            node["description"] = _text(rng, rng.randint(1, 2 * recipe.description_bytes))
    objects = [node for node in nodes if "properties" in node]
    for node in rng.sample(objects, recipe.cel_nodes):
        node["x-kubernetes-validations"] = [
            _validation(rng, list(node["properties"]), recipe.clauses_per_rule)
            for _ in range(recipe.rules_per_node)
        ]
    if recipe.hidden_by:
        spec[recipe.hidden_by] = True
    if recipe.loosened:
        for node in nodes:
            if node["type"] == "object":
                node[PRESERVE] = True
            elif node["type"] in DEFAULTS:
                node["default"] = DEFAULTS[node["type"]]
    return {"type": "object", "properties": {"spec": spec}}


def _subtree(recipe: Recipe, rng: random.Random, size: int, nodes: list[Json]) -> Json:
    """A schema of `size` nodes, each of which is also appended to `nodes`."""
    node: Json
    if size == 1:
        node = {"type": rng.choice(["string", "string", "string", "integer", "boolean"])}
        if recipe.constrained and node["type"] == "string":
            node["enum"] = rng.sample(WORDS, 12)
    elif size == 2:
        node = {"type": "array", "items": _subtree(recipe, rng, 1, nodes)}
    else:
        # About two in three fields are scalars; the others share what is left.
        count = min(size - 1, rng.randint(3, 9))
        sizes = [1] * count
        for _ in range(size - 1 - count):
            sizes[rng.randrange(max(2, count // 3))] += 1
        names = [word + rng.choice(WORDS).title() for word in rng.sample(WORDS, count)]
        fields = {n: _subtree(recipe, rng, s, nodes) for n, s in zip(names, sizes, strict=True)}
        node = {"type": "object", "properties": fields}
        if recipe.constrained:
            node["required"] = names
    nodes.append(node)
    return node


def _validation(rng: random.Random, fields: list[str], clauses: int) -> Json:
    pairs = (rng.sample(fields, 2) for _ in range(clauses))
    rule = " && ".join(f"(!has(self.{first}) || has(self.{second}))" for first, second in pairs)
    return {"rule": rule, "message": _text(rng, 50)}


def _text(rng: random.Random, length: int) -> str:
    return " ".join(rng.choices(WORDS, k=length // 7 + 1))
