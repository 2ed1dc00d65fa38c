"""Every command and format on inputs that have very many of one thing, for ci/bench-limits.

A shape gives its files by path. Most have the CRDs of two releases, in old/ and new/, and custom
objects in use/.
"""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from lib.extremes import names

Files = dict[str, str]
Json = dict[str, Any]

FORMATS = ("json", "github", "sarif", "markdown", "html", "gitlab", "junit")
OF_CRDS = ("check old", "size old", "strip old", "fit --check old", "vendor --check -o out old")
OF_RELEASES = ("verify old new", "diff old new")
OF_OBJECTS = (
    "validate --crds old use",
    "select --used-by use old",
    "size --used-by use old",
    "strip --loosen-unused --used-by use old",
    "diff --used-by use old new",
    "vendor --check -o out --remove docs,unused-fields --used-by use old",
)
EVERY = OF_CRDS + OF_RELEASES + OF_OBJECTS
BASELINE = ("check --write-baseline base.json old", "check --baseline base.json old")
OBJECT_BASELINE = (
    "validate --write-baseline base.json --crds old use",
    "validate --baseline base.json --crds old use",
)


class Shape(NamedTuple):
    name: str
    size: int
    make: Callable[[int], Files]
    commands: tuple[str, ...] = EVERY


def in_each_format(*commands: str) -> tuple[str, ...]:
    return tuple(f"{each} --all --format {form}" for each in commands for form in FORMATS)


def stream(documents: Iterable[Json]) -> str:
    return "".join(f"---\n{json.dumps(document, indent=1)}\n" for document in documents)


def record(fields: Json, **more: object) -> Json:
    return {"type": "object", "properties": fields, **more}


def text(about: str, **more: object) -> Json:
    return {"type": "string", "description": f"The {about} of a thing. It has two parts.", **more}


def with_rules(schema: Json, rules: Iterable[Json]) -> Json:
    return {**schema, "x-kubernetes-validations": list(rules)}


def crd(kind: str, *specs: Json) -> Json:
    """It has a version for each of the specs. Only the first two are served."""
    versions = [
        {
            "name": f"v{number + 1}",
            "served": number < 2,
            "storage": number == 0,
            "schema": {"openAPIV3Schema": record({"spec": spec})},
        }
        for number, spec in enumerate(specs)
    ]
    plural = f"{kind.lower()}s"
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": kind, "plural": plural},
            "scope": "Cluster",
            "versions": versions,
        },
    }


def use(kind: str, name: str, spec: object) -> Json:
    return {"apiVersion": "example.com/v1", "kind": kind, "metadata": {"name": name}, "spec": spec}


def faulty(kind: str, side: str = "old") -> Json:
    """It has findings for `check`, and each side breaks the other."""
    fields = {name: text(name) for name in ("colour", "size", side)}
    fields["parts"] = record({"a": text("a"), "b": text("b", default=1)})
    return crd(kind, record(fields), record(fields), record(fields))


def faulty_use(kind: str, name: str) -> Json:
    return use(kind, name, {"colour": 1, "old": "a", name: "unknown"})


def one_crd(specs: Callable[[str], list[Json]], value: object) -> Files:
    files = {f"{side}/a.yaml": stream([crd("Thing", *specs(side))]) for side in ("old", "new")}
    return files | {"use/a.yaml": stream([use("Thing", "a", value)])}


def far_over_limits(count: int) -> Files:
    def spec(side: str) -> Json:
        return record(
            {
                name: record({f"p{part}": text(f"{side} {name} {part}") for part in range(20)})
                for name in names(count // 20)
            }
        )

    return one_crd(lambda side: [spec(side)], {})


def fields_in_versions(count: int) -> Files:
    def spec(more: str) -> Json:
        fields = {name: record({"a": text(name)}) for name in names(count)}
        return record(fields | {more: text(more)}, required=list(fields))

    return one_crd(lambda side: [spec(side), spec("b")], {name: {} for name in names(count)})


def rules(count: int) -> Files:
    def spec(side: str) -> Json:
        each = ({"rule": f"self != '{side}{name}'", "message": name} for name in names(count))
        return with_rules(text("spec", maxLength=9), each)

    return one_crd(lambda side: [spec(side)], "oldf0000001")


def rules_on_fields(count: int) -> Files:
    def spec(side: str) -> Json:
        each = ({"rule": f"self.{name} != '{side}'", "message": side} for name in names(count))
        return with_rules(record({name: text(name, maxLength=9) for name in names(count)}), each)

    return one_crd(lambda side: [spec(side)], dict.fromkeys(names(count), "old"))


def defaults(count: int) -> Files:
    def spec(side: str) -> Json:
        return record({name: text(name, default=side) for name in names(count)}, default={})

    return one_crd(lambda side: [spec(side)], {})


def enum_values(count: int) -> Files:
    """The object stays as it is, since the server too compares each value with each choice."""

    def spec(side: str) -> Json:
        values = [name if name[-1] < "5" else side + name for name in names(count)]
        return {"type": "array", "items": text("item", enum=values), "default": values}

    return one_crd(lambda side: [spec(side)], list(names(100)))


def list_items(count: int) -> Files:
    def spec(side: str) -> Json:
        items = record({"name": text("name"), side: text(side)}, required=["name"])
        markers = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]}
        return {"type": "array", "items": items, **markers}

    return one_crd(lambda side: [spec(side)], [{"name": name, "old": 1} for name in names(count)])


