"""A CRD and its stubbed or loosened twin treat the same objects alike, through an upgrade.

A case is the life of one object under both. Two managers apply, change and withdraw fields in two
versions. The older version is then retired, and they go on in the newer. Each answer, stored object
and set of owned fields must be equal. Last, the object is sent with every null and unknown field
that the original drops, and the twin must accept it too.

TWINS_SEED and TWINS_CASES choose the cases; with the latter, counts are printed.
"""

import collections
import json
import os
from concurrent.futures import ThreadPoolExecutor

from generated import root_of, to_json
from harness import ClusterCase, url_of
from lib.cluster import CRDS, wait_until
from random_crds import fields_of
from storage import difference, outcome_of, regrouped, unequal_values
from twins import COLUMN, NEW, TABLE, TwinGenerator, retired, with_droppings, without_droppings

SEED = int(os.environ.get("TWINS_SEED", "0"))
CASES = int(os.environ.get("TWINS_CASES", "160"))
OBJECTS = 20  # of each CRD
AT_ONCE = 4  # CRDs
WAYS = [{"stub"}, {"loosen"}, {"stub"}, {"stub", "loosen"}]
JSON_PATCH = {"Content-Type": "application/json-patch+json"}


def paths_of(manifest, index):
    return {path for path, _ in fields_of(root_of(manifest, index))}


