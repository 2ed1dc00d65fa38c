"""A loosened CRD stores and merges each valid object as the original does.

LOOSEN_SEED and LOOSEN_CASES choose the generated CRDs; with the latter, counts are printed.
"""

import json
import os
import subprocess

from generated import INTEGER, OPEN, copy_of, crd_of, record, root_of, to_json, to_yaml, version
from generated import crd as crd_with
from harness import Widget
from histories import WRITES, HistoryCase, some_content
from lib.cluster import BIN, wait_until
from random_crds import PRESERVE, Generator, fields_of, values_schema, with_bound
from storage import Write, regrouped

SEED = int(os.environ.get("LOOSEN_SEED", "3"))
CASES = int(os.environ.get("LOOSEN_CASES", "8"))
# Each is about a third more than the last.
BOUNDS = [round(12 * 1.35**step) for step in range(32)]
UNTYPED = {PRESERVE: True}


def map_of(values):
    return {"type": "object", "additionalProperties": values}


BOXES = [record(a=INTEGER, b=INTEGER), map_of(INTEGER), OPEN, UNTYPED]


def equal_versions(crd):
    schemas = [each["schema"] for each in crd["spec"]["versions"]]
    return {(i, j) for i, a in enumerate(schemas) for j, b in enumerate(schemas) if a == b}


def mistakes(schema, value):
    """Copies of a value, each with a wrong type in one field or with a typo beside one."""
    if value is not None and "type" in schema:
        yield "a" if schema["type"] != "string" else 1
    if isinstance(value, list) and value and "items" in schema:
        yield from ([wrong, *value[1:]] for wrong in mistakes(schema["items"], value[0]))
    if isinstance(value, dict) and value:
        if "properties" in schema and value.keys() & schema["properties"].keys():
            yield {**value, "typo": 1}
        for name, inner in value.items():
            if field := schema.get("properties", {}).get(name) or values_schema(schema):
                yield from ({**value, name: wrong} for wrong in mistakes(field, inner))


