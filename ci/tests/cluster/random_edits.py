"""Seeded edits of the CRDs of random_crds.py: ones that only widen, and ones of any sort.

New bounds lie among the generator's values, so that one which tightens soon refuses an object.
"""

import itertools
import random
from collections.abc import Callable, Iterator
from typing import Any

from generated import INTEGER, OPEN, STRING, array, copy_of, record, root_of, rule
from lib.cluster import Json
from random_crds import (
    EMBEDDED,
    LIST_KEYS,
    LIST_TYPE,
    MAP_TYPE,
    PRESERVE,
    RULES,
    SCALARS,
    values_schema,
    with_bound,
)

NEW = "new"  # the name of each added field starts so
UNKNOWN = ["x", "v"]  # but for these, which the generator sets where a schema lets it
MINIMA = ["minimum", "minLength", "minItems", "minProperties"]
MAXIMA = ["maximum", "maxLength", "maxItems", "maxProperties"]
JUNCTORS = {"allOf", "anyOf", "oneOf", "not"}
COUNTS = [0, 1, 2, 3, 20]
NUMBERS = {
    "minimum": COUNTS,
    "maximum": [*COUNTS, 2**63 - 1],
    **dict.fromkeys(["exclusiveMinimum", "exclusiveMaximum"], [True, False]),
    "multipleOf": [1, 2, 0.5],
    "enum": [[1], [1, 2], [3, 2, 1]],
    "default": [1, 2],
    "type": ["integer", "number", "string"],
}
# The values that an edit of any sort may give to each keyword, by the type of the node.
KEYWORDS: dict[str, dict[str, list[Any]]] = {
    "integer": {**NUMBERS, "format": ["int32", "int64"]},
    "number": NUMBERS,
    "boolean": {"enum": [[True], [True, False]], "default": [True, False]},
    "string": {
        **dict.fromkeys(["minLength", "maxLength"], COUNTS),
        "enum": [[], ["a"], ["b", "a"], ["c", "b", "a"]],
        "pattern": ["", "^a", "^[a-z]+$"],
        "format": ["", "ipv4", "duration"],
        "default": ["a", "b"],
    },
    "array": {
        **dict.fromkeys(["minItems", "maxItems"], COUNTS),
        LIST_TYPE: ["atomic", "set"],
        PRESERVE: [True],
        "default": [[]],
    },
    "object": {
        **dict.fromkeys(["minProperties", "maxProperties"], COUNTS),
        MAP_TYPE: ["atomic", "granular"],
        PRESERVE: [True],
        EMBEDDED: [True],
        "additionalProperties": [True, False, INTEGER, {PRESERVE: True}],
        "default": [{}],
    },
}

# It changes a schema node or a CRD's spec in place, and may find nothing to change.
Edit = Callable[[random.Random, Json], None]


def nodes(schema: Json) -> Iterator[Json]:
    """Without the UNKNOWN fields, whose defaults `without_new_fields` would miss."""
    yield schema
    fields = [field for name, field in schema.get("properties", {}).items() if name not in UNKNOWN]
    for each in filter(None, [schema.get("items"), values_schema(schema), *fields]):
        yield from nodes(each)


def unobserved_nodes(schema: Json) -> Iterator[Json]:
    """Those outside of atomic values, and of all that a junctor or a comparison may look into."""
    is_atomic = schema.get(MAP_TYPE) == "atomic" or ("items" in schema and LIST_KEYS not in schema)
    compares = any("oldSelf" in each["rule"] for each in schema.get(RULES, []))
    if is_atomic or compares or schema.keys() & JUNCTORS:
        return
    yield schema
    fields = [field for name, field in schema.get("properties", {}).items() if name not in UNKNOWN]
    for each in filter(None, [schema.get("items"), values_schema(schema), *fields]):
        yield from unobserved_nodes(each)


def without_new_fields(value: Any) -> Any:
    if isinstance(value, list):
        return [without_new_fields(item) for item in value]
    if isinstance(value, dict):
        return {k: without_new_fields(v) for k, v in value.items() if not k.startswith(NEW)}
    return value


def _declare(node: Json, field: Json) -> str:
    names = (f"{NEW}{number}" for number in itertools.count())
    name = next(each for each in names if each not in node["properties"])
    node["properties"][name] = field
    return name


def _some_field(rng: random.Random) -> Json:
    strict = record({"required": ["a"], **rule("self.a > 5")}, a=INTEGER)
    return with_bound(rng.choice([*SCALARS, OPEN, array(STRING), strict]), 3)


def _prunes(node: Json) -> bool:
    return "properties" in node and not node.keys() & {PRESERVE, "additionalProperties"}