def crds(count: int) -> Files:
    files: Files = {}
    for name in names(count):
        kind = name.title()
        files |= {f"{side}/{name}.yaml": stream([faulty(kind, side)]) for side in ("old", "new")}
        files[f"use/{name}.yaml"] = stream([faulty_use(kind, name)])
    return files


def copies(count: int) -> Files:
    """Every other copy differs from all the rest."""
    files = {"use/a.yaml": stream([faulty_use("Thing", "a")])}
    for number, name in enumerate(names(count)):
        for side in ("old", "new"):
            files[f"{side}/{name}/a.yaml"] = stream([faulty("Thing", side + name * (number % 2))])
    return files


def objects(count: int) -> Files:
    files = {f"{side}/a.yaml": stream([faulty("Thing", side)]) for side in ("old", "new")}
    return files | {"use/a.yaml": stream(faulty_use("Thing", name) for name in names(count))}


def kustomizations(count: int) -> Files:
    """Each lists and patches one CRD or object, and leaves another out."""
    files = {}
    for name in names(count):
        for side in ("old", "new", "use"):
            for file, kind in (("a", name.title()), ("b", f"{name.title()}b")):
                one = faulty_use(kind, name) if side == "use" else faulty(kind, side)
                files[f"{side}/{name}/{file}.yaml"] = stream([one])
            patch = json.dumps([{"op": "add", "path": "/metadata/labels", "value": {side: "a"}}])
            patches = [{"patch": patch, "target": {"kind": one["kind"].removesuffix("b")}}]
            files[f"{side}/{name}/kustomization.yaml"] = json.dumps(
                {"resources": ["a.yaml"], "patches": patches}
            )
    return files


def overlays(count: int) -> Files:
    """All have one base, with ten CRDs or objects."""
    files = {}
    for side in ("old", "new", "use"):
        kinds = [name.title() for name in names(10)]
        each = (faulty_use(kind, "a") if side == "use" else faulty(kind, side) for kind in kinds)
        files[f"{side}/base/a.yaml"] = stream(each)
        files[f"{side}/base/kustomization.yaml"] = "resources: [a.yaml]\n"
        for name in names(count):
            overlay = f"resources: [../base]\nnamePrefix: {name}\n"
            files[f"{side}/{name}/kustomization.yaml"] = overlay
    return files


def charts(count: int) -> Files:
    files = {"use/a.yaml": stream([faulty_use("F0000001", "a")])}
    for name in names(count):
        for side in ("old", "new"):
            one = stream([faulty(name.title(), side)])
            files |= {
                f"{side}/{name}/Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n",
                f"{side}/{name}/values.yaml": "crds: true\n",
                f"{side}/{name}/templates/a.yaml": "{{ if .Values.crds }}\n" + one + "{{ end }}\n",
            }
    return files


def fractions(count: int) -> Files:
    series = [round(number / 7, number % 16) for number in range(count)]
    data = {"apiVersion": "example.com/v1", "kind": "Data", "series": series}
    return objects(1) | {"old/data.json": json.dumps(data), "use/data.json": json.dumps(data)}


REPORTS = in_each_format("check old", "size old", "diff old new", "validate --crds old use")
VIEWS = tuple(f"size --all --by {view} old" for view in ("group", "version", "field"))
MEMORY = ("fit --check --allow loosen --max-memory 20Mi old",)
# Each further limit that only the larger size passes would add its own work, and look like growth.
OVER_ONE_LIMIT = (
    "check --limits apply --disable size/memory old",
    "size --limits apply old",
    "fit --check --limits apply old",
    "fit --check --limits apply --allow loosen old",
    "vendor --check --limits apply -o out old",
    "strip old",
    *OF_RELEASES,
    *(command for command in OF_OBJECTS if not command.startswith(("size", "vendor"))),
)
SHAPES = [
    Shape("fields of one CRD, far over its limits", 200_000, far_over_limits, OVER_ONE_LIMIT),
    Shape("required fields in two versions", 40_000, fields_in_versions, OVER_ONE_LIMIT),
    Shape("CEL rules on one field", 10_000, rules),
    Shape("CEL rules, each on a field beside it", 10_000, rules_on_fields),
    Shape("defaults in one object", 20_000, defaults),
    Shape("values of one enum", 20_000, enum_values),
    Shape("items of one object's list", 20_000, list_items, OF_OBJECTS),
    Shape("CRDs with findings", 3_000, crds, EVERY + BASELINE + VIEWS + MEMORY + REPORTS),
    Shape("copies of one CRD", 3_000, copies, EVERY + BASELINE + in_each_format("check old")),
    Shape(
        "objects with findings",
        20_000,
        objects,
        OF_OBJECTS + OBJECT_BASELINE + in_each_format("validate --crds old use"),
    ),
    Shape("kustomizations", 1_000, kustomizations),
    Shape("overlays of one base", 5_000, overlays),
    Shape("charts", 1_000, charts),
    Shape("fractions in a data file", 500_000, fractions, ("check old", *OF_OBJECTS[:2])),
]
