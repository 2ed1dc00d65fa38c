"""`--collapse` refuses what the server would reject, and the server takes what it allows."""

from generated import (
    INTEGER,
    OPEN,
    STRING,
    array,
    copy_of,
    crd,
    crd_of,
    record,
    root_of,
    rule,
    version,
)
from harness import ClusterCase, Widget, read_crd
from lib.cluster import wait_until

BOX = record(size=INTEGER)
MAP_LIST = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]}
NAMED = record({"required": ["name"]}, name=STRING, box=BOX)
KEPT = ("default", "x-kubernetes-map-type")
EMBEDDED = {"x-kubernetes-embedded-resource": True}

# The server takes an unbounded list to hold as many of its smallest items as fit in a request.
# This box is large, so few of them fit, and a costly rule on each stays within the budget.
LONG_NAMES = [f"requiredField{n:02}" for n in range(40)]
BIG_BOX = record({"required": LONG_NAMES}, **dict.fromkeys(LONG_NAMES, INTEGER))
TEXT = {**STRING, "maxLength": 500}
HOLDER = record({"required": ["box"]}, box=BIG_BOX, text=TEXT)
COSTLY = "{}.text.contains('abc')"
CHECKED_HOLDER = {**HOLDER, **rule(COSTLY.format("self"))}


def in_spec(keywords=None, /, **properties):
    return crd_of(record(spec=record(keywords, **properties)))


def collapsed_by_hand(manifest, field, keeping=()):
    manifest = copy_of(manifest)
    for index in range(len(manifest["spec"]["versions"])):
        node = root_of(manifest, index)
        for name in field.split("."):
            while isinstance(node.get("additionalProperties"), dict):
                node = node["additionalProperties"]
            node = node["properties"][name]
            while "items" in node:
                node = node["items"]
        own = {key: node[key] for key in keeping if key in node}
        node.clear()
        node.update(OPEN, **own)
    return manifest


def escaped(name, spelling):
    box = record(**{name: INTEGER})
    return in_spec(rule(f"self.box.{spelling} > 0"), box=box), "spec.box", "CEL"


def selectable(first, second):
    """Two versions that differ in `spec.box` alone, or not at all."""
    roots = [record(spec=record(name=STRING, box=box)) for box in (first, second)]
    fields = {"selectableFields": [{"jsonPath": ".spec.name"}]}
    return crd(
        version("v1", roots[0], storage=True, **fields),
        version("v2", roots[1], **(fields if first == second else {})),
    )


