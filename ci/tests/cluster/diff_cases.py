"""Changes to a CRD, each with a client that shows what a server makes of it.

The tables are by the class that `diff` must give, and then by the kind of change.
"""

from typing import Any, NamedTuple

from generated import INTEGER, OPEN, STRING, array, copy_of, crd, crd_of, record, rule, version
from lib.cluster import Json
from probes import (
    Probe,
    Refused,
    applies,
    creates,
    creates_status,
    discovers,
    lists,
    reads,
    takes_over,
)
from random_crds import EMBEDDED, INT_OR_STRING, LIST_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, RULES
from storage import in_group


class Case(NamedTuple):
    name: str
    old: Json
    new: Json | None  # None if the CRD is deleted
    probe: Probe
    before: Any
    after: Any  # what the probe sees, or an UpdateRefused
    earlier: Json | None = None  # a release before `old`, under which the probe ran too


class UpdateRefused(NamedTuple):
    message: str


def of_crd(name: str, old: Json, new: Json | None, probe: Probe, before: Any, after: Any) -> Case:
    return Case(name, old, new and in_group(new, old["spec"]["group"]), probe, before, after)


def of_retired(name: str, new: Json, spec: Json, after: Any) -> Case:
    """The object was stored as v2, which the old CRD neither serves nor stores."""
    case = of_crd(name, stored_as("v1", hidden="v2"), new, reads(spec), spec, after)
    return case._replace(earlier=in_group(stored_as("v2"), case.old["spec"]["group"]))


def of_spec(name: str, old: Json, new: Json, probe: Probe, before: Any, after: Any) -> Case:
    crds = (crd_of(record(spec=each)) for each in (old, new))
    return of_crd(name, *crds, probe, before, after)


def of_object(name: str, old: Json, new: Json, spec: Json, after: Any) -> Case:
    """The schemas are those of `spec`, and the old one stores it as it is."""
    return of_spec(name, old, new, creates(spec), spec, after)


def of_field(name: str, old: Json, new: Json, value: Any, after: Any) -> Case:
    """The schemas are those of the field `a`, and the old one stores the value as it is."""
    after = after if isinstance(after, Refused | UpdateRefused) else {"a": after}
    return of_object(name, record(a=old), record(a=new), {"a": value}, after)


def of_keywords(base: Json, old: Json, new: Json, value: Any, after: Any) -> Case:
    return of_field(f"{old} to {new}", base | old, base | new, value, after)


def refusing(base: Json, old: Json, new: Json, value: Any, message: str) -> Case:
    return of_keywords(base, old, new, value, Refused(message))


def keeping(base: Json, old: Json, new: Json, value: Any) -> Case:
    return of_keywords(base, old, new, value, value)


def of_merge(name: str, old: Json, new: Json, values: list[Any], before: Any, after: Any) -> Case:
    """Two managers apply a value each to the field `a`."""
    probe = applies(("first", {"a": values[0]}), ("second", {"a": values[1]}))
    seen = (each if isinstance(each, Refused) else {"a": each} for each in (before, after))
    return of_spec(name, record(a=old), record(a=new), probe, *seen)


def map_of(values: Json | bool) -> Json:
    return {"type": "object", "additionalProperties": values}


def keyed(*keys: str) -> Json:
    return {LIST_TYPE: "map", LIST_KEYS: keys}


def required(*names: str) -> Json:
    return {"required": names}


NUMBER = {"type": "number"}
EITHER = {INT_OR_STRING: True}
FIVE = INTEGER | {"default": 5}
NULLABLE = {"nullable": True}
OPENED = {PRESERVE: True}
RESOURCE = {EMBEDDED: True}
ATOMIC_MAP, ATOMIC_LIST, SET = {MAP_TYPE: "atomic"}, {LIST_TYPE: "atomic"}, {LIST_TYPE: "set"}
ONE_FIELD, TWO_FIELDS = record(a=INTEGER), record(a=INTEGER, b=INTEGER)
INTEGERS, COUNTS = array(INTEGER), map_of(INTEGER)
NULLABLE_B = record(a=INTEGER, b=INTEGER | NULLABLE)
NO_B = {"not": {"properties": {"a": required("b")}}}
PAIRS = array(TWO_FIELDS | required("a", "b"))
PERIODS = record(a=STRING | {"format": "duration"}, b=STRING | {"format": "duration"})
STATUS = record(count=INTEGER, other=INTEGER, selector=STRING)
ROOT, SMALLER_ROOT = record(spec=TWO_FIELDS, status=STATUS), record(spec=ONE_FIELD, status=STATUS)
BOUNDED_ROOT = record(spec=record(a=INTEGER | {"maximum": 0}, b=INTEGER), status=STATUS)
DEFAULTED_ROOT = record(spec=record(a=INTEGER, b=FIVE), status=STATUS)
SCALE = {"specReplicasPath": ".spec.a", "statusReplicasPath": ".status.count"}
# No such service exists, so the server gives up before it opens a connection.
WEBHOOK = {
    "strategy": "Webhook",
    "webhook": {
        "clientConfig": {"service": {"namespace": "default", "name": "absent"}},
        "conversionReviewVersions": ["v1"],
    },
}
WITH_PLACEHOLDER = copy_of(WEBHOOK)
WITH_PLACEHOLDER["webhook"]["clientConfig"]["caBundle"] = "Cg=="

