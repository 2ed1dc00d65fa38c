"""`validate` agrees with the API server on verdicts, the fields of errors, and what is stored.

$OBJECTS_SEED and $OBJECTS_CASES choose the cases. $OBJECTS_SHOWN limits the disagreements printed.
$OBJECTS_MINOR names an older server to ask, such as 29.
"""

import json
import os
import re
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from generated import OPEN, copy_of, crd_of, record, root_of
from harness import ClusterCase, url_of
from lib.cluster import CRDS, NEWEST, Cluster, Json, Reply, load_manifests, wait_until
from object_answers import FAULTS, compare
from random_objects import FIELDS, ObjectGenerator
from twins import COLUMN, TABLE

SEED = int(os.environ.get("OBJECTS_SEED", "1"))
CASES = int(os.environ.get("OBJECTS_CASES", "2000"))
SHOWN = int(os.environ.get("OBJECTS_SHOWN", "10"))
MINOR = int(os.environ.get("OBJECTS_MINOR", NEWEST))
MOST_MISSED = 0.001

CREATES, SAVED, UPDATES = 60, 10, 4  # for each CRD; and the updates of each saved object
AT_ONCE = 50  # CRDs
SETTLING_SECONDS = 5  # until a CRD is that old, the server delays each create by two seconds
QUERY = "?dryRun=All&fieldValidation=Strict"


class Case(NamedTuple):
    crd: Json
    sent: Json
    reply: Reply
    old: Json | None = None

    def __str__(self) -> str:
        """With only those fields of the spec that it sets."""
        root = copy_of(root_of(self.crd))
        spec = root["properties"]["spec"]
        used = json.dumps(self.sent.get("spec")) + self.reply.body.decode()
        spec["properties"] = {k: v for k, v in spec["properties"].items() if k in used}
        said = self.reply.json().get("message", "accepted")
        parts = {"schema": root, "old": self.old, "sent": self.sent, "server": said}
        return "".join(f"\n    {key}: {json.dumps(each)}" for key, each in parts.items() if each)


@dataclass
class Family:
    """A CRD, and its objects."""

    generator: ObjectGenerator
    crd: Json
    saved: list[Json] = field(default_factory=list)

    @property
    def url(self) -> str:
        scope = "namespaces/default/" if self.crd["spec"]["scope"] == "Namespaced" else ""
        return f"/apis/{self.crd['spec']['group']}/v1/{scope}widgets"

    def object(self, metadata: Json, content: Json) -> Json:
        api_version = f"{self.crd['spec']['group']}/v1"
        metadata = {**metadata, "namespace": "default"}
        return {"apiVersion": api_version, "kind": "Widget", "metadata": metadata, **content}

    def loosened(self) -> Json:
        """The CRD as it was before it was tightened: it takes and keeps anything."""
        loose: Json = copy_of(self.crd)
        for version in loose["spec"]["versions"]:
            version.update(schema={"openAPIV3Schema": OPEN}, subresources={})
        return loose