# The CRD, the field, and a pattern for crdtrim's reason.
REJECTED = {
    "a rule of the parent": (in_spec(rule("self.box.size > 0"), box=BOX), "spec.box", "CEL"),
    "a rule of the root": (
        crd_of(record(rule("has(self.spec.box.size)"), spec=record(box=BOX))),
        "spec.box",
        "CEL",
    ),
    "a rule with optional access": (
        in_spec(rule("self.?box.?size.orValue(0) >= 0"), box=BOX),
        "spec.box",
        "CEL",
    ),
    "a rule of the list": (
        in_spec(boxes=array(BOX, {"maxItems": 5, **rule("self.all(b, b.size > 0)")})),
        "spec.boxes",
        "CEL",
    ),
    "a rule that indexes a map": (
        in_spec(rule("'a' in self.box"), box={"type": "object", "additionalProperties": INTEGER}),
        "spec.box",
        "CEL",
    ),
    "a rule on the implied fields of an embedded resource": (
        in_spec(rule("self.box.kind == 'Pod'"), box={**BOX, **EMBEDDED}),
        "spec.box",
        "CEL",
    ),
    "a messageExpression": (
        in_spec(rule("true", messageExpression="self.box.size > 0 ? 'a' : 'b'"), box=BOX),
        "spec.box",
        "messageExpression",
    ),
    "a fieldPath": (in_spec(rule("true", fieldPath=".box.size"), box=BOX), "spec.box", "fieldPath"),
    "a dash": escaped("a-b", "a__dash__b"),
    "a dot": escaped("a.b", "a__dot__b"),
    "a slash": escaped("a/b", "a__slash__b"),
    "two underscores": escaped("a__b", "a__underscores__b"),
    "a reserved word": escaped("namespace", "__namespace__"),
    "a selectable field": (
        crd_of(record(spec=record(box=BOX)), selectableFields=[{"jsonPath": ".spec.box.size"}]),
        "spec.box",
        "selectable",
    ),
    "schemas made equal beside unequal selectable fields": (
        selectable(BOX, NAMED),
        "spec.box",
        "electable",
    ),
    "a junctor of the root": (
        crd_of(
            record(
                {"anyOf": [{"properties": {"spec": {"properties": {"size": {"minimum": 1}}}}}]},
                spec=BOX,
            )
        ),
        "spec",
        "anyOf",
    ),
    "the root's metadata": (
        crd_of(record(metadata=record(name={**STRING, "maxLength": 20}))),
        "metadata",
        "metadata",
    ),
    "the item of a map list": (in_spec(parts=array(NAMED, MAP_LIST)), "spec.parts", "map list"),
    "the item of a set": (
        in_spec(
            parts=array(
                {**BOX, "x-kubernetes-map-type": "atomic"}, {"x-kubernetes-list-type": "set"}
            )
        ),
        "spec.parts",
        "set list",
    ),
    "the key of a map list": (in_spec(parts=array(NAMED, MAP_LIST)), "spec.parts.name", "string"),
    "the cost of a rule over the list": (
        in_spec(parts=array(HOLDER, rule(f"self.all(p, {COSTLY.format('p')})"))),
        "spec.parts.box",
        "cost",
    ),
    "the cost of a rule on the item": (
        in_spec(parts=array(CHECKED_HOLDER)),
        "spec.parts.box",
        "cost",
    ),
    "the cost of a rule on an optional field of the item": (
        in_spec(parts=array(record(holder=CHECKED_HOLDER))),
        "spec.parts.holder.box",
        "cost",
    ),
    "the cost of a rule in a bounded list within an unbounded one": (
        in_spec(rows=array(record(parts=array(CHECKED_HOLDER, {"maxItems": 2})))),
        "spec.rows.parts.box",
        "cost",
    ),
}

ACCEPTED = {
    "a plain object": (in_spec(box=BOX), "spec.box"),
    "all of spec": (in_spec(box=BOX), "spec"),
    "a required field": (in_spec({"required": ["box"]}, box=BOX), "spec.box"),
    "the item of an atomic list": (in_spec(parts=array(NAMED)), "spec.parts"),
    "a field of the item of a map list": (in_spec(parts=array(NAMED, MAP_LIST)), "spec.parts.box"),
    "a field of a map's values": (
        in_spec(parts={"type": "object", "additionalProperties": NAMED}),
        "spec.parts.box",
    ),
    "an embedded resource": (in_spec(box={**BOX, **EMBEDDED}), "spec.box"),
    "its own rule": (in_spec(box={**BOX, **rule("self.size > 0")}), "spec.box"),
    "a rule that asks if it is there": (in_spec(rule("has(self.box)"), box=BOX), "spec.box"),
    "a rule that compares it whole": (
        in_spec(rule("self.box == oldSelf.box"), box=BOX),
        "spec.box",
    ),
    "a rule on a sibling": (in_spec(rule("self.other.size > 0"), box=BOX, other=BOX), "spec.box"),
    "a rule that only spells its names": (
        in_spec(rule("has(self.box) && self.other.size > size('box.size')"), box=BOX, other=BOX),
        "spec.box",
    ),
    "a rule that asks if a map is there": (
        in_spec(rule("has(self.box)"), box={"type": "object", "additionalProperties": INTEGER}),
        "spec.box",
    ),
    "a cheap rule over an unbounded list": (
        in_spec(parts=array(HOLDER, rule("self.all(p, has(p.box))"))),
        "spec.parts.box",
    ),
    "a fieldPath that ends at it": (in_spec(rule("true", fieldPath=".box"), box=BOX), "spec.box"),
    "a costly rule in a bounded list": (
        in_spec(parts=array(CHECKED_HOLDER, {"maxItems": 10})),
        "spec.parts.box",
    ),
    "a costly rule elsewhere in the item": (
        in_spec(parts=array(record({"required": ["box"]}, box=BIG_BOX, other=CHECKED_HOLDER))),
        "spec.parts.box",
    ),
    "a junctor below the root": (
        in_spec({"anyOf": [{"properties": {"box": {"required": ["size"]}}}]}, box=BOX),
        "spec.box",
    ),
    "a default of the parent": (in_spec({"default": {"box": {"size": 1}}}, box=BOX), "spec.box"),
    "a printer column": (
        crd_of(
            record(spec=BOX),
            additionalPrinterColumns=[{"name": "S", "type": "integer", "jsonPath": ".spec.size"}],
        ),
        "spec",
    ),
    "equal versions with selectable fields elsewhere": (selectable(BOX, BOX), "spec.box"),
}


