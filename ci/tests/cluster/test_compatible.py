"""What `diff` calls compatible, and what it lists under --used-by, against `validate`.

Generated CRDs get one edit at a time, and each successor is held to objects that were valid. That
needs no server, so it can be done at scale; a server then confirms a sample. A case is one valid
object under one compatible successor. $COMPATIBLE_SEED and $COMPATIBLE_CASES choose the cases, and
$COMPATIBLE_CONFIRMED is the size of the sample.
"""

import json
import os
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from generated import copy_of, root_of
from histories import HistoryCase, served
from lib.cluster import BIN, Json
from random_crds import Generator, with_bound
from random_edits import (
    ANY,
    NEW,
    WIDENING,
    add_preferred_version,
    edited,
    flatten_junctor,
    fold_into_all_of,
    move_storage,
)
from random_objects import places
from storage import regrouped, unequal_values
from test_diff import HARMFUL, in_parallel

SEED = int(os.environ.get("COMPATIBLE_SEED", "1"))
CASES = int(os.environ.get("COMPATIBLE_CASES", "5000"))
CONFIRMED = int(os.environ.get("COMPATIBLE_CONFIRMED", "40"))

FAMILIES, SUCCESSORS, OBJECTS = 10, 40, 30  # in one batch, and of each family
EDITS = [
    *ANY,
    *WIDENING,
    *[fold_into_all_of, flatten_junctor] * 2,
    move_storage,
    add_preferred_version,
]

Key = tuple[str, str]  # an object's group and name


@dataclass
class Successor:
    old: Json
    new: Json
    edit: str
    objects: dict[str, Json]  # by name, without their groups
    changes: list[Json] = field(default_factory=list)

    def __str__(self) -> str:
        said = [(each["class"], each["version"], each["message"]) for each in self.changes]
        return f"{self.edit}: {said}\n{json.dumps(self.old)}\n{json.dumps(self.new)}"

    @property
    def group(self) -> str:
        return str(self.new["spec"]["group"])

    @property
    def is_compatible(self) -> bool:
        return not any(each["class"] in HARMFUL for each in self.changes)


def some_objects(generator: Generator, crd: Json) -> dict[str, Json]:
    """From nearly empty to full, in each served version. Some have a null, which may be dropped."""
    fields, objects = root_of(crd)["properties"], {}
    for number in range(OBJECTS):
        share = (number + 1) / OBJECTS
        parts = copy_of({name: generator.value(fields[name], share) for name in ("spec", "status")})
        if generator.chance(0.3):
            owner, key = generator.random.choice(list(places(parts)))
            owner[key] = None
        version, name = generator.random.choice(served(crd)), f"o{number}"
        objects[name] = {
            "apiVersion": version,
            "kind": "Widget",
            "metadata": {"name": name},
            **parts,
        }
    return objects


def meaning_of(value):
    """A new field may bring its default, and a null that was dropped may be kept."""
    if isinstance(value, list):
        return [meaning_of(item) for item in value]
    if isinstance(value, dict):
        return {
            k: meaning_of(v) for k, v in value.items() if v is not None and not k.startswith(NEW)
        }
    return value


def successor_of(rng: random.Random, old: Json, edit) -> Json | None:
    """A third of the edits of schemas reach only one version."""
    new = edited(rng, old, edit)
    versions = old["spec"]["versions"]
    if new and len(new["spec"]["versions"]) == len(versions) and rng.random() < 1 / 3:
        chosen = rng.randrange(len(versions))
        for index in set(range(len(versions))) - {chosen}:
            new["spec"]["versions"][index]["schema"] = versions[index]["schema"]
    return new if new != old else None