class GeneratedCrds(HistoryCase):
    def setUp(self):
        super().setUp()
        self.refusals = []

    def costliest(self, draft):
        """With the largest bounds that the server accepts, which puts a rule near its budget."""
        low, high = -1, len(BOUNDS)
        while high - low > 1:
            middle = (low + high) // 2
            reply = self.dry_run(with_bound(draft, BOUNDS[middle]))
            if reply.status != 201:
                self.assert_status(reply, 422, "exceeds budget")
            low, high = (middle, high) if reply.status == 201 else (low, middle)
        self.seen["near the budget"] += 0 <= low < len(BOUNDS) - 1
        return with_bound(draft, BOUNDS[low]) if low >= 0 else None

    def loosened(self, crd, command, *flags):
        """None if the program refuses, or loosens nothing."""
        original, path = self.write("original.yaml", crd), self.write("loosened.yaml", crd)
        done = self.crdtrim(command, "-i", *flags, path, status=None)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        if done.returncode:
            self.assertEqual(path.read_text("utf-8"), to_yaml(crd))
            if "would see the nulls" in done.stdout:
                self.seen["seen from above"] += 1
            else:
                self.refusals.append(
                    f"{command} {' '.join(map(str, flags))}: {done.stdout}{done.stderr}"
                )
            return None
        verdict = self.crdtrim("verify", "--format=json", original, path, status=None)
        found = {each["rule"] for each in json.loads(verdict.stdout)["findings"]}
        self.assertLessEqual(found, {"verify/loosened", "verify/no-op"}, verdict.stdout)
        if "verify/loosened" not in found:
            return None
        self.assertEqual(verdict.returncode, 1)
        # kubectl takes ten times as long, and these files hold nothing that it reads otherwise.
        result = json.loads(subprocess.check_output([BIN / "yq", "--output-format=json", path]))
        self.assertLessEqual(equal_versions(crd), equal_versions(result))
        return result

    def by_name(self, generator, crd):
        paths = [path for path, _ in fields_of(root_of(crd)) if path[0] in ("spec", "status")]
        shallow = [path for path in paths if len(path) <= generator.random.choice([1, 2, 2, 9])]
        flags = [part for path in generator.some(shallow) for part in ("--loosen", ".".join(path))]
        return self.loosened(crd, "strip", *flags)

    def shaken(self, crd, used):
        manifest = {"apiVersion": f"{crd['spec']['group']}/v1", "kind": "Widget", **used}
        return self.loosened(
            crd, "strip", "--loosen-unused", "--used-by", self.write("used.yaml", manifest)
        )

    def cost_after(self, crd, *flags):
        report = self.report("strip", "-i", *flags, self.write("priced.yaml", crd))
        return report["crds"][0]["cost_after"]

    def fitted(self, generator, crd):
        """To a goal between what the CRD costs without documentation, and loosened throughout."""
        most = self.cost_after(crd, "--docs")
        least = self.cost_after(crd, "--docs", "--loosen", "spec", "--loosen", "status")
        goals = [("--max-size", "apply_bytes"), ("--max-memory", "heap_bytes")]
        flag, figure = generator.random.choice(goals)
        share = generator.random.uniform(0.1, 0.9)
        goal = round(least[figure] + share * (most[figure] - least[figure]))
        return self.loosened(crd, "fit", flag, str(goal), "--headroom=0", "--allow", "loosen")

    def compare_mistakes(self, generator, crd, shaken, used):
        wrong = list(mistakes(root_of(crd)["properties"]["spec"], used["spec"]))
        for spec in generator.random.sample(wrong, min(len(wrong), 8)):
            write = Write("first", "v1", {**used, "metadata": {"name": "wrong"}, "spec": spec})
            if write.send(self.cluster, crd, dry_run=True).status >= 400:
                self.seen["mistakes"] += 1
                outcome = write.send(self.cluster, shaken, dry_run=True)
                context = "\n".join([str(used), str(spec), to_json(crd), to_json(shaken)])
                self.assertGreaterEqual(outcome.status, 400, context)

    def compare(self, seed):
        generator = Generator(seed)
        crd = self.costliest(generator.crd())
        if not crd:
            self.seen["too costly with any bound"] += 1
            return
        used = some_content(generator, crd)
        ways = {
            "named": self.by_name(generator, crd),
            "shaken": self.shaken(crd, used),
            "fitted": self.fitted(generator, crd),
        }
        others = {way: regrouped(each, way) for way, each in ways.items() if each}
        self.seen.update(others.keys())
        self.install(crd, *others.values())
        if "shaken" in others:
            self.compare_mistakes(generator, crd, others["shaken"], used)
        history = self.history(generator, crd)
        for other in others.values():
            self.compare_history(history, crd, other)

    def test_managers_fare_as_under_the_original(self):
        for seed in range(SEED, SEED + CASES):
            with self.subTest(seed=seed):
                self.compare(seed)
            self.uninstall()
        if "LOOSEN_CASES" in os.environ:
            print(dict(self.seen), *self.refusals, sep="\n")
        self.assertLessEqual(len(self.refusals), CASES // 10, self.refusals)
        self.assertGreater(self.seen["writes"], CASES * WRITES // 2)
        for what in ("conflicts", "mistakes", "near the budget", "named", "shaken", "fitted"):
            self.assertGreater(self.seen[what], CASES // 10, what)


class InvalidObjects(HistoryCase):
    def test_an_error_above_a_loosened_field_is_no_longer_forgiven(self):
        """The server forgives errors in unchanged values, but cannot compare undeclared ones."""
        first = crd_of(record(spec=record(size=INTEGER, box=record(a=INTEGER))))
        self.install(first)
        widget = Widget(self.cluster, first)
        self.assert_status(widget.apply("v1", {"box": {"a": 1}}), 201)
        strict = copy_of(first)
        root_of(strict)["properties"]["spec"]["required"] = ["size"]
        self.assert_status(self.update(strict), 200)
        other = Write("first", "v1", {"metadata": {"name": "other"}, "spec": {}})
        wait_until(
            lambda: other.send(self.cluster, first, dry_run=True).status == 422, "`required`"
        )
        self.assert_status(widget.label("v1"), 200)
        self.assert_status(self.update(self.stripped(strict, "--loosen=spec.box")), 200)
        wait_until(lambda: widget.label("v1").status == 422, "the refusal")


class SharedObjects(HistoryCase):
    """An applier owns an undeclared object itself, and not only its fields. So these must stay."""

    def assert_left(self, boxes, writes, expected):
        """A manager called `controller` sends a merge patch, and the others apply by force."""
        originals = [crd_of(record(spec=record(size=INTEGER, box=box))) for box in boxes]
        crds = [regrouped(self.stripped(each, "--loosen", "spec"), "loose") for each in originals]
        self.install(*originals, *crds)
        for crd in originals + crds:
            widget = Widget(self.cluster, crd)
            for manager, spec in writes:
                if manager == "controller":
                    reply = widget.patch("v1", {"spec": spec})
                else:
                    reply = widget.apply("v1", spec, manager)
                self.assertLess(reply.status, 300, reply.body)
            self.assertEqual(widget.spec("v1"), expected, root_of(crd))

    def test_withdrawing_from_one_leaves_what_a_controller_added(self):
        writes = [
            ("first", {"size": 1, "box": {"a": 1}}),
            ("controller", {"box": {"b": 1}}),
            ("first", {"size": 1}),
        ]
        self.assert_left(BOXES, writes, {"size": 1, "box": {"b": 1}})

    def test_one_whose_fields_another_manager_took_and_withdrew_is_gone(self):
        writes = [
            ("first", {"size": 1, "box": {"a": 1}}),
            ("second", {"box": {"a": 2}}),
            ("second", {"size": 1}),
        ]
        self.assert_left(BOXES, writes, {"size": 1})

    def test_a_value_of_a_map_that_was_emptied_is_gone(self):
        writes = [
            ("first", {"box": {"k": {"a": 1}, "l": 1}}),
            ("first", {"box": {"k": {}, "l": 1}}),
        ]
        self.assert_left([map_of(UNTYPED)], writes, {"box": {"l": 1}})


class VersionsThatDiffer(HistoryCase):
    """Without a webhook, each version prunes what is valid in the other."""

    def outcomes(self, *, storage, narrow, wide, item):
        """Under the original and the loosened CRD: a second apply's status, and what is read."""
        schemas = {"v1": narrow, "v1beta1": wide}
        original = crd_with(
            *(
                version(
                    name,
                    record(spec=record(rows={"type": "array", "items": items})),
                    storage=name == storage,
                )
                for name, items in schemas.items()
            )
        )
        loose = regrouped(self.stripped(original, "--loosen=spec"), "loose")
        self.assertIn(PRESERVE, root_of(loose)["properties"]["spec"])
        self.install(original, loose)
        for each in (original, loose):
            widget = Widget(self.cluster, each)
            self.assert_status(widget.apply("v1beta1", {"rows": [item]}), 201)
            read = widget.spec("v1")
            yield widget.apply("v1", read, "second", force=False).status, read

    def test_the_storage_version_and_a_served_one_prune_as_before(self):
        narrow = record(k=INTEGER, size=INTEGER)
        cases = [
            (record(k=INTEGER, size=INTEGER, old=INTEGER), {"k": 1, "old": 1}),
            (record(k=INTEGER, size={**INTEGER, "nullable": True}), {"k": 1, "size": None}),
            ({**narrow, PRESERVE: True}, {"k": 1, "old": 1}),
        ]
        for storage in ("v1", "v1beta1"):
            for wide, item in cases:
                with self.subTest(storage=storage, wide=wide):
                    found = self.outcomes(storage=storage, narrow=narrow, wide=wide, item=item)
                    self.assertEqual(list(found), [(200, {"rows": [{"k": 1}]})] * 2)
