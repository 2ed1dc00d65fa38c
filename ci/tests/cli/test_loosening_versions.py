"""Loosening a version that prunes what is valid in another."""

import itertools
import json

from test_loosening import OPEN, PRESERVE, Loosening, crd, record, roots_of

INTEGER = {"type": "integer"}
WEBHOOK = {
    "strategy": "Webhook",
    "webhook": {"conversionReviewVersions": ["v1"], "clientConfig": {"url": "https://a.example"}},
}


def list_of(items, **more):
    return {"type": "array", "items": items, **more}


def map_of(values):
    return {"type": "object", "additionalProperties": values}


def holding(item):
    return record(spec=record(size=INTEGER, rows=list_of(item)))


NARROW, WIDE = record(k=INTEGER), record(k=INTEGER, old=INTEGER)
LOOSE = record(spec=OPEN)
CLOSED = record(spec={**OPEN, "properties": {"rows": list_of(NARROW)}})
SHAPES = [
    INTEGER,
    {**INTEGER, "nullable": True},
    {"x-kubernetes-int-or-string": True},
    {PRESERVE: True},
    {"type": "object"},
    OPEN,
    NARROW,
    WIDE,
    record(k=NARROW),
    {**NARROW, PRESERVE: True},
    {**NARROW, "x-kubernetes-embedded-resource": True},
    {**NARROW, "additionalProperties": True},
    map_of(True),
    map_of(INTEGER),
    map_of(NARROW),
    map_of(WIDE),
    list_of(NARROW),
    list_of(WIDE),
    list_of(NARROW, **{PRESERVE: True}),
]


class Versions(Loosening):
    def loosened(self, manifest):
        return roots_of(self.run_on(manifest, "strip", "--loosen=spec")[0])

    def judged(self, command, old, new, status):
        for name, content in (("old.json", old), ("new.json", new)):
            self.write(name, json.dumps(content).encode())
        out, _ = self.crdtrim(command, "--format=json", "old.json", "new.json", status=status)
        return json.loads(out)["findings"]

    def test_only_the_object_that_prunes_stays_closed(self):
        self.assertEqual(self.loosened(crd(holding(NARROW), holding(WIDE))), [CLOSED, LOOSE])
        self.assertEqual(self.loosened(crd(holding(WIDE), holding(NARROW))), [LOOSE, CLOSED])

    def test_an_unserved_version_prunes_nothing_but_may_have_stored_objects(self):
        self.assertEqual(
            self.loosened(crd(holding(WIDE), holding(NARROW), served=[0])), [LOOSE] * 2
        )
        self.assertEqual(self.loosened(crd(holding(NARROW), holding(WIDE), served=[0]))[0], CLOSED)

    def test_a_webhook_converts_instead(self):
        manifest = crd(holding(NARROW), holding(WIDE))
        manifest["spec"]["conversion"] = WEBHOOK
        self.assertEqual(self.loosened(manifest), [LOOSE] * 2)

    def test_a_webhook_that_a_template_may_leave_out_does_not_count(self):
        manifest = crd(holding(NARROW), holding(WIDE))
        spec = manifest.pop("spec")
        head = "{{- if .Values.crds }}\n"
        head += "".join(f"{key}: {json.dumps(value)}\n" for key, value in manifest.items())
        head += "spec:\n" + "".join(f"  {k}: {json.dumps(v)}\n" for k, v in spec.items())
        hook = f"  conversion: {json.dumps(WEBHOOK)}\n"
        for tail, stays in (
            (hook, False),
            ("{{- if .Values.hook }}\n" + hook + "{{- end }}\n", True),
        ):
            text = head + tail + "{{- end }}\n"
            out, _ = self.crdtrim("strip", "--loosen=spec", "-", given=text.encode())
            self.assertEqual(b'"rows"' in out, stays, out)

    def test_verify_and_diff_see_more_than_a_loosening(self):
        old, new = crd(holding(NARROW), holding(WIDE)), crd(LOOSE, LOOSE)
        effect = "a valid object of v2 keeps what used to be dropped from it"
        opened = crd(holding({**NARROW, PRESERVE: True}), holding(WIDE))
        for each in (new, opened):
            found = self.judged("verify", old, each, 1)
            self.assertIn("verify/changed", {finding["rule"] for finding in found})
            self.assertIn(effect, json.dumps(found))
            self.assertIn(effect, json.dumps(self.judged("diff", old, each, 0)))
        old["spec"]["conversion"] = new["spec"]["conversion"] = WEBHOOK
        found = self.judged("verify", old, new, 1)
        self.assertEqual({finding["rule"] for finding in found}, {"verify/loosened"})

    def test_the_proof_objects_to_an_open_schema_just_where_something_stays(self):
        pairs = list(itertools.product(SHAPES, repeat=2))

        def listed(*roots_for):
            items = [
                crd(*(root(pair) for root in roots_for), plural=f"l{index}s")
                for index, pair in enumerate(pairs)
            ]
            return {"apiVersion": "v1", "kind": "List", "items": items}

        def second(pair):
            return holding(record(field=pair[1]))

        old = listed(lambda pair: holding(record(field=pair[0])), second)
        new, _ = self.run_on(old, "strip", "--loosen=spec")
        self.assertEqual(
            {f["rule"] for f in self.judged("verify", old, new, 1)}, {"verify/loosened"}
        )
        found = self.judged("verify", old, listed(lambda _: LOOSE, second), 1)
        objected = {f["crd"] for f in found if f["rule"] == "verify/changed"}
        for pair, item in zip(pairs, new["items"], strict=True):
            with self.subTest(pair=pair):
                self.assertEqual(item["metadata"]["name"] in objected, roots_of(item)[0] != LOOSE)
                if pair[0] == pair[1] and "x-kubernetes-embedded-resource" not in pair[0]:
                    self.assertEqual(roots_of(item), [LOOSE] * 2)
