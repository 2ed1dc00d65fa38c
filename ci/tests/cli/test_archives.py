"""Packed charts, Crossplane packages and plain tars: reading, rewriting and refusing them."""

import gzip
import io
import tarfile
import time

from packing import METADATA, chart_yaml, oci_layout, packed_chart, saved_image, tar, tgz, unpack
from program import WIDGET, InFolder

GADGET = WIDGET.replace(b"widget", b"gadget").replace(b"Widget", b"Gadget")


class Archives(InFolder):
    def places(self, *args, **options):
        return [crd["file"] for crd in self.report("size", *args, **options)["crds"]]


class Reading(Archives):
    def test_a_packed_chart_with_one_inside(self):
        inner = packed_chart("sub", {"templates/g.yaml": GADGET})
        self.write("c.tgz", packed_chart("c", {"crds/w.yaml": WIDGET, "charts/s.tgz": inner}))
        self.assertEqual(
            self.places("c.tgz"),
            ["c.tgz/c/charts/s.tgz/sub/templates/g.yaml", "c.tgz/c/crds/w.yaml"],
        )

    def test_a_file_that_helm_has_packed_twice(self):
        twice = [("c/charts/s/Chart.yaml", chart_yaml("s")), ("c/charts/s/crds/w.yaml", WIDGET)] * 2
        self.write("c.tgz", tgz([("c/Chart.yaml", chart_yaml("c")), *twice]))
        self.assertEqual(self.places("c.tgz"), ["c.tgz/c/charts/s/crds/w.yaml"])
        self.crdtrim("strip", "-i", "c.tgz")
        self.assertEqual(self.places("c.tgz"), ["c.tgz/c/charts/s/crds/w.yaml"])
        after = unpack((self.folder / "c.tgz").read_bytes())
        self.assertEqual(after["c/charts/s/crds/w.yaml"], self.stripped(WIDGET))

    def test_a_walk_opens_only_subcharts(self):
        packed = packed_chart("sub", {"crds/w.yaml": WIDGET})
        self.write("app/Chart.yaml", chart_yaml("app"))
        untouched = ["published.tgz", "charts/published.tgz", "app/old.tgz", "app/charts/_a.tgz"]
        for name in [*untouched, "app/charts/sub.tgz"]:
            self.write(name, packed)
        self.assertEqual(self.places("."), ["app/charts/sub.tgz/sub/crds/w.yaml"])
        self.crdtrim("strip", "-i", ".")
        self.assertEqual({(self.folder / name).read_bytes() for name in untouched}, {packed})

    def test_a_chart_packed_from_within_its_folder(self):
        self.write("c.tgz", tgz({"./Chart.yaml": chart_yaml("c"), "./crds/w.yaml": WIDGET}))
        self.assertEqual(len(self.report("strip", "-i", "c.tgz")["packages"]), 1)
        after = unpack((self.folder / "c.tgz").read_bytes())
        self.assertEqual(after["chart/crds/w.yaml"], self.stripped(WIDGET))

    def test_a_chart_by_way_of_a_link(self):
        self.write("c.tgz", packed_chart("c", {"crds/w.yaml": WIDGET}))
        (self.folder / "latest.tgz").symlink_to("c.tgz")
        self.assertEqual(self.places("latest.tgz"), ["c.tgz/c/crds/w.yaml"])

    def test_evidence_that_is_not_opened_is_unseen(self):
        self.write("w.yaml", WIDGET)
        self.write("uses/p.xpkg", tar({}))
        _, report = self.crdtrim("select", "w.yaml", "--used-by=uses", "--emit=names", status=1)
        self.assertIn("a packed file in a folder, which is not opened", report)

    def test_a_tar_on_standard_input(self):
        files = {"./crd/w.yaml": WIDGET, "link.yaml": "crd/w.yaml", "README": b"No."}
        for data in (tar(files), tgz(files)):
            self.assertEqual(self.places("-", given=data), ["-/crd/w.yaml"])
            self.assertEqual(self.crdtrim("strip", "-", given=data)[0], self.stripped(WIDGET))

    def test_the_base_layer_or_else_the_topmost(self):
        low, high = (tgz({"package.yaml": METADATA + b"---\n" + crd}) for crd in (WIDGET, GADGET))
        layers = [low, high, tgz({"bin/provider": b"\x7fELF", "bin/sh": "/bin/busybox"})]
        for form in (saved_image, oci_layout):
            for base, name in ((low, "widgets"), (None, "gadgets")):
                self.write("p.xpkg", tar(form(layers, base)))
                (crd,) = self.report("size", "p.xpkg")["crds"]
                self.assertEqual(crd["name"], f"{name}.example.com")
                self.assertEqual(crd["file"], "p.xpkg/package.yaml")

    def test_an_oci_layout_as_a_folder(self):
        for name, content in oci_layout([tar({"package.yaml": WIDGET})]).items():
            self.write(f"image/{name}", content)
        self.assertEqual(self.places("image"), ["image/package.yaml"])

    def test_a_packed_subchart_shows_what_is_used(self):
        self.write("crds/all.yaml", WIDGET + b"---\n" + GADGET)
        self.write("app/Chart.yaml", chart_yaml("app"))
        use = b"apiVersion: example.com/v1\nkind: Gadget\nmetadata: {name: a}\n"
        self.write("app/charts/sub.tgz", packed_chart("sub", {"templates/a.yaml": use}))
        names, _ = self.crdtrim("select", "crds", "--used-by", "app", "--emit", "names")
        self.assertEqual(names, b"gadgets.example.com\n")