def _remove(rng: random.Random, node: Json, keywords: list[str]) -> None:
    if present := [each for each in keywords if each in node]:
        del node[rng.choice(present)]


def add_field(rng: random.Random, node: Json) -> None:
    if _prunes(node):
        _declare(node, _some_field(rng))


def add_defaulted_field(rng: random.Random, node: Json) -> None:
    """Rules are left alone, since they might see the default."""
    five = INTEGER | {"default": 5}
    if _prunes(node) and RULES not in node:
        name = _declare(node, copy_of(rng.choice([five, record({"default": {}}, a=five)])))
        if rng.random() < 0.5:
            node["required"] = [*node.get("required", []), name]


def add_field_with_rule(_: random.Random, node: Json) -> None:
    """Only running the rule would tell whether a new default passes it, so that is risky."""
    if _prunes(node) and "default" not in node:
        name = _declare(node, dict(INTEGER))
        node.setdefault(RULES, []).append({"rule": f"!has(self.{name}) || self.{name} > 5"})


def loosen_bound(rng: random.Random, node: Json) -> None:
    if present := [each for each in MINIMA + MAXIMA if node.get(each)]:
        keyword = rng.choice(present)
        node[keyword] += 1 if keyword in MAXIMA else -1


def remove_bound(rng: random.Random, node: Json) -> None:
    _remove(rng, node, [*MINIMA, *MAXIMA, "exclusiveMinimum"])


def widen_enum(rng: random.Random, node: Json) -> None:
    if node.get("enum") and node["type"] == "string":
        node["enum"] += rng.choice([[], [f"{NEW}{len(node['enum'])}"]])
        rng.shuffle(node["enum"])


def remove_enum_or_pattern(rng: random.Random, node: Json) -> None:
    _remove(rng, node, ["enum", "pattern"])


def require_less(rng: random.Random, node: Json) -> None:
    if names := [each for each in node.get("required", []) if each != "name"]:
        node["required"].remove(rng.choice(names))


def allow_null(_: random.Random, node: Json) -> None:
    """A null would no longer become the default, or would be seen by a check."""
    for name, field in node.get("properties", {}).items():
        is_checked = name in node.get("required", []) or "minProperties" in node
        if not is_checked and not field.keys() & {"default", "enum", "nullable"}:
            field["nullable"] = True
            return


def remove_rule(rng: random.Random, node: Json) -> None:
    if node.get(RULES):
        node[RULES].pop(rng.randrange(len(node[RULES])))


def reorder(_: random.Random, node: Json) -> None:
    for keyword in node.keys() & {"required", RULES}:
        node[keyword].reverse()


def describe(rng: random.Random, node: Json) -> None:
    node[rng.choice(["description", "title"])] = f"Text {rng.randrange(99)}."


def add_version(_: random.Random, spec: Json) -> None:
    name = f"v1alpha{len(spec['versions']) + 1}"
    spec["versions"].append({**copy_of(spec["versions"][0]), "name": name, "storage": False})


def serve_versions(_: random.Random, spec: Json) -> None:
    for each in spec["versions"]:
        each["served"] = True


def deprecate_version(rng: random.Random, spec: Json) -> None:
    rng.choice(spec["versions"])["deprecated"] = True


def add_column(rng: random.Random, spec: Json) -> None:
    column = {"name": "Name", "type": "string", "jsonPath": ".metadata.name"}
    rng.choice(spec["versions"])["additionalPrinterColumns"] = [column]


def add_names(rng: random.Random, spec: Json) -> None:
    spec["names"].setdefault(rng.choice(["shortNames", "categories"]), ["toy"])


def set_keyword(rng: random.Random, node: Json) -> None:
    keywords = {"nullable": [True, False], **KEYWORDS.get(node.get("type", ""), {})}
    keyword = rng.choice(list(keywords))
    node[keyword] = copy_of(rng.choice(keywords[keyword]))


def remove_keyword(rng: random.Random, node: Json) -> None:
    _remove(rng, node, [each for each in node if each not in ("type", "description")])


def remove_field(rng: random.Random, node: Json) -> None:
    _remove(rng, node.get("properties", {}), list(node.get("properties", {})))


def declare_unknown_field(rng: random.Random, node: Json) -> None:
    if node.get("type") == "object":
        node.setdefault("properties", {}).setdefault(rng.choice(UNKNOWN), _some_field(rng))


def require_field(rng: random.Random, node: Json) -> None:
    if names := [n for n in node.get("properties", {}) if n not in node.get("required", [])]:
        node["required"] = [*node.get("required", []), rng.choice(names)]