class Twins:
    """One CRD and its twin, on a thread of their own."""

    def __init__(self, test, seed):
        self.test, self.cluster, self.seed = test, test.cluster, seed
        self.generator = TwinGenerator(seed)
        self.ways = WAYS[seed % len(WAYS)]
        self.seen = collections.Counter()
        self.differences = []
        self.pair = []

    def rewritten(self, manifest, *flags):
        """What `strip` leaves, which `verify` must call a loosening and nothing more."""
        paths = [self.test.write(f"{self.seed}/{name}.json", to_json(manifest)) for name in "ab"]
        done = self.test.crdtrim("strip", "-i", *flags, paths[1], status=None)
        if done.returncode:
            self.test.assertIn("would see the nulls", done.stdout, done.stderr + to_json(manifest))
            self.seen["fields refused"] += 1
        verdict = self.test.crdtrim("verify", "--format=json", *paths, status=None).stdout
        found = {each["rule"] for each in json.loads(verdict)["findings"]}
        self.test.assertLessEqual(found, {"verify/loosened", "verify/no-op"}, verdict)
        return json.loads(paths[1].read_text("utf-8"))

    def loosened(self, manifest):
        inner = [
            ".".join(path)
            for path, field in fields_of(root_of(manifest))
            if len(path) > 1 and field.keys() & {"properties", "items"}
        ]
        choices = [["."], ["spec", "status"], ["spec.*"], ["spec.*", "status"]]
        choices += [self.generator.some(inner) for _ in range(2) if inner]
        for fields in self.generator.random.sample(choices, len(choices)):
            result = self.rewritten(manifest, *(f"--loosen={field}" for field in fields))
            if result != manifest:
                return result
        return manifest

    def draw(self):
        """The original and its twin, each before and after the upgrade."""
        while True:
            original = self.generator.two_versions()
            if self.test.dry_run(original).status == 201:
                break
            self.seen["CRDs drawn again"] += 1
        twin = self.loosened(original) if "loosen" in self.ways else original
        later = retired(twin)
        if "stub" in self.ways:
            later = self.rewritten(later, "--stub-unserved")
        self.seen["loosened"] += OBJECTS * (twin != original)
        self.seen["stubbed"] += OBJECTS * (later != retired(twin))
        self.seen["loosened, with versions that differ"] += OBJECTS * (
            twin != original and paths_of(original, 0) != paths_of(original, 1)
        )
        self.seen["unchanged"] += OBJECTS * (later == retired(original))
        return [original, regrouped(twin, "twin")], [retired(original), regrouped(later, "twin")]

    def url(self, manifest, name=""):
        return f"/apis/{manifest['spec']['group']}/{NEW}/widgets/{name}".rstrip("/")

    def wait_for(self, manifest, text):
        def shows_text():
            reply = self.cluster.request("GET", self.url(manifest), headers=TABLE)
            return reply.status == 200 and text.encode() in reply.body

        wait_until(shows_text, f"{text} at {self.url(manifest)}")

    def differ(self, name, what, history):
        lines = [f"seed {self.seed}, {name}: {what}", *map(str, history), *map(to_json, self.pair)]
        self.differences.append("\n".join(lines))

    def play(self, name, writes, history):
        """False at a difference. A write that meets a conflict is then forced."""
        original, twin = self.pair
        for each in writes:
            for write in (each, each._replace(force=True)):
                expected = write.send(self.cluster, original)
                if expected.status >= 400 and not expected.conflicts:
                    self.seen[f"writes refused with {expected.status}"] += 1
                    break
                history.append(write)
                self.seen["conflicts" if expected.conflicts else "writes"] += 1
                if what := difference(expected, write.send(self.cluster, twin)):
                    self.differ(name, what, history)
                    return False
                if not expected.conflicts:
                    break
        return True

    def read(self, name, history):
        """The stored object, or None if there is none or it differs."""
        replies = [self.cluster.request("GET", self.url(each, name)) for each in self.pair]
        if all(reply.status == 404 for reply in replies):
            return None
        expected, found = map(outcome_of, replies)
        if what := difference(expected, found):
            self.differ(name, f"on reading, {what}", history)
            return None
        return expected.stored

    def send_droppings(self, name, history):
        if not (stored := self.read(name, history)) or not stored.get("spec"):
            return
        spec = with_droppings(root_of(self.pair[0], 1)["properties"]["spec"], stored["spec"])
        patch = json.dumps([{"op": "replace", "path": "/spec", "value": spec}]).encode()
        query = "?dryRun=All&fieldValidation=Ignore"
        expected, found = (
            self.cluster.request("PATCH", self.url(each, name) + query, patch, JSON_PATCH)
            for each in self.pair
        )
        if expected.status != 200:
            return
        self.seen["sent with nulls"] += 1
        if found.status != 200:
            self.differ(name, f"{spec} is refused: {found.json()['message']}", history)
        elif unequal := unequal_values(
            *(without_droppings(each.json()["spec"]) for each in (expected, found))
        ):
            self.differ(name, f"{spec} is stored otherwise: {unequal}", history)

    def compare(self):
        self.pair, upgraded = self.draw()
        names = [f"object-{number}" for number in range(OBJECTS)]
        lives = {name: self.generator.life(self.pair[0], name) for name in names}
        histories = {name: [] for name in names}
        for manifest in self.pair:
            self.test.assert_status(self.cluster.request("POST", CRDS, manifest), 201)
        for manifest in self.pair:
            self.wait_for(manifest, "Name")
        names = [name for name in names if self.play(name, lives[name][0], histories[name])]
        self.pair = upgraded
        for manifest in self.pair:
            self.test.assert_status(self.test.update(manifest), 200)
        for manifest in self.pair:
            self.wait_for(manifest, COLUMN["name"])
        for name in names:
            history = histories[name]
            before = len(history)
            self.read(name, history)
            if self.play(name, lives[name][1], history):
                self.send_droppings(name, history)
            self.seen["written before and after the upgrade"] += 0 < before < len(history)
        self.seen["cases"] += OBJECTS

    def run(self):
        with self.cluster.keep_alive():
            try:
                self.compare()
            except AssertionError as error:
                self.differences.append(f"seed {self.seed}: {error}")
            finally:
                for manifest in self.pair:
                    self.cluster.request("DELETE", url_of(manifest))
        return self


class GeneratedTwins(ClusterCase):
    def test_objects_fare_alike_under_both(self):
        seeds = range(SEED, SEED + -(-CASES // OBJECTS))
        seen, differences = collections.Counter(), []
        with ThreadPoolExecutor(AT_ONCE) as pool:
            for twins in pool.map(lambda seed: Twins(self, seed).run(), seeds):
                seen.update(twins.seen)
                differences += twins.differences
                if "TWINS_CASES" in os.environ:
                    for each in twins.differences:
                        print(each.partition("\n")[0][:300], flush=True)
        if "TWINS_CASES" in os.environ:
            print(dict(seen))
        if differences:
            self.fail(f"{len(differences)} differences; the shortest:\n{min(differences, key=len)}")
        for what in ("stubbed", "loosened", "conflicts", "sent with nulls"):
            self.assertGreater(seen[what], CASES // 4, what)
        self.assertGreater(seen["written before and after the upgrade"], CASES // 2)