class Objects(ClusterCase):
    def setUp(self) -> None:
        super().setUp()
        if MINOR != NEWEST:
            self.cluster = self.enterContext(Cluster(minor=MINOR))
        self.outcomes = Counter[str]()
        self.examples: dict[str, list[str]] = defaultdict(list)

    def family(self, seed: int) -> Family:
        """Of fields that the server takes."""
        generator = ObjectGenerator(seed)
        while True:
            fields = {f"f{index}": generator.field() for index in range(FIELDS + 2)}
            reply = self.dry_run(crd_of(record(spec=record(**fields))))
            refused = re.findall(r"properties\[spec\]\.properties\[(f\d+)\]", reply.body.decode())
            if taken := [each for name, each in fields.items() if name not in refused]:
                crd = generator.definition(taken[:FIELDS])
                if len(taken) > 2 and self.dry_run(crd).status == 201:
                    return Family(generator, crd)

    def store_and_tighten(self, family: Family) -> None:
        for index in range(SAVED):
            content = family.generator.old_content(root_of(family.crd))
            sent = family.object({"name": f"old-{index}"}, content)
            self.assert_status(self.cluster.request("POST", family.url, sent), 201)
        family.crd["spec"]["versions"][0]["additionalPrinterColumns"] = [COLUMN]
        self.assert_status(self.update(family.crd), 200)

    def ask_server(self, family: Family) -> list[Case]:
        def is_tight() -> bool:
            table = self.cluster.request("GET", f"{family.url}/old-0", headers=TABLE)
            return COLUMN["name"].encode() in table.body

        wait_until(is_tight, "the tightened CRD")
        generator, root, cases = family.generator, root_of(family.crd), []
        for _ in range(CREATES):
            sent = family.object(generator.metadata("new", is_new=True), generator.content(root))
            reply = self.cluster.request("POST", family.url + QUERY, sent)
            cases.append(Case(family.crd, sent, reply))
        for index in range(SAVED):
            url = f"{family.url}/old-{index}"
            read = self.cluster.request("GET", url)
            old = read.json()
            if read.status == 500:
                print(f"the server cannot read an object back: {old['message']}", file=sys.stderr)
                continue
            family.saved.append(old)
            for _ in range(UPDATES):
                metadata = generator.metadata(f"old-{index}", is_new=False)
                metadata["resourceVersion"] = old["metadata"]["resourceVersion"]
                sent = family.object(metadata, generator.revised(root, old))
                reply = self.cluster.request("PUT", url + QUERY, sent)
                cases.append(Case(family.crd, sent, reply, old))
        return cases

    def ask_crdtrim(self, families: list[Family], cases: list[Case]) -> None:
        def write(name: str, manifests: list[Json]) -> str:
            return str(self.write(name, "".join(f"{json.dumps(each)}\n" for each in manifests)))

        command = [
            *("validate", "--fail-on=never", write("objects.json", [each.sent for each in cases])),
            f"--kubernetes=1.{self.cluster.minor}",
            *("--crds", write("crds.json", [each.crd for each in families])),
            *("--saved", write("saved.json", [old for each in families for old in each.saved])),
        ]
        findings = defaultdict(list)
        for finding in self.report(*command)["findings"]:
            if finding["rule"] != "objects/newer-server":
                findings[finding["line"]].append(finding)
        printed = self.crdtrim(*command, "--emit=stored").stdout
        stored = iter(load_manifests(stdin=printed.encode()))
        for line, case in enumerate(cases, 1):
            self.assertIn(case.reply.status, (200, 201, 400, 422), case)
            ours = None if findings[line] else next(stored)
            if ours and not ours["metadata"].get("annotations"):
                ours["metadata"].pop("annotations", None)  # kubectl has added them
            outcome, difference = compare(case.sent, case.reply, findings[line], ours)
            self.outcomes.update([outcome, "updates" if case.old else "creates"])
            if outcome in (*FAULTS, "unchecked"):
                said = [each["message"] for each in findings[line]]
                self.examples[outcome].append(f"{outcome}: {difference}{case}\n    crdtrim: {said}")

    def run_batch(self, seeds: range) -> None:
        with self.cluster.keep_alive():
            families = [self.family(seed) for seed in seeds]
            for family in families:
                self.assert_status(self.cluster.request("POST", CRDS, family.loosened()), 201)
            time.sleep(SETTLING_SECONDS)
            for family in families:
                self.store_and_tighten(family)
            cases = [case for family in families for case in self.ask_server(family)]
            for family in families:
                self.assert_status(self.cluster.request("DELETE", url_of(family.crd)), 200)
        self.ask_crdtrim(families, cases)

    def test_verdicts_fields_and_stored_objects_agree(self) -> None:
        count = -(-CASES // (CREATES + SAVED * UPDATES))
        seeds = range(SEED << 32, (SEED << 32) + count)
        for start in range(0, count, AT_ONCE):
            self.run_batch(seeds[start : start + AT_ONCE])
        outcomes = self.outcomes
        print(f"\nobjects, seed {SEED}: {dict(sorted(outcomes.items()))}", file=sys.stderr)
        for outcome in FAULTS:
            for text in sorted(self.examples[outcome], key=len)[:SHOWN]:
                print(text, file=sys.stderr)

        wrong = [outcomes[each] for each in ("false error", "false field", "stored otherwise")]
        self.assertEqual(wrong, [0, 0, 0])
        self.assertLessEqual(outcomes["missed"] + outcomes["missed field"], CASES * MOST_MISSED)
        # Agreement means little unless both verdicts are common, and crdtrim commits itself.
        self.assertGreater(min(outcomes["accepted"], outcomes["refused"]), CASES / 4)
        self.assertLessEqual(outcomes["unchecked"], CASES * 0.02)
