"""schema/invalid judges patterns and defaults as the API server does.

$DEFAULT_CASES sets how many of each are tried, and $DEFAULT_SEED which.
"""

import json
import os
import random
import sys

from defaults import schema_with_default
from generated import STRING, array, crd_of, record, root_of
from harness import ClusterCase
from lib.cluster import Json
from patterns import doubtful_pattern
from random_objects import ObjectGenerator

CASES = int(os.environ.get("DEFAULT_CASES", "300"))
SEED = int(os.environ.get("DEFAULT_SEED", "1"))
MOST_MISSED = 0.005


def schema_with_pattern(rng: random.Random) -> Json:
    pattern = {"pattern": doubtful_pattern(rng)}
    places = [
        {**STRING, **pattern},
        {"type": "integer", **pattern},
        {**STRING, "anyOf": [{}, {"not": pattern}]},
        {"type": "object", "additionalProperties": {**STRING, **pattern}},
        array(STRING, {"allOf": [{"items": pattern}]}),
    ]
    return record(spec=rng.choice(places))


class PatternsAndDefaults(ClusterCase):
    def setUp(self) -> None:
        super().setUp()
        self.enterContext(self.cluster.keep_alive())

    def objection(self, manifest: Json) -> str:
        reply = self.dry_run(manifest)
        self.assertIn(reply.status, (201, 422), reply.body[:1000])
        return "" if reply.status == 201 else str(reply.json()["message"])

    def findings(self, crds: list[Json]) -> dict[str, str]:
        """The rule's messages, by the name of the CRD."""
        path = self.write("crds.json", "\n".join(map(json.dumps, crds)))
        report = self.report("check", "--fail-on=never", path)
        self.assertEqual(len(report["crds"]), len(crds))
        found = [each for each in report["findings"] if each["rule"] == "schema/invalid"]
        return {each["crd"]: each["message"] for each in found}

    def assert_agrees(self, what: str, roots: list[Json]) -> None:
        crds = [crd_of(root) for root in roots]
        findings = self.findings(crds)
        refused = 0
        false_errors, misses = [], []
        for manifest in crds:
            objection = self.objection(manifest)
            finding = findings.get(manifest["metadata"]["name"])
            refused += bool(objection)
            if finding and not objection:
                false_errors.append(f"{json.dumps(root_of(manifest))}\n    {finding}")
            elif objection and not finding:
                misses.append(f"{json.dumps(root_of(manifest))}\n    {objection:.400}")
        print(
            f"{what}, seed {SEED}: {len(crds)} cases, {refused} refused, "
            f"{len(false_errors)} false errors, {len(misses)} missed",
            file=sys.stderr,
        )
        self.assertFalse(len(false_errors), "\n" + "\n".join(false_errors[:30]))
        self.assertLessEqual(len(misses), len(crds) * MOST_MISSED, "\n" + "\n".join(misses[:30]))
        # Agreement means little unless both verdicts are common.
        self.assertTrue(len(crds) / 5 < refused < len(crds) * 4 / 5, refused)

    def test_agrees_on_patterns(self) -> None:
        rng = random.Random(SEED)
        self.assert_agrees("patterns", [schema_with_pattern(rng) for _ in range(CASES)])

    def test_agrees_on_defaults(self) -> None:
        rng = random.Random(SEED)
        self.assert_agrees("defaults", [schema_with_default(rng) for _ in range(CASES)])

    def test_agrees_on_defaults_under_rules(self) -> None:
        generator = ObjectGenerator(SEED)
        roots = [record(spec=generator.field_with_default()) for _ in range(CASES)]
        # A rule that does not compile, or costs too much, has a finding of its own.
        sound = [
            root
            for root in roots
            if "x-kubernetes-validations[" not in self.objection(crd_of(root))
        ]
        self.assert_agrees("defaults under rules", sound)