A, AB = {"a": 1}, {"a": 1, "b": 2}
THING = {"apiVersion": "v1", "kind": "Thing", "metadata": {"name": "inner"}}
NOT_FOUND, CONFLICT = Refused("404"), Refused("Apply failed with 1 conflict")
WRONG_TYPE, FAILED_RULE = Refused("must be of type"), Refused("failed rule")


def finalized(*names: str) -> Json:
    return THING | {"metadata": {"finalizers": list(names)}}


def plain(**more: Any) -> Json:
    """`more` is for its one version."""
    return crd_of(ROOT, **more)


def stored_as(
    name: str, v1: Json = ROOT, v2: Json = ROOT, *, hidden: str = "", **more: Any
) -> Json:
    """With two versions, of which `hidden` is not served."""
    roots = {"v1": v1, "v2": v2}
    return crd(
        *(version(v, roots[v], storage=v == name, served=v != hidden) for v in roots), **more
    )


def named(**names: Any) -> Json:
    return crd(
        version("v1", ROOT, storage=True), names={"kind": "Widget", "plural": "widgets", **names}
    )


def scaled(**paths: str) -> Json:
    return plain(subresources={"scale": SCALE | paths})


def selectable(*names: str) -> Json:
    return plain(selectableFields=[{"jsonPath": f".spec.{name}"} for name in names])


def of_root(name: str, old: Json, new: Json, after: Any) -> Case:
    """The root has these fields beside `spec`."""
    crds = (crd_of(record(spec=ONE_FIELD, **each)) for each in (old, new))
    return of_crd(name, *crds, creates(A), A, after)


def of_names(old: Json, new: Json, probe: Probe, before: Any, after: Any) -> Case:
    return of_crd(f"{old} to {new}", named(**old), named(**new), probe, before, after)


SHORT_NAME = record(name=STRING | {"maxLength": 3})

