"""How the action gets its program. Every download is from a server that the test starts."""

import platform
from pathlib import Path

from releases import VERSION, Release, archive_name
from runner import Runner, unpack_action
from support import ScratchTest, make_crd, path_with, run, write_files

BUILDING = "Building crdtrim"
ARCHIVE = archive_name("linux-" + {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()])
# With it, a build fails at once.
NO_COMPILER = {"CC": "false"}


class ActionInstall(ScratchTest):
    def setUp(self):
        super().setUp()
        self.action = unpack_action(self.folder)
        self.release = Release(self.addCleanup, self.action)
        self.runner = Runner(self.action, self.folder, self.release.server_url)
        write_files(self.folder, {"workspace/big.yaml": make_crd("widgets", 300)})

    def job(self, variables=NO_COMPILER, **inputs):
        return self.runner.run_job(self.folder / "workspace", variables, **inputs)

    def assert_ran(self, job):
        self.assertEqual((job.status, job.outputs["errors"]), (1, "1"), job.log)
        self.assertIn(VERSION, run(Path(job.path[0]) / "crdtrim", "--version").stdout)

    def assert_turns_to_building(self, job, reason):
        self.assertRegex(job.log, f"(?s){reason}.*{BUILDING}")
        self.assertEqual(job.path, [])

    def assert_fails(self, job, reason):
        self.assertEqual((job.status, job.path, job.outputs["exit-code"]), (2, [], ""), job.log)
        self.assertIn(reason, job.log)
        self.assertNotIn(BUILDING, job.log)

    def test_each_kind_of_runner_takes_its_archive_and_needs_no_compiler(self):
        for system, machine, target in [
            ("Linux", "x86_64", "linux-amd64"),
            ("Linux", "aarch64", "linux-arm64"),
            ("Darwin", "x86_64", "darwin-amd64"),
            ("Darwin", "arm64", "darwin-arm64"),
        ]:
            with self.subTest(target):
                uname = f'#!/bin/sh\n[ "$1" = -m ] && echo {machine} || echo {system}\n'
                write_files(self.folder, {"bin/uname": uname})
                (self.folder / "bin/uname").chmod(0o755)
                job = self.job(NO_COMPILER | path_with(self.folder / "bin"))
                self.assert_ran(job)
                self.assertIn(f"# {target}\n", (Path(job.path[0]) / "crdtrim").read_text())

    def test_a_second_use_in_a_job_downloads_nothing(self):
        self.assert_ran(self.job())
        self.release.requests.clear()
        self.assert_ran(self.job(same_job=True))
        self.assertEqual(self.release.requests, [])

    def test_a_mirror_takes_the_place_of_the_repository(self):
        mirror = Release(self.addCleanup, self.action)
        self.assert_ran(self.job(download=mirror.url + "/"))
        self.assertEqual(self.release.requests, [])
        self.assert_fails(self.job(download="true"), "URL, or false")

    def test_without_a_release_it_builds(self):
        self.release.files.clear()
        job = self.job({})
        self.assertRegex(job.log, f"(?s)no release v{VERSION}.*{BUILDING}")
        self.assert_ran(job)

    def test_a_platform_without_an_archive_builds(self):
        del self.release.files[ARCHIVE]
        self.assert_turns_to_building(self.job(), f"has no {ARCHIVE}")

    def test_other_sources_of_the_same_version_build(self):
        with (self.action / "core/base/str.c").open("a") as source:
            source.write("/* A later commit. */\n")
        self.assert_turns_to_building(self.job(), "other sources")
        self.assertFalse([path for path in self.release.requests if path.endswith(ARCHIVE)])

    def test_it_asks_no_server_when_told_to_build_or_used_by_its_path(self):
        self.assert_turns_to_building(self.job(download="false"), "")
        self.runner.repository = ""
        self.assert_turns_to_building(self.job(), "")
        self.assertEqual(self.release.requests, [])

    def test_a_wrong_sum_or_a_failing_server_fails_the_step(self):
        intact = self.release.files
        other = intact[archive_name("darwin-arm64")]
        for change, reason in [
            ({ARCHIVE: other}, "checksum"),
            ({"SHA256SUMS": b""}, "checksum"),
            ({"SHA256SUMS": 404}, "no SHA256SUMS"),
            ({ARCHIVE: 403}, "(403)"),
            ({"SOURCE_HASH": 501}, "(501)"),
        ]:
            with self.subTest(reason):
                self.release.files = intact | change
                self.assert_fails(self.job(), reason)
