"""ci/release-assets, whose formula and krew manifest are followed as their readers would."""

import hashlib
import io
import json
import re
import tarfile
import urllib.request
from pathlib import Path

from releases import DOCUMENTS, TARGETS, VERSION, Release, archive_name, make_dist
from support import ROOT, ScratchTest, load_yaml, run

SCRIPT = ROOT / "ci/release-assets"


class ReleaseAssets(ScratchTest):
    @classmethod
    def setUpClass(cls):
        cls.release = Release(cls.addClassCleanup)

    def unpack(self, url, digest, target):
        self.assertTrue(url.startswith(self.release.url), url)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
            archive = reply.read()
        self.assertEqual(hashlib.sha256(archive).hexdigest(), digest)
        with tarfile.open(fileobj=io.BytesIO(archive)) as packed:
            packed.extractall(self.folder / target)
        self.assertIn(f"# {target}\n", (self.folder / target / "crdtrim").read_text())
        return self.folder / target

    def test_the_tag_must_be_the_version(self):
        run(SCRIPT, "check", f"v{VERSION}")
        for tag in (VERSION, f"v{VERSION}-rc1", "v0.0.0", "v*"):
            self.assertIn("meson.build", run(SCRIPT, "check", tag, status=2).stderr)

    def test_the_sums_cover_every_file(self):
        checked = run("sha256sum", "--check", "--strict", "SHA256SUMS", cwd=self.release.folder)
        names = re.findall(r"(?m)^(.*): OK$", checked.stdout)
        self.assertCountEqual([*names, "SHA256SUMS"], self.release.files)

    def test_the_formula_installs_each_platforms_archive_whole(self):
        for target in TARGETS:
            with self.subTest(target):
                brew = ("ruby", Path(__file__).with_name("homebrew.rb"))
                brew += (self.release.folder / "crdtrim.rb", *target.split("-"))
                declared = json.loads(run(*brew).stdout)
                self.assertEqual(declared["version"], VERSION)
                prefix = self.folder / f"prefix of {target}"
                run(*brew, prefix, cwd=self.unpack(declared["url"], declared["sha256"], target))
                installed = [file for file in prefix.rglob("*") if file.is_file()]
                self.assertEqual(len(installed), len(DOCUMENTS) + 1)

    def test_the_krew_manifest_names_each_platforms_archive(self):
        (plugin,) = load_yaml(self.release.files["crdtrim.yaml"].decode())
        self.assertEqual(plugin["metadata"]["name"], "crdtrim")
        self.assertEqual(plugin["spec"]["version"], f"v{VERSION}")
        targets = []
        for platform in plugin["spec"]["platforms"]:
            targets.append("{os}-{arch}".format(**platform["selector"]["matchLabels"]))
            folder = self.unpack(platform["uri"], platform["sha256"], targets[-1])
            self.assertIn("crdtrim", run(folder / platform["bin"], "--version").stdout)
        self.assertCountEqual(targets, TARGETS)

    def test_a_release_that_is_incomplete_or_damaged_is_refused(self):
        dists = [make_dist(self.folder, target) for target in TARGETS]

        def refusal(out, *folders, url=self.release.repository_url):
            return run(SCRIPT, "gather", url, self.folder / out, *folders, status=2).stderr

        self.assertIn(archive_name(TARGETS[0]), refusal("a", *dists[1:]))
        self.assertIn("two folders", refusal("b", *dists, dists[0]))
        self.assertIn("new folder", refusal("b", *dists))
        self.assertIn("URL", refusal("c", *dists, url=self.release.server_url + '/a"b'))
        (dists[0] / archive_name(TARGETS[0])).write_text("cut short")
        self.assertIn("checksum", refusal("d", *dists))

    def test_no_action_is_used_by_a_name_that_can_move(self):
        files = [ROOT / "action.yml", *ROOT.glob(".github/workflows/*")]
        used = {each for file in files for each in re.findall(r"uses: (\S+)", file.read_text())}
        pinned = {each for each in used if re.search(r"@[0-9a-f]{40}$", each)}
        self.assertEqual(used - pinned, {"./"})