BREAKING: dict[str, list[Case]] = {
    "crd-removed": [of_crd("deleted", plain(), None, reads(A), A, NOT_FOUND)],
    "lossy": [
        of_crd(
            "storage moves to a version with fewer fields",
            stored_as("v1", v2=SMALLER_ROOT),
            stored_as("v2", v2=SMALLER_ROOT),
            creates(AB),
            AB,
            A,
        ),
    ],
    "conversion": [
        of_crd(
            "a placeholder for the certificate",
            plain(),
            crd(version("v1", ROOT, storage=True), conversion=WITH_PLACEHOLDER),
            creates(A),
            A,
            UpdateRefused("unable to load root certificates"),
        ),
    ],
    "version-removed": [
        of_crd("served", stored_as("v1"), plain(), creates(A, "v2"), A, NOT_FOUND),
    ],
    "served": [
        of_crd("v2", stored_as("v1"), stored_as("v1", hidden="v2"), creates(A, "v2"), A, NOT_FOUND),
    ],
    "stored-version-removed": [
        of_crd(
            "not served",
            stored_as("v2", hidden="v2"),
            plain(),
            creates(A),
            A,
            UpdateRefused("storedVersions"),
        ),
    ],
    "scope": [
        of_crd(
            "to Namespaced",
            plain(),
            crd(version("v1", ROOT, storage=True), scope="Namespaced"),
            creates(A),
            A,
            UpdateRefused("immutable"),
        ),
    ],
    "names": [
        of_names({}, {"kind": "Gadget"}, creates(A), A, UpdateRefused("immutable")),
        of_names({}, {"listKind": "Widgets"}, lists("kind"), "WidgetList", "Widgets"),
        of_names({}, {"singular": "gizmo"}, discovers("singularName"), "widget", "gizmo"),
        of_names(
            {"shortNames": ["w", "x"]},
            {"shortNames": ["w"]},
            discovers("shortNames"),
            ["w", "x"],
            ["w"],
        ),
        of_names({"categories": ["toys"]}, {}, discovers("categories"), ["toys"], None),
    ],
    "subresource": [
        of_crd(
            "status removed",
            plain(subresources={"status": {}}),
            plain(),
            reads(A, "/status"),
            A,
            NOT_FOUND,
        ),
        of_crd(
            "status added",
            plain(),
            plain(subresources={"status": {}}),
            creates_status({"count": 1}),
            {"count": 1},
            None,
        ),
        of_crd("scale removed", scaled(), plain(), reads(A, "/scale"), {"replicas": 1}, NOT_FOUND),
        of_crd(
            "specReplicasPath",
            scaled(),
            scaled(specReplicasPath=".spec.b"),
            reads(AB, "/scale"),
            {"replicas": 1},
            {"replicas": 2},
        ),
        of_crd(
            "statusReplicasPath",
            scaled(),
            scaled(statusReplicasPath=".status.other"),
            reads(A, "/scale", "status"),
            {"replicas": 1},
            {"replicas": 0},
        ),
        of_crd(
            "labelSelectorPath removed",
            scaled(labelSelectorPath=".status.selector"),
            scaled(),
            reads(A, "/scale", "status"),
            {"replicas": 1, "selector": "a=b"},
            {"replicas": 1},
        ),
    ],
    "selectable-field": [
        of_crd(
            "removed",
            selectable("a", "b"),
            selectable("a"),
            lists("items", "?fieldSelector=spec.b=1"),
            [],
            Refused("field label not supported"),
        ),
    ],
    "field-removed": [
        of_object("from a new object", TWO_FIELDS, ONE_FIELD, AB, A),
        of_spec("from a stored object", TWO_FIELDS, ONE_FIELD, reads(AB), AB, A),
        of_field("from items", array(TWO_FIELDS), array(ONE_FIELD), [AB], [A]),
        of_field("from values", map_of(TWO_FIELDS), map_of(ONE_FIELD), {"k": AB}, {"k": A}),
        of_object(
            "called description",
            record(a=INTEGER, description=STRING),
            ONE_FIELD,
            A | {"description": "x"},
            A,
        ),
        of_crd(
            "from a storage version that is not served",
            stored_as("v2", hidden="v2"),
            stored_as("v2", v2=SMALLER_ROOT, hidden="v2"),
            reads(AB),
            AB,
            A,
        ),
        of_spec(
            "with its default, though unknown fields are preserved",
            record(OPENED, a=INTEGER, b=FIVE),
            ONE_FIELD | OPENED,
            creates(A),
            {"a": 1, "b": 5},
            A,
        ),
    ],
    "field-added": [
        of_object("among preserved fields", OPEN, ONE_FIELD | OPENED, {"a": "x"}, WRONG_TYPE),
        of_object("and pruned inside", OPEN, record(OPENED, a=ONE_FIELD), {"a": AB}, {"a": A}),
        of_field(
            "in the items of a list that preserves",
            array(ONE_FIELD, OPENED),
            array(TWO_FIELDS, OPENED),
            [{"b": "x"}],
            WRONG_TYPE,
        ),
        of_object(
            "beside additionalProperties",
            ONE_FIELD | map_of(True),
            TWO_FIELDS | map_of(True),
            {"b": "x"},
            WRONG_TYPE,
        ),
        of_root("metadata", {}, {"metadata": SHORT_NAME}, Refused("Too long")),
        of_root(
            "metadata.name",
            {"metadata": {"type": "object"}},
            {"metadata": SHORT_NAME},
            Refused("Too long"),
        ),
        of_root("kind", {}, {"kind": STRING | {"enum": ["Gadget"]}}, Refused("Unsupported value")),
        of_field(
            "the kind of an embedded resource",
            ONE_FIELD | RESOURCE,
            record(RESOURCE, a=INTEGER, kind=STRING | {"enum": ["Pod"]}),
            THING,
            Refused("Unsupported value"),
        ),
        of_object(
            "with a default, under maxProperties",
            ONE_FIELD | {"maxProperties": 1},
            record({"maxProperties": 1}, a=INTEGER, b=FIVE),
            A,
            Refused("Too many"),
        ),
    ],
    "type": [
        of_field("string to integer", STRING, INTEGER, "x", WRONG_TYPE),
        of_field("number to integer", NUMBER, INTEGER, 0.5, WRONG_TYPE),
        of_field("object to array", ONE_FIELD, array(ONE_FIELD), A, WRONG_TYPE),
        of_field("of items", array(STRING), INTEGERS, ["x"], WRONG_TYPE),
        of_field("of values", map_of(STRING), COUNTS, {"k": "x"}, WRONG_TYPE),
        of_field("any to object", OPENED, OPEN, "x", WRONG_TYPE),
        of_field("int-or-string to string", EITHER, STRING, 1, WRONG_TYPE),
        of_field("int-or-string to integer", EITHER, INTEGER, "x", WRONG_TYPE),
        of_field("number to int-or-string", NUMBER, EITHER, 0.5, WRONG_TYPE),
        of_field("any to int-or-string", OPENED, EITHER, True, WRONG_TYPE),
    ],
    "nullable": [
        of_object("removed", record(a=INTEGER | NULLABLE), ONE_FIELD, {"a": None}, {}),
        of_field("removed from items", array(INTEGER | NULLABLE), INTEGERS, [None], WRONG_TYPE),
        of_spec(
            "added beside a default",
            record(a=FIVE),
            record(a=FIVE | NULLABLE),
            creates({"a": None}),
            {"a": 5},
            {"a": None},
        ),
        of_spec(
            "added beside an enum",
            record(a=INTEGER | {"enum": [1]}),
            record(a=INTEGER | {"enum": [1]} | NULLABLE),
            creates({"a": None}),
            {},
            Refused("Unsupported value"),
        ),
    ],
    "default": [
        of_object("added", ONE_FIELD, record(a=FIVE), {}, {"a": 5}),
        of_spec("added, in a stored object", ONE_FIELD, record(a=FIVE), reads({}), {}, {"a": 5}),
        of_spec(
            "changed", record(a=FIVE), record(a=FIVE | {"default": 1}), creates({}), {"a": 5}, A
        ),
        of_spec("removed", record(a=FIVE), ONE_FIELD, creates({}), {"a": 5}, {}),
        of_object("added as zero", ONE_FIELD, record(a=INTEGER | {"default": 0}), {}, {"a": 0}),
        of_object(
            "added as an empty object",
            record(a=record(b=FIVE)),
            record(a=record({"default": {}}, b=FIVE)),
            {},
            {"a": {"b": 5}},
        ),
        of_spec(
            "reordered",
            record(a=INTEGERS | {"default": [1, 2]}),
            record(a=INTEGERS | {"default": [2, 1]}),
            creates({}),
            {"a": [1, 2]},
            {"a": [2, 1]},
        ),
        of_crd(
            "added in a storage version that is not served",
            stored_as("v2", hidden="v2"),
            stored_as("v2", v2=DEFAULTED_ROOT, hidden="v2"),
            reads(A),
            A,
            {"a": 1, "b": 5},
        ),
    ],
    "required": [
        of_object("an old field", TWO_FIELDS, TWO_FIELDS | required("b"), A, Refused("Required")),
        of_object("a new field", ONE_FIELD, TWO_FIELDS | required("b"), A, Refused("Required")),
        of_object("an undeclared field", OPEN, OPEN | required("b"), A, Refused("Required")),
        refusing(TWO_FIELDS | {"default": AB}, {}, required("b"), A, "Required"),
    ],
    "merge": [
        refusing(INTEGERS, {}, SET, [1, 1], "Duplicate"),
        refusing(PAIRS, ATOMIC_LIST, keyed("a"), [AB, AB], "Duplicate"),
        of_merge("set to none", INTEGERS | SET, INTEGERS, [[1], [2]], [1, 2], CONFLICT),
        of_merge(
            "map to atomic",
            PAIRS | keyed("a"),
            PAIRS | ATOMIC_LIST,
            [[AB], [{"a": 2, "b": 2}]],
            [AB, {"a": 2, "b": 2}],
            CONFLICT,
        ),
        refusing(PAIRS, keyed("a", "b"), keyed("a"), [AB, {"a": 1, "b": 3}], "Duplicate"),
        of_merge(
            "one more",
            PAIRS | keyed("a"),
            PAIRS | keyed("a", "b"),
            [[AB], [{"a": 1, "b": 3}]],
            CONFLICT,
            [AB, {"a": 1, "b": 3}],
        ),
        of_merge("to atomic", COUNTS, COUNTS | ATOMIC_MAP, [A, {"b": 2}], AB, CONFLICT),
        of_merge("from atomic", TWO_FIELDS | ATOMIC_MAP, TWO_FIELDS, [A, {"b": 2}], CONFLICT, AB),
    ],
    "unknown-fields": [
        of_keywords(ONE_FIELD, OPENED, {}, AB, A),
        of_field("removed from a list", array(ONE_FIELD, OPENED), array(ONE_FIELD), [AB], [A]),
        of_field("removed", COUNTS, {"type": "object"}, A, {}),
        of_field("to fields", COUNTS, ONE_FIELD, AB, A),
        of_field("true to a schema", map_of(True), COUNTS, {"k": "x"}, WRONG_TYPE),
        of_field("true to none", ONE_FIELD | map_of(True), ONE_FIELD, AB, A),
        of_field("true to false", map_of(True), map_of(False), A, Refused("forbidden property")),
        of_field("a schema to true", map_of(ONE_FIELD), map_of(True), {"k": A}, {"k": {}}),
        of_field("among preserved fields", OPEN, OPEN | COUNTS, {"k": "x"}, WRONG_TYPE),
        of_field("true, among preserved fields", OPEN, OPEN | map_of(True), {"k": A}, {"k": {}}),
    ],
    "embedded-resource": [
        refusing(OPEN, {}, RESOURCE, A, "apiVersion: Required"),
        of_keywords(ONE_FIELD, RESOURCE, {}, THING | A, A),
        of_merge(
            "removed, though unknown fields are preserved",
            OPEN | RESOURCE,
            OPEN,
            [finalized("a/b"), finalized("c/d")],
            finalized("a/b", "c/d"),
            CONFLICT,
        ),
    ],
    "bound": [
        *(
            refusing(base, old, {keyword: 2}, value, message)
            for base, keyword, loose, value, message in [
                (INTEGER, "minimum", 1, 1, "greater than or equal to 2"),
                (INTEGER, "maximum", 3, 3, "less than or equal to 2"),
                (STRING, "minLength", 1, "x", "at least 2 chars"),
                (STRING, "maxLength", 3, "xyz", "Too long"),
                (INTEGERS, "minItems", 1, [1], "at least 2 items"),
                (INTEGERS, "maxItems", 3, [1, 2, 3], "Too many"),
                (COUNTS, "minProperties", 1, A, "at least 2 properties"),
                (COUNTS, "maxProperties", 3, AB | {"c": 3}, "Too many"),
                (INTEGER, "multipleOf", 3, 3, "multiple of 2"),
            ]
            for old in ({}, {keyword: loose})
        ),
        refusing(INTEGER, {}, {"minimum": 0}, -1, "greater than or equal to 0"),
        refusing(INTEGERS, {}, {"maxItems": 0}, [1], "Too many"),
        refusing(NUMBER, {"maximum": 0.75}, {"maximum": 0.25}, 0.5, "less than or equal to 0.25"),
        refusing(INTEGER, {"multipleOf": 2}, {"multipleOf": 4}, 2, "multiple of 4"),
        refusing(INTEGER | {"minimum": 1}, {}, {"exclusiveMinimum": True}, 1, "greater than 1"),
        refusing(INTEGER | {"maximum": 1}, {}, {"exclusiveMaximum": True}, 1, "less than 1"),
    ],
    "enum": [
        refusing(STRING, {}, {"enum": ["x"]}, "y", "Unsupported value"),
        refusing(STRING, {"enum": []}, {"enum": ["x"]}, "y", "Unsupported value"),
        refusing(STRING, {"enum": ["x", "y"]}, {"enum": ["x"]}, "y", "Unsupported value"),
        refusing(STRING, {"enum": ["x", "y"]}, {"enum": ["x", "Y", "z"]}, "y", "Unsupported value"),
        refusing(EITHER, {"enum": [1]}, {"enum": ["1"]}, 1, "Unsupported value"),
    ],
    "pattern": [refusing(STRING, {}, {"pattern": "^x"}, "y", "should match")],
    "refused": [
        of_object(
            "a new field whose default fails its rule",
            ONE_FIELD,
            record(a=INTEGER, b=FIVE | rule("self > 5")),
            A,
            UpdateRefused("failed rule"),
        ),
        of_object(
            "a new field without a type",
            ONE_FIELD,
            record(a=INTEGER, b={}),
            A,
            UpdateRefused("must not be empty"),
        ),
        of_object(
            "a new object whose default lacks a required field",
            ONE_FIELD,
            record(a=INTEGER, b=ONE_FIELD | required("a") | {"default": {}}),
            A,
            UpdateRefused("Required value"),
        ),
        of_field(
            "a default lacks a new required field, which has a default itself",
            ONE_FIELD | {"default": A},
            record(required("b") | {"default": A}, a=INTEGER, b=FIVE),
            A,
            UpdateRefused("default.b: Required value"),
        ),
        of_keywords(
            array(STRING, rule("self.all(x, x.contains('a'))")),
            {"maxItems": 2},
            {},
            ["a"],
            UpdateRefused("exceeds budget"),
        ),
        of_field(
            "a list's key is no longer required",
            PAIRS | keyed("a"),
            array(TWO_FIELDS, keyed("a")),
            [AB],
            UpdateRefused("must have a default or be a required property"),
        ),
        of_keywords(INTEGERS, {}, {"uniqueItems": True}, [1], UpdateRefused("uniqueItems")),
    ],
}

