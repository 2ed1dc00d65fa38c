"""Whatever goes wrong, each file ends wholly old or wholly new, and the exit status tells."""

import ctypes
import json
import os
import resource
import signal
import stat
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from program import CRDTRIM, LARGE, PORTABLE, WIDGET, InFolder

only_on_linux = unittest.skipUnless(sys.platform == "linux", "it needs Linux")


def obey_permissions():
    """Root may write anywhere unless it gives up CAP_DAC_OVERRIDE."""
    drop_from_bounding_set, dac_override = 24, 1
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(drop_from_bounding_set, dac_override, 0, 0, 0):
        raise OSError("cannot give up CAP_DAC_OVERRIDE")


class InPlace(InFolder):
    def test_mode_and_link_are_kept(self):
        real = self.write("real/w.yaml", WIDGET)
        real.chmod(0o640)
        link = self.folder / "link.yaml"
        link.symlink_to("real/w.yaml")
        self.crdtrim("strip", "-i", "link.yaml")
        self.assertTrue(link.is_symlink())
        self.assertEqual(real.read_bytes(), self.stripped(WIDGET))
        self.assertEqual(stat.S_IMODE(real.stat().st_mode), 0o640)

    def test_an_unchanged_file_is_not_touched(self):
        path = self.write("w.yaml", self.stripped(WIDGET))
        before = path.stat()
        self.crdtrim("strip", "-i", ".")
        after = path.stat()
        self.assertEqual((after.st_ino, after.st_ctime_ns), (before.st_ino, before.st_ctime_ns))

    def interrupt(self, number):
        paths = [self.write(f"{i:03}.yaml", LARGE) for i in range(400)]
        with self.start("strip", "-i", ".") as process:
            while process.poll() is None and paths[2].stat().st_size == len(LARGE):
                time.sleep(0.0005)
            process.send_signal(number)
            process.communicate()
        contents = {path.read_bytes() for path in paths}
        self.assertLessEqual(contents, {LARGE, self.stripped(LARGE)})
        self.assertIn(process.returncode, [-number] if LARGE in contents else [0, -number])
        return paths

    def test_a_kill_leaves_whole_files_and_the_next_run_finishes(self):
        paths = self.interrupt(signal.SIGKILL)
        self.assertEqual(len(self.report("strip", "-i", ".")["crds"]), len(paths))
        self.assertEqual({path.read_bytes() for path in paths}, {self.stripped(LARGE)})

    def test_a_termination_leaves_no_temporary_file(self):
        paths = self.interrupt(signal.SIGTERM)
        self.assertEqual(self.names(), [path.name for path in paths])

    def test_no_room_for_one_file(self):
        large, small = self.write("a.yaml", LARGE), self.write("b.yaml", WIDGET)
        report = self.report(
            *("strip", "-i", "."),
            status=2,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        )
        self.assertEqual((large.read_bytes(), small.read_bytes()), (LARGE, self.stripped(WIDGET)))
        self.assertEqual([error["file"] for error in report["errors"]], ["a.yaml"])
        self.assertEqual(report["crds"][0]["cost_after"], report["crds"][0]["cost"])
        self.assertEqual(self.names(), ["a.yaml", "b.yaml"])

    @only_on_linux
    def test_a_full_file_system(self):
        self.write("in/a.yaml", LARGE)
        self.write("in/b.yaml", WIDGET)
        (self.folder / "disk").mkdir()
        # A mount namespace of its own takes the small file system away with it.
        apart = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
        mount = "mount -t tmpfs -o size=4m none disk"
        if subprocess.run([*apart, mount], cwd=self.folder, capture_output=True).returncode:
            self.skipTest("this user may not mount a file system")
        script = f"""{mount}; cp in/* disk; cat /dev/zero >disk/filler 2>/dev/null || :
            for to in -i -odisk/out; do "$0" strip --no-config $to disk || echo $?; done
            rm disk/filler; cp -r disk after"""
        done = subprocess.run([*apart, script, CRDTRIM], cwd=self.folder, capture_output=True)
        self.assertEqual([line for line in done.stdout.splitlines() if line.isdigit()], [b"2"] * 2)
        self.assertEqual(done.stderr.count(b"cannot write: No space left on device"), 4)
        after = [path for path in (self.folder / "after").rglob("*") if path.is_file()]
        contents = {path.name: path.read_bytes() for path in after}
        self.assertEqual((len(after), contents), (2, {"a.yaml": LARGE, "b.yaml": WIDGET}))

    def test_a_read_only_folder(self):
        locked, free = self.write("locked/w.yaml", WIDGET), self.write("w.yaml", WIDGET)
        locked.parent.chmod(0o555)
        self.addCleanup(locked.parent.chmod, 0o755)
        _, err = self.crdtrim("strip", "-i", ".", status=2, preexec_fn=obey_permissions)
        self.assertIn("locked/w.yaml: error: cannot write: Permission denied", err)
        self.assertEqual((locked.read_bytes(), free.read_bytes()), (WIDGET, self.stripped(WIDGET)))

    def test_a_file_that_changes_meanwhile_keeps_the_change(self):
        content = LARGE * 300
        path = self.write("big.yaml", content)
        with path.open("ab", buffering=0) as file, self.start("strip", "-i", ".") as process:
            while process.poll() is None:
                content += b"# more\n"[: file.write(b"# more\n")]
            err = process.communicate()[1]
        self.assertEqual(process.returncode, 2)
        self.assertIn(b"it changed while crdtrim was working on it", err)
        self.assertTrue(path.read_bytes() == content)