class Compatible(HistoryCase):
    def write_all(self, name: str, manifests: list[Json]) -> str:
        return str(self.write(name, "".join(f"{json.dumps(each)}\n" for each in manifests)))

    def family(self, seed: int) -> list[Successor]:
        generator = Generator(seed)
        rng, old = generator.random, with_bound(generator.crd(), 3)
        for edit in rng.choices([fold_into_all_of, None], k=4):
            old = (edit and edited(rng, old, edit)) or old
        if self.errors(self.write_all("one.json", [old])):
            return []
        objects = some_objects(generator, old)
        return [
            Successor(regrouped(old, f"e{n}"), regrouped(new, f"e{n}"), edit.__name__, objects)
            for n, edit in enumerate(rng.choices(EDITS, k=SUCCESSORS))
            if (new := successor_of(rng, old, edit))
        ]

    def verdicts(self, crds: str, objects: str, keys: list[Key]) -> tuple[dict[Key, str], set[Key]]:
        """The stored form of each valid object, in YAML; and the objects that are refused."""
        command = ["validate", "--fail-on=never", "--crds", crds, objects]
        findings = self.report(*command)["findings"]
        refused = {keys[each["line"] - 1] for each in findings if each["severity"] == "error"}
        unchecked = {
            keys[each["line"] - 1] for each in findings if each["rule"] == "objects/unchecked"
        }
        printed = self.crdtrim(*command, "--emit=stored", "--quiet").stdout
        documents = filter(None, re.split(r"^---\n", printed, flags=re.MULTILINE))
        valid = [key for key in keys if key not in refused and key not in unchecked]
        return dict(zip(valid, documents, strict=True)), refused

    def altered(self, old: dict[Key, str], new: dict[Key, str]) -> set[Key]:
        unlike = [key for key in old if key in new and old[key] != new[key]]
        text = "".join(f"---\n{side[key]}" for key in unlike for side in (old, new))
        lines = subprocess.check_output([BIN / "yq", "-o=json", "-I=0"], input=text, text=True)
        forms = [meaning_of(json.loads(each)) for each in lines.splitlines()]
        return {key for n, key in enumerate(unlike) if forms[2 * n] != forms[2 * n + 1]}

    def run_batch(self, seeds: range) -> list[tuple[Successor, Json]]:
        """Gives its cases."""
        successors = {each.group: each for seed in seeds for each in self.family(seed)}
        keys = [(group, name) for group, each in successors.items() for name in each.objects]
        sent = [successors[group].objects[name] for group, name in keys]
        objects = self.write_all(
            "objects.json",
            [
                {**each, "apiVersion": f"{group}/{each['apiVersion']}"}
                for (group, _), each in zip(keys, sent, strict=True)
            ],
        )
        old = self.write_all("old.json", [each.old for each in successors.values()])
        new = self.write_all("new.json", [each.new for each in successors.values()])
        for change in self.report("diff", "--fail-on=never", old, new)["changes"]:
            successors[change["crd"].removeprefix("widgets.")].changes.append(change)
        listed = defaultdict(set)
        for change in self.report("diff", "--fail-on=never", "--used-by", objects, old, new)[
            "changes"
        ]:
            for each in change.get("objects", []):
                listed[keys[each["line"] - 1]].add(each["effect"])

        before, _ = self.verdicts(old, objects, keys)
        after, refused = self.verdicts(new, objects, keys)
        altered = self.altered(before, after)
        cases = []
        for key in before:
            successor = successors[key[0]]
            if any(each["kind"] == "refused" for each in successor.changes):
                continue
            fate = "refused" if key in refused else "altered" if key in altered else "spared"
            self.seen[fate] += 1
            self.seen["unknown"] += "unknown" in listed[key]
            faults = [
                fate != "spared" and successor.is_compatible,
                (fate == "refused") != ("refused" in listed[key]),
                fate == "altered" and not listed[key],
            ]
            if any(faults):
                written = json.dumps(successor.objects[key[1]])
                self.faults[successor.edit, fate].append(f"{listed[key]} {successor}\n{written}")
            if successor.is_compatible:
                cases.append((successor, successor.objects[key[1]]))
        return cases

    def confirm(self, cases: list[tuple[Successor, Json]]) -> None:
        """Each object is created under both CRDs, and read in every version that was served."""

        def forms(crd: Json, old: Json, sent: Json) -> Json:
            group, name = crd["spec"]["group"], sent["metadata"]["name"]
            api = f"{group}/{sent['apiVersion']}"
            url = f"/apis/{api}/widgets?fieldValidation=Strict"
            self.assert_status(self.cluster.request("POST", url, {**sent, "apiVersion": api}), 201)
            urls = {each: f"/apis/{group}/{each}/widgets/{name}" for each in served(old)}
            read = {each: self.cluster.request("GET", url).json() for each, url in urls.items()}
            return {v: [each.get("spec"), each.get("status")] for v, each in read.items()}

        def compare(case: tuple[Successor, Json]) -> list[str]:
            successor, sent = case
            sides = successor.old, regrouped(successor.new, "new")
            return unequal_values(*(meaning_of(forms(each, successor.old, sent)) for each in sides))

        pairs = {each.group: (each.old, regrouped(each.new, "new")) for each, _ in cases}
        self.install(*(crd for pair in pairs.values() for crd in pair))
        for (successor, sent), unequal in zip(cases, in_parallel(compare, cases), strict=True):
            self.assertEqual(unequal, [], f"{successor}\n{json.dumps(sent)}")
        self.uninstall()

    def test_compatible_changes_spare_every_object_and_the_others_list_them(self) -> None:
        self.faults: dict[tuple[str, str], list[str]] = defaultdict(list)
        rng, edits, count, sample = random.Random(SEED), Counter[str](), 0, []
        first = SEED << 32
        while count < CASES:
            cases = self.run_batch(range(first, first + FAMILIES))
            first, count = first + FAMILIES, count + len(cases)
            edits.update(successor.edit for successor, _ in cases)
            for _ in range(3 if len(sample) < CONFIRMED and cases else 0):
                chosen, _ = rng.choice(cases)
                own = [each for each in cases if each[0] is chosen]
                sample += rng.sample(own, min(len(own), 8))
                cases = [each for each in cases if each[0] is not chosen] or cases
        sample = list(
            {(each.group, sent["metadata"]["name"]): (each, sent) for each, sent in sample}.values()
        )
        print(
            f"\ncompatible, seed {SEED}: {count} cases, {len(sample)} for the server",
            dict(self.seen),
            file=sys.stderr,
        )
        for kind, texts in self.faults.items():
            print(f"{kind}, {len(texts)} times: {min(texts, key=len)}", file=sys.stderr)
        for start in range(0, len(sample), 200):
            self.confirm(sample[start : start + 200])
        self.assertEqual(list(self.faults), [])
        self.assertGreater(len(edits), len(set(EDITS)) // 2)
        self.assertGreater(min(self.seen["refused"], self.seen["altered"]), count / 200)