RISKY: dict[str, list[Case]] = {
    "pattern": [refusing(STRING, {"pattern": "^y"}, {"pattern": "^x"}, "y", "should match")],
    "format": [
        refusing(STRING, {}, {"format": "date"}, "x", "must be of type date"),
        refusing(STRING, {"format": "ipv4"}, {"format": "ipv6"}, "192.0.2.1", "of type ipv6"),
        of_object(
            "removed under a rule",
            PERIODS | rule("self.a == self.b"),
            record(rule("self.a == self.b"), a=STRING, b=STRING),
            {"a": "60s", "b": "1m"},
            FAILED_RULE,
        ),
    ],
    "junctor": [
        refusing(TWO_FIELDS, {}, {"allOf": [required("b")]}, A, "Required"),
        refusing(TWO_FIELDS, {}, {"not": required("a")}, A, "must not validate"),
        refusing(
            TWO_FIELDS,
            {"anyOf": [required("a"), required("b")]},
            {"anyOf": [required("b")]},
            A,
            "anyOf",
        ),
        refusing(
            TWO_FIELDS,
            {"oneOf": [required("a")]},
            {"oneOf": [required("a"), required("b")]},
            AB,
            "oneOf",
        ),
        # Inside `not`, a looser bound refuses more.
        refusing(INTEGER, {"not": {"maximum": 0}}, {"not": {"maximum": 1}}, 1, "must not validate"),
    ],
    "cel-rule": [
        refusing(INTEGER, {}, rule("self > 1"), 1, "failed rule"),
        refusing(INTEGER, rule("self > 0"), rule("self > 1"), 1, "failed rule"),
        refusing(
            INTEGER,
            rule("self == dyn(oldSelf)"),
            {RULES: [{"rule": "self == dyn(oldSelf)", "optionalOldSelf": True}]},
            1,
            "failed rule",
        ),
        of_spec(
            "added for transitions",
            ONE_FIELD,
            record(a=INTEGER | rule("self == oldSelf")),
            applies(("first", A), ("first", {"a": 2})),
            {"a": 2},
            FAILED_RULE,
        ),
        *(
            of_object(f"{text}, where b is new", ONE_FIELD, new | rule(text), A, Refused(message))
            for new, text, message in [
                (TWO_FIELDS, "has(self.b)", "failed rule"),
                (TWO_FIELDS, "self.b > 0", "no such key"),
                (TWO_FIELDS, "!has(self.a) || has(self.b)", "failed rule"),
                (TWO_FIELDS, "!has(self.b) && self.a > 1", "failed rule"),
                (TWO_FIELDS, "has(self.b) ? true : self.a > 1", "failed rule"),
                (record(a=INTEGER, b=FIVE), "!has(self.b) || self.b < self.a", "failed rule"),
            ]
        ),
    ],
    "storage": [
        of_crd(
            "to one with a default",
            stored_as("v1", v2=DEFAULTED_ROOT),
            stored_as("v2", v2=DEFAULTED_ROOT),
            creates(A),
            A,
            A | {"b": 5},
        ),
    ],
    "lossy": [
        of_crd(
            "the storage version gains a field that it used to drop",
            stored_as("v1", v1=SMALLER_ROOT),
            stored_as("v1"),
            creates(AB, "v2"),
            A,
            AB,
        ),
    ],
    "version-removed": [
        of_retired("no longer served or stored", plain(), A, UpdateRefused("storedVersions")),
    ],
    "field-removed": [
        of_field("now the value of a map", ONE_FIELD, map_of(STRING), A, WRONG_TYPE),
        of_spec(
            "an object, which its first applier then owns among preserved fields",
            record(a=INTEGER, b=ONE_FIELD),
            ONE_FIELD | OPENED,
            applies(
                ("first", A | {"b": A}), ("second", {"b": {"a": 2}}), ("second", A), force=True
            ),
            A,
            A | {"b": None},
        ),
        of_spec(
            "so that a junctor sees its null",
            record(NO_B, a=TWO_FIELDS | OPENED),
            record(NO_B, a=ONE_FIELD | OPENED),
            creates({"a": {"b": None}}),
            {"a": {}},
            Refused("must not validate"),
        ),
        of_crd(
            "so that the scale subresource sees its null",
            crd_of(record(spec=ONE_FIELD | OPENED, status=STATUS), subresources={"scale": SCALE}),
            crd_of(record(spec=OPEN, status=STATUS), subresources={"scale": SCALE}),
            creates({"a": None}),
            {},
            Refused("expected int64"),
        ),
        of_retired(
            "from a version that is no longer served or stored",
            stored_as("v1", v2=SMALLER_ROOT, hidden="v2"),
            AB,
            A,
        ),
    ],
    "subresource": [
        of_crd(
            "scale added",
            plain(),
            scaled(),
            creates({"a": -1}),
            {"a": -1},
            Refused("should be a non-negative integer"),
        ),
    ],
    "unknown-fields": [
        of_spec(
            "kept, where they are counted",
            ONE_FIELD | {"maxProperties": 1},
            ONE_FIELD | {"maxProperties": 1} | OPENED,
            creates(AB),
            A,
            Refused("Too many"),
        ),
    ],
    "nullable": [
        of_spec(
            "so that a junctor sees the null",
            record(NO_B, a=TWO_FIELDS),
            record(NO_B, a=NULLABLE_B),
            creates({"a": {"b": None}}),
            {"a": {}},
            Refused("must not validate"),
        ),
        of_spec(
            "inside an atomic value",
            record(a=array(TWO_FIELDS)),
            record(a=array(NULLABLE_B)),
            takes_over({"a": [A | {"b": None}]}, {"a": [A]}),
            {"a": [A]},
            CONFLICT,
        ),
    ],
    "field-added": [
        of_merge(
            "with a default, inside an atomic value",
            array(ONE_FIELD),
            array(record(a=INTEGER, b=FIVE)),
            [[A], [A]],
            [A],
            CONFLICT,
        ),
        of_object(
            "with a default, beside a junctor",
            ONE_FIELD | {"not": required("b")},
            record({"not": required("b")}, a=INTEGER, b=FIVE),
            A,
            Refused("must not validate"),
        ),
        *(
            of_object(
                f"whose default, once filled in, fails {check}",
                ONE_FIELD,
                record(a=INTEGER, b=record(check | {"default": {}}, c=FIVE)),
                A,
                Refused(message),
            )
            for check, message in [
                (rule("!has(self.c)"), "failed rule"),
                ({"not": required("c")}, "must not validate"),
                ({"maxProperties": 0}, "Too many"),
            ]
        ),
    ],
    # The old client is not refused, but may now be given a value that it cannot decode.
    "type": [
        of_spec(
            "integer to number",
            ONE_FIELD,
            record(a=NUMBER),
            creates({"a": 0.5}),
            WRONG_TYPE,
            {"a": 0.5},
        ),
        of_spec(
            "integer to int-or-string",
            ONE_FIELD,
            record(a=EITHER),
            creates({"a": "x"}),
            WRONG_TYPE,
            {"a": "x"},
        ),
    ],
    "conversion": [
        of_crd(
            "to a webhook",
            stored_as("v1"),
            stored_as("v1", conversion=WEBHOOK),
            creates(A, "v2"),
            A,
            Refused('service "absent" not found'),
        ),
    ],
}