class Elsewhere(InFolder):
    @only_on_linux
    def test_a_full_disk_on_standard_output(self):
        for command in ["strip", "check"]:
            with self.subTest(command), open("/dev/full", "wb") as full:
                _, err = self.crdtrim(command, "-", given=WIDGET, stdout=full, status=2)
                self.assertIn("No space left on device", err)
                self.assertNotIn("Changed", err)

    def test_a_report_that_cannot_be_written(self):
        _, err = self.crdtrim("check", "-", "--report", "json=no/where", given=WIDGET, status=2)
        self.assertIn("no/where: error: cannot write", err)

    @only_on_linux
    def test_a_report_in_shared_memory_replaces_the_old_one(self):
        with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
            path = Path(folder) / "report.json"
            for _ in range(2):
                self.crdtrim("check", "-", "--report", f"json={path}", given=WIDGET)
            self.assertEqual(json.loads(path.read_text())["total"]["files"], 1)

    def test_a_report_to_standard_output_follows_what_is_there(self):
        log = self.write("log", b"earlier\n")
        with log.open("ab") as out:
            self.crdtrim("check", "-", "--report", "json=/dev/stdout", given=WIDGET, stdout=out)
        self.assertTrue(log.read_bytes().startswith(b'earlier\n{"report": 1'))

    def test_standard_input_that_was_partly_read(self):
        with self.write("two.txt", b"not: [yaml\n" + WIDGET).open("rb", buffering=0) as rest:
            rest.readline()
            with self.start("strip", "-", stdin=rest) as process:
                out, err = process.communicate()
        self.assertEqual((process.returncode, out), (0, self.stripped(WIDGET)), err)

    def test_a_closed_pipe(self):
        read, write = os.pipe()
        os.close(read)
        self.addCleanup(os.close, write)
        self.assertEqual(self.crdtrim("strip", "-", given=LARGE, stdout=write, status=2)[1], "")

    def test_links_that_loop_or_repeat(self):
        self.write("in/sub/w.yaml", WIDGET)
        (self.folder / "in/sub/up").symlink_to("..")
        (self.folder / "in/sub/x.yaml").symlink_to("w.yaml")
        self.assertEqual([c["file"] for c in self.report("check", "in")["crds"]], ["in/sub/w.yaml"])
        (self.folder / "in/self.yaml").symlink_to("self.yaml")
        report = self.report("check", "in", status=2)
        self.assertEqual([error["file"] for error in report["errors"]], ["in/self.yaml"])
        self.assertEqual(len(report["crds"]), 1)

    def test_a_foreign_file_that_does_not_parse_is_copied(self):
        self.write("in/empty.yaml", b"")
        self.write("in/dashboard.json", b'{"a": 1,, }')
        self.crdtrim("strip", "in", "-o", "out")
        self.assertEqual((self.folder / "out/dashboard.json").read_bytes(), b'{"a": 1,, }')
        self.crdtrim("strip", "in", status=2)

    def test_output_inside_the_input_is_no_input(self):
        self.write("w.yaml", WIDGET)
        for _ in range(2):
            self.crdtrim("strip", ".", "-o", "out")
        self.assertEqual(self.names(), ["out", "out/w.yaml", "w.yaml"])

    def test_output_onto_an_input_is_refused(self):
        path = self.write("in/w.yaml", WIDGET)
        (self.folder / "alias").symlink_to("in")
        for target in ["in", "alias", "in/../in/"]:
            _, err = self.crdtrim("strip", "in", "-o", target, status=2)
            self.assertIn("would overwrite the input", err)
        self.assertEqual(path.read_bytes(), WIDGET)

    def test_two_inputs_for_one_output_are_refused(self):
        self.write("a/w.yaml", WIDGET)
        self.write("b/w.yaml", LARGE)
        _, err = self.crdtrim("strip", "a", "b", "-o", "out", status=2)
        self.assertIn("would both be written to `out/w.yaml`", err)
        self.assertFalse((self.folder / "out").exists())

    def test_outputs_that_differ_only_in_case_never_replace_each_other(self):
        self.write("a/w.yaml", WIDGET)
        self.write("b/W.yaml", LARGE)
        arguments = ("strip", "a", "b", "-o", "out")
        if PORTABLE:
            self.assertIn("would both be written", self.crdtrim(*arguments, status=2)[1])
            self.assertFalse((self.folder / "out").exists())
        else:
            self.crdtrim(*arguments)
            self.assertEqual(sorted(os.listdir(self.folder / "out")), ["W.yaml", "w.yaml"])

    def test_few_open_files_are_enough_for_many_inputs(self):
        """A Mac allows 256 by default."""
        for number in range(600):
            self.write(f"{number}.yaml", WIDGET)
        report = self.report(
            *("strip", "-i", "-j16", "."),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)),
        )
        self.assertEqual(len(report["crds"]), 600)