class Rewriting(Archives):
    def setUp(self):
        super().setUp()
        self.idle = packed_chart("idle", {"values.yaml": b"a: 1\n"})
        self.files = {
            "crds/w.yaml": WIDGET,
            "charts/s.tgz": packed_chart("sub", {"templates/g.yaml": GADGET}),
            "charts/idle.tgz": self.idle,
            f"files/{'é' * 80}.sh": b"\0\xff",
        }
        self.chart = self.write("c.tgz", packed_chart("c", self.files))

    def test_only_the_crds_change(self):
        before = unpack(self.chart.read_bytes())
        self.crdtrim("strip", "-i", "c.tgz")
        after = unpack(self.chart.read_bytes())
        self.assertEqual(list(after), list(before))
        self.assertEqual(after.pop("c/crds/w.yaml"), self.stripped(WIDGET))
        inner = unpack(after.pop("c/charts/s.tgz"))
        self.assertEqual(inner["sub/templates/g.yaml"], self.stripped(GADGET))
        self.assertEqual(after, {name: before[name] for name in after})
        with tarfile.open(self.chart) as archive:
            self.assertEqual([member.mode for member in archive], [0o644] * 4 + [0o755])
        self.assertEqual(self.names(), ["c.tgz"])

    def test_the_bytes_are_the_same_at_any_time(self):
        self.crdtrim("strip", "-o", "first", "c.tgz")
        time.sleep(1.1)
        self.crdtrim("strip", "-i", "-j1", "c.tgz")
        self.assertEqual(self.chart.read_bytes(), (self.folder / "first/c.tgz").read_bytes())

    def test_an_archive_that_needs_no_change_is_not_touched(self):
        before = self.chart.stat()
        self.crdtrim("fit", "-i", "c.tgz")
        self.assertEqual(self.chart.stat().st_ino, before.st_ino)

    def test_select_drops_a_member(self):
        self.crdtrim("select", "--match", "gadgets.*", "-o", "out", "c.tgz")
        self.assertNotIn("c/crds/w.yaml", unpack((self.folder / "out/c.tgz").read_bytes()))
        self.assertEqual(len(self.places("out/c.tgz")), 1)

    def test_a_signed_chart_is_refused_once_and_gets_no_command(self):
        before = self.chart.read_bytes()
        self.write("c.tgz.prov", b"signature")
        (finding,) = self.report("strip", "-i", "c.tgz", status=1)["findings"]
        self.assertEqual((finding["rule"], finding["file"]), ("strip/refused", "c.tgz"))
        self.assertEqual(self.chart.read_bytes(), before)
        self.assertEqual(self.report("size", "c.tgz")["levers"], [])

    def test_a_signed_subchart_stays_while_the_rest_changes(self):
        self.write("c.tgz", packed_chart("c", self.files | {"charts/s.tgz.prov": b"signature"}))
        self.crdtrim("strip", "-i", "c.tgz", status=1)
        after = unpack(self.chart.read_bytes())
        self.assertEqual(after["c/charts/s.tgz"], self.files["charts/s.tgz"])
        self.assertEqual(after["c/crds/w.yaml"], self.stripped(WIDGET))

    def test_a_patch_says_that_it_leaves_an_archive_out(self):
        patch, report = self.crdtrim("strip", "--diff", "c.tgz")
        self.assertEqual(patch, b"")
        self.assertEqual(report.count("the patch leaves this archive out"), 1)

    def test_a_package_becomes_a_folder_for_crossplane(self):
        layer = tgz({"package.yaml": b"---\n" + METADATA + b"---\n" + WIDGET})
        self.write("p.xpkg", tar(saved_image([layer])))
        _, refusal = self.crdtrim("strip", "-i", "p.xpkg", status=2)
        self.assertIn("use -o DIR", refusal)
        self.assertEqual(
            self.report("size", "p.xpkg")["levers"][0]["command"][-14:], "-o slim p.xpkg"
        )
        self.crdtrim("strip", "-o", "out", "p.xpkg")
        self.assertEqual((self.folder / "out/crossplane.yaml").read_bytes(), b"---\n" + METADATA)
        rest = (self.folder / "out/package.yaml").read_bytes()
        self.assertEqual(rest, b"---\n" + self.stripped(WIDGET))


