"""Presses Tab in an interactive bash or zsh."""

import os
import pty
import re
import select
import subprocess

SECONDS = 60


def read_until(terminal, pattern):
    shown = ""
    while not (match := re.search(pattern, shown)):
        if not select.select([terminal], [], [], SECONDS)[0]:
            raise AssertionError(f"waited for {pattern}, but the shell shows {shown!r}")
        shown += os.read(terminal, 4096).decode(errors="replace")
    return match


def complete(shell, setup, line, cwd, env):
    """What `line` has become after one Tab, in a shell that has run `setup`."""
    terminal, other_end = pty.openpty()
    streams = {"stdin": other_end, "stdout": other_end, "stderr": other_end}
    env = {**env, "TERM": "dumb"}
    process = subprocess.Popen(["setsid", "--ctty", *shell], cwd=cwd, env=env, **streams)
    try:
        # The terminal echoes what is typed, so a marker is typed in another form than it prints.
        os.write(terminal, f"{setup}; set -o emacs; PS1=REA''DY\n".encode())
        read_until(terminal, "READY")
        os.write(terminal, f"{line}\t\x01echo RES''ULT \n".encode())
        return read_until(terminal, r"RESULT (.*)\r\n")[1]
    finally:
        process.kill()
        process.wait()
        os.close(terminal)
        os.close(other_end)