COLUMN = {"name": "A", "type": "integer", "jsonPath": ".spec.a"}

# What looks like one of the changes above, and is not.
COMPATIBLE: list[Case] = [
    of_object("a new field", ONE_FIELD, TWO_FIELDS, A, A),
    of_object("a new default", ONE_FIELD, record(a=INTEGER, b=FIVE), A, {"a": 1, "b": 5}),
    of_object(
        "a new object with a required field and a rule",
        ONE_FIELD,
        record(a=INTEGER, b=ONE_FIELD | required("a") | rule("self.a > 1")),
        A,
        A,
    ),
    of_object(
        "a new object with a default",
        ONE_FIELD,
        record(a=INTEGER, b=record(required("c") | {"default": {"c": 1}}, c=INTEGER, d=FIVE)),
        A,
        {"a": 1, "b": {"c": 1, "d": 5}},
    ),
    of_object(
        "a new required field with a default",
        ONE_FIELD,
        record(required("b"), a=INTEGER, b=FIVE),
        A,
        {"a": 1, "b": 5},
    ),
    of_spec(
        "a field with a default becomes required",
        record(a=FIVE),
        record(required("a"), a=FIVE),
        creates({}),
        {"a": 5},
        {"a": 5},
    ),
    of_object(
        "a rule about a new field",
        ONE_FIELD,
        TWO_FIELDS | rule("!has(self.b) || self.b < self.a"),
        A,
        A,
    ),
    of_field(
        "a new field below a declared object among preserved fields",
        record(OPENED, a=ONE_FIELD),
        record(OPENED, a=TWO_FIELDS),
        {"a": A},
        {"a": A},
    ),
    of_root("metadata is declared", {}, {"metadata": {"type": "object"}, "kind": STRING}, A),
    keeping(ONE_FIELD, {}, OPENED, A),
    of_object(
        "a field is no longer declared, but preserved", TWO_FIELDS, ONE_FIELD | OPENED, AB, AB
    ),
    keeping(TWO_FIELDS, {"anyOf": [required("a")]}, {"anyOf": [required("a"), required("b")]}, A),
    keeping(TWO_FIELDS, {"allOf": [required("a"), required("b")]}, {"allOf": [required("a")]}, AB),
    of_merge(
        "list keys are reordered",
        PAIRS | keyed("a", "b"),
        PAIRS | keyed("b", "a"),
        [[AB], [{"a": 1, "b": 3}]],
        [AB, {"a": 1, "b": 3}],
        [AB, {"a": 1, "b": 3}],
    ),
    keeping(INTEGER, {}, NULLABLE, 1),
    keeping(INTEGER, {"multipleOf": 4}, {"multipleOf": 2}, 4),
    keeping(INTEGER, {"minimum": 1}, {"minimum": 0, "exclusiveMinimum": True}, 1),
    keeping(INTEGER | {"maximum": 2}, {"exclusiveMaximum": True}, {}, 1),
    keeping(STRING, {}, {"minLength": 0}, ""),
    keeping(STRING, {"enum": ["x", "y"]}, {"enum": ["y", "x"]}, "x"),
    keeping(STRING, {"enum": ["x"]}, {"enum": []}, "x"),
    keeping(INTEGER, rule("self > 0"), rule("self > 0", message="too small"), 1),
    of_merge(
        "atomic is spelled out", INTEGERS, INTEGERS | ATOMIC_LIST, [[1], [2]], CONFLICT, CONFLICT
    ),
    of_merge(
        "granular is spelled out", COUNTS, COUNTS | {MAP_TYPE: "granular"}, [A, {"b": 2}], AB, AB
    ),
    of_crd("a new version", plain(), stored_as("v1"), reads(A, version="v2"), NOT_FOUND, A),
    of_crd(
        "a version is served",
        stored_as("v1", hidden="v2"),
        stored_as("v1"),
        creates(A, "v2"),
        NOT_FOUND,
        A,
    ),
    of_retired(
        "a bound in a version that is no longer served or stored",
        stored_as("v1", v2=BOUNDED_ROOT, hidden="v2"),
        A,
        A,
    ),
    of_crd("deprecated", plain(), plain(deprecated=True), creates(A), A, A),
    of_crd("a column is gone", plain(additionalPrinterColumns=[COLUMN]), plain(), reads(A), A, A),
    of_crd(
        "a new selectable field",
        selectable("a"),
        selectable("b", "a"),
        lists("items", "?fieldSelector=spec.a=1"),
        [],
        [],
    ),
    of_names({}, {"shortNames": ["new"]}, discovers("shortNames"), None, ["new"]),
]