class Collapse(ClusterCase):
    def test_what_the_server_rejects_is_refused(self):
        for name, (manifest, field, reason) in REJECTED.items():
            with self.subTest(name):
                self.assert_status(self.dry_run(manifest), 201)
                self.assert_status(self.dry_run(collapsed_by_hand(manifest, field)), 422)
                self.assert_refused(manifest, f"--collapse={field}", reason=reason)

    def test_what_is_allowed_the_server_accepts(self):
        for name, (manifest, field) in ACCEPTED.items():
            with self.subTest(name):
                self.assert_status(self.dry_run(manifest), 201)
                collapsed = self.stripped(manifest, f"--collapse={field}")
                self.assertEqual(collapsed, collapsed_by_hand(manifest, field, KEPT))
                self.assert_status(self.dry_run(collapsed), 201)

    def test_what_the_server_silently_stops_doing_is_listed(self):
        manifest = in_spec(
            box=record(
                mode={**STRING, "default": "fast"},
                size={**INTEGER, **rule("self < 10")},
                parts=array(NAMED, MAP_LIST),
            )
        )
        self.create(manifest)
        widget = Widget(self.cluster, manifest)
        a, b, c = ({"name": name} for name in "abc")
        self.assert_status(widget.apply("v1", {"box": {"parts": [a]}}), 201)
        self.assert_status(widget.apply("v1", {"box": {"parts": [b]}}, "second"), 200)
        self.assertEqual(widget.spec("v1"), {"box": {"mode": "fast", "parts": [a, b]}})
        unchecked = {"box": {"size": 11, "unknown": 1}}
        self.assert_status(widget.apply("v1", {"box": {"size": 11}}, "third"), 422)

        path = self.write("crd.yaml", manifest)
        done = self.crdtrim("strip", "-i", "--collapse=spec.box", path)
        for lost in ("spec.box.mode", "spec.box.size", "spec.box.parts"):
            self.assertIn(lost, done.stdout + done.stderr)

        self.assert_status(self.update(read_crd(path)), 200)
        wait_until(lambda: widget.apply("v1", unchecked, "third").status == 200, "the open schema")
        self.assert_status(widget.apply("v1", {"box": {"parts": [c]}}, "second"), 200)
        box = widget.spec("v1")["box"]
        self.assertEqual((box["parts"], box["size"], box["unknown"]), ([c], 11, 1))

    def serve_collapsed(self, manifest):
        collapsed = self.stripped(manifest, "--collapse=spec.box")
        self.assertEqual(self.stripped(collapsed, "--collapse=spec.box"), collapsed)
        self.create(collapsed)
        return Widget(self.cluster, collapsed)

    def test_a_required_field_keeps_its_default(self):
        box = {**BOX, "default": {"size": 1}}
        widget = self.serve_collapsed(in_spec({"required": ["box"]}, box=box, name=STRING))
        self.assert_status(widget.apply("v1", {"name": "a"}), 201)
        self.assertEqual(widget.spec("v1"), {"name": "a", "box": {"size": 1}})

    def test_two_managers_do_not_merge_into_an_atomic_map(self):
        box = record({"x-kubernetes-map-type": "atomic"}, size=INTEGER, name=STRING)
        widget = self.serve_collapsed(in_spec(box=box))
        self.assert_status(widget.apply("v1", {"box": {"size": 1}}), 201)
        other = {"box": {"name": "a"}}
        self.assert_status(widget.apply("v1", other, "second", force=False), 409)
        self.assert_status(widget.apply("v1", other, "second"), 200)
        self.assertEqual(widget.spec("v1"), other)