def change_list_keys(rng: random.Random, node: Json) -> None:
    if len(node.get(LIST_KEYS, [])) > 1:
        node[LIST_KEYS] = rng.choice([node[LIST_KEYS][::-1], node[LIST_KEYS][:1]])


def add_rule(rng: random.Random, node: Json) -> None:
    """About the presence of two fields, of which one is new."""
    old = [name for name in node.get("properties", {}) if name.isalpha() and name != "namespace"]
    if old:
        new = _declare(node, INTEGER | rng.choice([{}, {}, {"default": 5}]))
        a, b = (f"{rng.choice(['', '!'])}has(self.{name})" for name in (new, rng.choice(old)))
        forms = ["{0} || {1}", "{1} || {0}", "{0} && {1}", "{0} ? {1} : true", "!({0} && {1})"]
        node.setdefault(RULES, []).append({"rule": rng.choice(forms).format(a, b)})


def fold_into_all_of(rng: random.Random, node: Json) -> None:
    """It may also tighten what it moves."""
    if present := [each for each in [*MINIMA, *MAXIMA, "enum", "required"] if node.get(each)]:
        keyword = rng.choice(present)
        value = node.pop(keyword)
        if rng.random() < 0.3:
            value = value[1:] or value if isinstance(value, list) else value + rng.choice([-1, 1])
        node["allOf"] = [*node.get("allOf", []), {keyword: value}]


def flatten_junctor(rng: random.Random, node: Json) -> None:
    """Only for an `allOf` does that keep the meaning."""
    if present := sorted(node.keys() & JUNCTORS - {"not"}):
        for keyword, value in rng.choice(node.pop(rng.choice(present))).items():
            if keyword != "properties":
                node[keyword] = value
                continue
            for name in sorted(value.keys() & node.get("properties", {}).keys()):
                node["properties"][name].update(value[name])


def move_storage(rng: random.Random, spec: Json) -> None:
    chosen = rng.choice(spec["versions"])
    for each in spec["versions"]:
        each["storage"] = each is chosen


def add_preferred_version(rng: random.Random, spec: Json) -> None:
    added = {**copy_of(spec["versions"][0]), "name": f"v{len(spec['versions']) + 1}"}
    rng.choice([remove_field, add_field, describe])(
        rng, added["schema"]["openAPIV3Schema"]["properties"]["spec"]
    )
    spec["versions"].append({**added, "storage": False})


def unserve_version(rng: random.Random, spec: Json) -> None:
    rng.choice(spec["versions"])["served"] = False


def toggle_status(_: random.Random, spec: Json) -> None:
    for each in spec["versions"]:
        if not each.pop("subresources", None):
            each["subresources"] = {"status": {}}


WIDENING_THE_SPEC: list[Edit] = [
    add_version,
    serve_versions,
    deprecate_version,
    add_column,
    add_names,
]
OF_THE_SPEC = [
    *WIDENING_THE_SPEC,
    unserve_version,
    toggle_status,
    move_storage,
    add_preferred_version,
]
WIDENING: list[Edit] = [
    *WIDENING_THE_SPEC,
    add_field,
    add_defaulted_field,
    add_field_with_rule,
    loosen_bound,
    remove_bound,
    widen_enum,
    remove_enum_or_pattern,
    require_less,
    allow_null,
    remove_rule,
    reorder,
    describe,
]
ANY: list[Edit] = [
    *[set_keyword] * 8,
    *[remove_keyword] * 4,
    *[add_rule, declare_unknown_field, require_field] * 2,
    remove_field,
    change_list_keys,
    add_defaulted_field,
    unserve_version,
    toggle_status,
]


def edited(rng: random.Random, crd: Json, edit: Edit) -> Json | None:
    """A schema gets the edit at one node, in every version. None if it changes no node."""
    result: Json = copy_of(crd)
    if edit in OF_THE_SPEC:
        edit(rng, result["spec"])
        return result if result != crd else None
    roots = [root_of(result, index) for index in range(len(crd["spec"]["versions"]))]
    walk = unobserved_nodes if edit in (add_defaulted_field, allow_null) else nodes
    if walk is unobserved_nodes and roots[0].keys() & JUNCTORS:
        return None
    tops = [(root["properties"]["spec"], root["properties"]["status"]) for root in roots]
    places = list(zip(*([*walk(spec), *walk(status)] for spec, status in tops), strict=True))
    for place in rng.sample(places, len(places)):
        seed, before = rng.random(), copy_of(place)
        for node in place:
            edit(random.Random(seed), node)
        if list(place) != before:
            return result
    return None
