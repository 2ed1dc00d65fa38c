"""The line of progress. A run is made long by a program that waits until the test lets it go."""

import os
import pty
import re
import select
import subprocess

from packing import chart_yaml
from program import LARGE, WIDGET, InFolder

SECONDS = 120
ERASE = "\x1b[K"
# It stands in for Helm and kustomize, and waits in the call whose number is $WAITS_IN.
RENDERER = """#!/bin/sh
[ "$1" = version ] && exec echo v4.0.0
echo >> "$CALLS"
if [ $(wc -l < "$CALLS") -eq "$WAITS_IN" ]; then
    until [ -e "$FOLDER/go" ]; do sleep 0.05; done
fi
echo '---'
echo '# Source: chart/templates/widget.yaml'
cat "$FOLDER/chart/templates/widget.yaml"
"""


class Terminal:
    def __init__(self):
        self.near, self.far = pty.openpty()
        self.shown = ""

    def read_until(self, pattern):
        while not re.search(pattern, self.shown):
            if not select.select([self.near], [], [], SECONDS)[0]:
                raise AssertionError(f"waited for {pattern}, but it shows {self.shown[-300:]!r}")
            self.shown += os.read(self.near, 65536).decode(errors="replace")

    def read_rest(self):
        os.write(self.far, b"<END>")
        self.read_until("<END>")
        return self.shown.removesuffix("<END>").replace("\r\n", "\n")

    def close(self):
        os.close(self.near)
        os.close(self.far)


class Progress(InFolder):
    def setUp(self):
        super().setUp()
        for name in ("helm", "kustomize"):
            self.write(f"bin/{name}", RENDERER.encode()).chmod(0o755)
        self.write("chart/Chart.yaml", chart_yaml("chart"))
        self.write("chart/templates/widget.yaml", WIDGET)
        self.write("base/kustomization.yaml", b"resources: [widget.yaml]\n")
        self.write("base/widget.yaml", WIDGET)
        self.runs = 0

    def terminal(self):
        terminal = Terminal()
        self.addCleanup(terminal.close)
        return terminal

    def begin(self, *args, waits_in=1, **options):
        self.runs += 1
        env = {
            **os.environ,
            "PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}",
            "FOLDER": str(self.folder),
            "CALLS": str(self.folder / f"calls-{self.runs}"),
            "WAITS_IN": str(waits_in),
            "NO_COLOR": "1",
        }
        process = self.enterContext(self.start(*args, env=env, **options))
        self.addCleanup(self.let_go)
        return process

    def let_go(self):
        self.write("go", b"")

    def test_each_step_shows_and_the_line_is_erased(self):
        fit = ("fit", "--render", "--max-size", "30KiB", "--check", "chart")
        self.write("chart/templates/widget.yaml", LARGE)
        cases = [
            (("size", "--render", "chart"), 1, "0 of 1 charts and bundles"),
            (("check", "--render", "base"), 1, "0 of 1 kustomizations"),
            (("diff", "--render", "chart", "chart"), 1, "0 of 1 charts and bundles"),
            (("vendor", "chart", "--render", "-o", "out"), 1, "0 of 1 charts and bundles"),
            (fit, 2, "trial 1, 2 of 2 files, 1 CRD"),
        ]
        runs = []
        for args, waits_in, line in cases:
            terminal = self.terminal()
            runs.append((self.begin(*args, waits_in=waits_in, stderr=terminal.far), terminal, line))
        for _, terminal, line in runs:
            terminal.read_until(rf"crdtrim: \d+ s, {line}\r")
        self.let_go()
        for process, terminal, _ in runs:
            process.communicate(timeout=SECONDS)
            self.assertRegex(terminal.read_rest(), r"^(\x1b\[Kcrdtrim: [^\r\n]*\r)+\x1b\[K$")

    def test_only_a_terminal_gets_it_and_output_never_mixes_with_it(self):
        args = ("strip", "--render", "chart")
        quiet, waiting, shared = self.terminal(), self.terminal(), self.terminal()
        piped = self.begin(*args)
        told_not_to = self.begin(*args, "--quiet", stderr=quiet.far)
        without_input = self.begin("check", "-", stdin=subprocess.PIPE, stderr=waiting.far)
        on_terminal = self.begin(*args, stdout=shared.far, stderr=shared.far)
        shared.read_until(r"crdtrim: ([2-9]|\d\d+) s")
        self.let_go()
        out, err = piped.communicate(timeout=SECONDS)
        self.assertIn(b"kind: CustomResourceDefinition", out)
        self.assertNotIn(ERASE.encode(), out + err)
        told_not_to.communicate(timeout=SECONDS)
        self.assertNotIn(ERASE, quiet.read_rest())
        self.assertNotIn(ERASE, waiting.read_rest())
        without_input.communicate(WIDGET, timeout=SECONDS)
        shared.read_until(re.escape(err.decode().splitlines()[-1]))
        on_terminal.wait(SECONDS)
        self.assertEqual(shared.read_rest().rpartition(ERASE)[2], (out + err).decode())
