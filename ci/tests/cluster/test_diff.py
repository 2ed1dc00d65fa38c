"""`diff` classes each change by what a real server makes of it.

DIFF_SEED and DIFF_CASES choose the generated CRDs; with the latter, counts are printed.
"""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from diff_cases import BREAKING, COMPATIBLE, RISKY, UpdateRefused
from generated import INTEGER, crd_of, record, root_of, to_json, to_yaml
from harness import ClusterCase, url_of
from histories import WRITES, HistoryCase, served
from lib.cluster import wait_until
from probes import Client, fulfils
from random_crds import Generator, with_bound
from random_edits import ANY, WIDENING, edited, without_new_fields
from storage import Write, in_group, regrouped
from test_saved import with_all_that_the_server_rewrites, with_webhook

SEED = int(os.environ.get("DIFF_SEED", "0"))
CASES = int(os.environ.get("DIFF_CASES", "4"))
EDITS = 60  # of any sort, tried on each CRD
OBJECTS = 12  # created under each CRD
HARMFUL = ("breaking", "risky")
MANUAL = Path(__file__).parents[3] / "docs/diff.md"
# These kinds are about the tools that install a CRD, or about servers that are yet to come.
BEYOND_THE_SERVER = ("metadata", "installation", "template", "patch", "unknown")

TABLE = [
    *(("breaking", kind, case) for kind, cases in BREAKING.items() for case in cases),
    *(("risky", kind, case) for kind, cases in RISKY.items() for case in cases),
    *(("compatible", None, case) for case in COMPATIBLE),
]


def in_parallel(function, items):
    """The server holds back each creation for two seconds while its CRD is new."""
    with ThreadPoolExecutor(32) as pool:
        return list(pool.map(function, items))


class DiffCase(ClusterCase):
    def changes(self, old, new):
        """Of two paths. The exit status must agree with them."""
        done = self.crdtrim("diff", "--format=json", old, new, status=None)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        changes = json.loads(done.stdout)["changes"]
        is_broken = any(each["class"] == "breaking" for each in changes)
        self.assertEqual(done.returncode, is_broken, done.stdout)
        return changes

    def harms(self, old, new):
        """The breaking and risky changes between two lists of CRDs."""
        texts = ("---\n".join(map(to_json, side)) for side in (old, new))
        paths = map(self.write, ("old.yaml", "new.yaml"), texts)
        return [each for each in self.changes(*paths) if each["class"] in HARMFUL]

    def accepted(self, generator):
        """The generator's next CRD whose rules are within the server's budget."""
        while (reply := self.dry_run(crd := with_bound(generator.crd(), 3))).status != 201:
            self.assert_status(reply, 422, "exceeds budget")
        return crd


class DiffTable(DiffCase, HistoryCase):
    def probe(self, case):
        return case.probe(Client(self.cluster, case.old))

    def await_updates(self):
        """The server takes up changed CRDs in order, so a last one shows that it has all."""
        old = crd_of(record(spec=record(a=INTEGER)))
        new = in_group(
            crd_of(record(spec=record(a=INTEGER | {"default": 1}))), old["spec"]["group"]
        )
        self.install(old)
        self.assert_status(self.update(new), 200)
        write = Write("first", "v1", {"metadata": {"name": "one"}, "spec": {}})
        wait_until(lambda: write.send(self.cluster, new, dry_run=True).stored["spec"], "a default")

    def upgrade(self, case):
        return self.update(case.new) if case.new else self.delete(case.old)

    def test_the_server_does_what_each_case_says(self):
        cases = [case for _, _, case in TABLE]
        in_parallel(self.install, [case.earlier or case.old for case in cases])
        retired = [case for case in cases if case.earlier]
        in_parallel(self.probe, retired)
        for case in retired:
            self.assert_status(self.update(case.old), 200)
        self.await_updates()
        seen_before = in_parallel(self.probe, cases)
        replies = in_parallel(self.upgrade, cases)
        self.await_updates()
        seen_after = in_parallel(self.probe, cases)

        for row, before, reply, after in zip(TABLE, seen_before, replies, seen_after, strict=True):
            verdict, kind, case = row
            with self.subTest(case.name, kind=kind):
                self.assertTrue(fulfils(before, case.before), before)
                if verdict in HARMFUL:
                    self.assertNotEqual(case.before, case.after)
                if isinstance(case.after, UpdateRefused):
                    self.assert_status(reply, 422, case.after.message)
                    continue
                if reply:
                    self.assert_status(reply, 200)
                if not fulfils(after, case.after):
                    # Names reach discovery through controllers of their own, a moment later.
                    what = f"{case.after}, not {after}"
                    wait_until(lambda c=case: fulfils(self.probe(c), c.after), what, seconds=10)

    def test_diff_gives_each_case_its_class_and_kind(self):
        bystander = crd_of(record(spec=INTEGER))
        for verdict, kind, case in TABLE:
            with self.subTest(case.name, kind=kind):
                harms = self.harms([bystander, case.old], filter(None, [bystander, case.new]))
                found = {(each["class"], each["kind"]) for each in harms}
                worst = next((each for each in HARMFUL if each in dict(found)), "compatible")
                self.assertEqual(worst, verdict, harms)
                if kind:
                    self.assertIn((verdict, kind), found)

    def test_each_documented_harm_has_a_case(self):
        rows = re.findall(
            r"^\| (?:`\S+`, )?`(\S+)` \|(.*?)\|(.*?)\|", MANUAL.read_text("utf-8"), re.M
        )
        documented = {
            (verdict, kind)
            for kind, *cells in rows
            for verdict, cell in zip(HARMFUL, cells, strict=True)
            if cell.strip() and kind not in BEYOND_THE_SERVER
        }
        documented.remove(("breaking", "format"))  # only from 1.36
        self.assertEqual({(verdict, kind) for verdict, kind, _ in TABLE if kind}, documented)

    def test_helm_deletes_a_crd_that_moves_from_templates_to_crds(self):
        crd = crd_of(record(spec=INTEGER))
        for side, folder in ("old", "templates"), ("new", "crds"):
            self.write(f"{side}/Chart.yaml", "apiVersion: v2\nname: moved\nversion: 1.0.0\n")
            self.write(f"{side}/{folder}/crd.yaml", crd)
        self.cluster.helm("install", "moved", self.folder / "old", check=True)
        self.assert_status(self.cluster.request("GET", url_of(crd)), 200)
        self.cluster.helm("upgrade", "moved", self.folder / "new", check=True)
        wait_until(lambda: self.cluster.request("GET", url_of(crd)).status == 404, "its deletion")
        found = [(each["class"], each["kind"]) for each in self.changes("old", "new")]
        self.assertEqual(found, [("breaking", "installation")])


