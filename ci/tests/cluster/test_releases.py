"""`diff` calls a change to a chart breaking exactly if `helm upgrade` then deletes the CRD."""

from concurrent.futures import ThreadPoolExecutor

from harness import ClusterCase
from lib.chart_routes import CRD, DELETING, HARMLESS, write_chart
from lib.cluster import CRDS, HELM3_BIN


class Releases(ClusterCase):
    prefix = "four"

    def is_deleted(self, name, old, new):
        for command, side, files in ("install", "old", old), ("upgrade", "new", new):
            chart = write_chart(self.folder / name / side, files, name)
            self.cluster.helm(command, name, chart, check=True, folder=self.helm_folder)
            reply = self.cluster.request("GET", f"{CRDS}/lamps.{name}.example.com")
            if command == "install":
                self.assert_status(reply, 200)
        return reply.status == 404 or "deletionTimestamp" in reply.json()["metadata"]

    def test_a_break_is_what_helm_deletes(self):
        routes = {**DELETING, **HARMLESS}
        names = [f"{self.prefix}{index}" for index in range(len(routes))]
        with ThreadPoolExecutor(4) as pool:
            deleted = list(pool.map(self.is_deleted, names, *zip(*routes.values(), strict=True)))
        for route, name, is_deleted in zip(routes, names, deleted, strict=True):
            for flags in (), ("--render",):
                with self.subTest(route, flags=flags):
                    self.assertEqual(is_deleted, route in DELETING)
                    sides = f"{name}/old", f"{name}/new"
                    report = self.report("diff", *flags, *sides, status=int(is_deleted))
                    breaks = [each for each in report["changes"] if each["class"] == "breaking"]
                    said = ["`helm upgrade` deletes it" in each["message"] for each in breaks]
                    self.assertEqual(said, [True] * is_deleted)

    def test_a_move_to_another_chart_is_seen_in_what_helm_prints(self):
        files = {"templates/crd.yaml": CRD.replace("NAME", "moved")}
        for side, holder, other in ("old", "a", "b"), ("new", "b", "a"):
            write_chart(self.folder / side / holder, files, holder)
            write_chart(self.folder / side / other, {}, other)
        (change,) = self.report("diff", "--render", "old", "new", status=1)["changes"]
        self.assertIn("has moved to the chart b, so `helm upgrade` deletes it", change["message"])


class ReleasesOfHelm3(Releases):
    helm_folder = HELM3_BIN
    prefix = "three"