def claims(size):
    member = tarfile.TarInfo("c/big")
    member.size = size
    return member.tobuf()


class Refusals(Archives):
    def assert_refused(self, data, reason):
        self.write("a.tgz", data)
        _, message = self.crdtrim("strip", "-o", "out", "a.tgz", status=2)
        self.assertRegex(message, f"(?m)^a.tgz.*: error: cannot unpack: .*{reason}")

    def test_climbing_out(self):
        for name in ("../w.yaml", "c/../../w.yaml", "/tmp/w.yaml", "c\\..\\..\\w.yaml"):
            self.assert_refused(tgz({name: WIDGET}), "climbs out")
        for target in ("../../w.yaml", "/etc/passwd"):
            self.assert_refused(tgz({"c/w.yaml": target}), "leads out")
        self.assertEqual(self.names(), ["a.tgz"])

    def test_every_truncation(self):
        files = {"c/a.yaml": WIDGET, "c/b.yaml": GADGET}
        whole = tgz(files)
        for length in (2, 12, len(whole) // 2, len(whole) - 9, len(whole) - 1):
            self.assert_refused(whole[:length], "cut short")
        with tarfile.open(fileobj=io.BytesIO(tar(files))) as archive:
            second = archive.getmember("c/b.yaml").offset
        for length in (600, second, second + 100, second + 600):
            self.assert_refused(tar(files)[:length], "cut short")

    def test_a_wrong_checksum(self):
        damaged = bytearray(tgz({"c/a.yaml": WIDGET}))
        damaged[-6] ^= 1
        self.assert_refused(damaged, "damaged")

    def test_what_is_no_archive_of_files(self):
        self.assert_refused(b"", "neither a tar")
        self.assert_refused(gzip.compress(WIDGET), "not a sound tar")
        self.assert_refused(tgz([("c/a", b"1"), ("c/a", b"2")]), "twice")
        self.assert_refused(tgz([("c/a", b"1"), ("c/a/b", b"2")]), "twice")
        self.assert_refused(tar(saved_image([tgz({"bin/sh": b""})])), "without the package.yaml")

    def test_the_limits(self):
        self.assert_refused(gzip.compress(claims(600 << 20) + bytes(1024)), "512 MiB")
        self.assert_refused(tgz({"a" * 1025: b""}), "1,024 bytes")
        self.assert_refused(gzip.compress(claims(0) * 100_001 + bytes(1024), 1), "100,000 files")
        nested = packed_chart("c", {})
        for _ in range(10):
            nested = packed_chart("c", {"charts/c.tgz": nested})
        self.assert_refused(nested, "10 archives")