class DiffGenerated(DiffCase, HistoryCase):
    """Each CRD gets two successors: one is widened, and the other has whatever `diff` lets pass."""

    def widened(self, old, edit_of, edits):
        """The few edits that make the server refuse the CRD must be breaking, and are left out."""
        new = old
        for edit in edits:
            if not (candidate := edit_of(new, edit)):
                continue
            reply, harms = self.update(candidate, "?dryRun=All"), self.harms([old], [candidate])
            context = f"{edit.__name__}\n{to_json(old)}{to_json(candidate)}"
            if reply.status == 200:
                self.assertEqual(harms, [], context)
                self.seen[edit.__name__] += 1
                new = candidate
            else:
                self.assert_status(reply, 422)
                self.assertIn("breaking", [each["class"] for each in harms], (reply, context))
        return regrouped(new, "widened")

    def passed_by_diff(self, old, edit_of, edits):
        new = old
        for edit in edits:
            if candidate := edit_of(new, edit):
                is_harmful = bool(self.harms([old], [candidate]))
                self.seen["harmful" if is_harmful else "harmless"] += 1
                new = new if is_harmful else candidate
        reply = self.update(new, "?dryRun=All")
        self.assertEqual(reply.status, 200, f"{reply}\n{to_json(old)}{to_json(new)}")
        return regrouped(new, "passed")

    def creations(self, generator, crd):
        """Valid objects, from nearly empty to full, each with its outcome."""
        fields = root_of(crd)["properties"]
        history = []
        for number in range(1, OBJECTS + 1):
            parts = {
                name: generator.value(fields[name], number / OBJECTS) for name in ("spec", "status")
            }
            content = {"metadata": {"name": f"fresh-{number}"}, **parts}
            write = Write("first", generator.random.choice(served(crd)), content)
            if (outcome := write.send(self.cluster, crd)).status == 201:
                history.append((write, outcome))
        self.seen["objects"] += len(history)
        return history

    def compare(self, seed, record_history):
        generator = Generator(seed)
        rng = generator.random

        def edit_of(crd, edit):
            return edited(rng, crd, edit)

        old = self.accepted(generator)
        self.install(old)
        successors = [
            self.widened(old, edit_of, rng.sample(WIDENING, len(WIDENING))),
            self.passed_by_diff(old, edit_of, rng.choices(ANY, k=EDITS)),
        ]
        self.install(*successors)
        history = record_history(generator, old)
        for new in successors:
            self.compare_history(history, old, new, without_new_fields)

    def compare_all(self, first_seed, record_history):
        for seed in range(first_seed, first_seed + CASES):
            with self.subTest(seed=seed):
                self.compare(seed, record_history)
            self.uninstall()
        if "DIFF_CASES" in os.environ:
            print(dict(self.seen))
        for what in ("harmful", "harmless"):
            self.assertGreater(self.seen[what], CASES * EDITS // 6, what)

    def test_valid_objects_stay_valid_and_equal(self):
        self.compare_all(SEED, self.creations)
        self.assertGreater(self.seen["objects"], CASES * OBJECTS // 2)
        self.assertEqual([edit.__name__ for edit in WIDENING if not self.seen[edit.__name__]], [])

    def test_managers_fare_as_before(self):
        self.compare_all(SEED + CASES, self.history)
        self.assertGreater(self.seen["writes"], CASES * WRITES // 2)


class DiffSaved(DiffCase):
    def assert_unchanged(self, flags, *more):
        """By `kubectl apply` with those flags, and then `kubectl get`."""
        manifests = [with_all_that_the_server_rewrites(), with_webhook(), *more]
        path = self.write("manifests.yaml", "---\n".join(map(to_yaml, manifests)))
        self.cluster.kubectl("apply", *flags, "-f", path, check=True)
        for manifest in manifests:
            self.addCleanup(self.cluster.request, "DELETE", url_of(manifest))
        for output in "yaml", "json":
            query = ["get", "-f", path, f"--output={output}", "--show-managed-fields"]
            saved = self.write(f"saved.{output}", self.cluster.kubectl(*query, check=True).stdout)
            with self.subTest(output):
                self.assertEqual(self.changes(saved, path), [])
                self.assertEqual(self.changes(path, saved), [])

    def test_what_the_server_and_kubectl_add_is_no_change(self):
        seeds = range(SEED, SEED + CASES)
        self.assert_unchanged([], *(self.accepted(Generator(seed)) for seed in seeds))

    def test_nor_is_what_server_side_apply_adds(self):
        self.assert_unchanged(["--server-side"])
