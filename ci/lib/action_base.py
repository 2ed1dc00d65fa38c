"""Finds and unpacks the commit that the action's `diff` compares with, in a checkout that may be
shallow. It adds history to the checkout, and changes none of its refs or files."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

ALL_HISTORY = 2**31 - 1  # as a depth


class ActionError(Exception):
    """A mistake in the inputs or the checkout, which ends the step with status 2."""


class Checkout:
    def __init__(self, folder: Path) -> None:
        self.top = folder
        self.top = Path(self.git("rev-parse", "--show-toplevel"))
        remotes = self.git("remote").split()
        self.remote = remotes[0] if remotes and "origin" not in remotes else "origin"

    def git(self, *args: str, **variables: str) -> str:
        env = {**os.environ, "GIT_TERMINAL_PROMPT": "0", **variables}
        done = subprocess.run(
            ["git", *args], cwd=self.top, env=env, stdin=subprocess.DEVNULL, capture_output=True
        )
        if done.returncode:
            raise ActionError(f"git {args[0]} failed: {os.fsdecode(done.stderr).strip()}")
        return os.fsdecode(done.stdout).removesuffix("\n")

    def attempt(self, *args: str) -> str | None:
        try:
            return self.git(*args)
        except ActionError:
            return None

    def commit(self, revision: str) -> str | None:
        return self.attempt("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")

    def cut_off(self) -> set[str]:
        """The commits whose parents were not fetched."""
        listing = self.top / self.git("rev-parse", "--git-path", "shallow")
        return set(listing.read_text().split()) if listing.exists() else set()

    def fetch(self, depth: int, *wanted: str) -> None:
        flags = ["--quiet", "--no-tags", "--no-recurse-submodules", "--refmap="]
        if self.cut_off():
            flags.append(f"--depth={depth}")
        self.git("fetch", *flags, "--", self.remote, *wanted)

    def is_remote_name(self, name: str) -> bool:
        """Whether fetch would read it as one ref or commit, and not as a refspec or a pattern."""
        is_ref = self.attempt("check-ref-format", f"refs/{name}") is not None
        return is_ref and name != "HEAD" and not name.startswith("+")

    def find(self, base: str, depth: int) -> str:
        """The remote knows best. The checkout serves for `HEAD~1`, or if it has no credentials."""
        name = base.removeprefix(f"{self.remote}/")
        cause = ""
        if self.is_remote_name(name):
            try:
                self.fetch(depth, name)
                return self.git("rev-parse", "--verify", "FETCH_HEAD^{commit}")
            except ActionError as error:
                cause = f"; {error}"
        found = self.commit(f"{self.remote}/{name.removeprefix('refs/heads/')}")
        found = found or self.commit(base)
        if not found and (cut_off := self.cut_off()):
            self.fetch(depth, *cut_off)
            found = self.commit(base)
        if not found:
            raise ActionError(f"the base `{base}` is no branch, tag or commit{cause}")
        return found

    def merge_base(self, base: str) -> str:
        if base.startswith("-"):
            raise ActionError(f"the base `{base}` is no branch, tag or commit")
        # A depth below what the checkout has would take history away.
        depth = int(self.git("rev-list", "--count", "HEAD")) + 50
        tip = self.find(base, depth)
        # While either side's own commits are cut off, a later common ancestor may be out of sight.
        while depth < ALL_HISTORY:
            cut_off = self.cut_off().intersection(self.git("rev-list", f"HEAD...{tip}").split())
            if not cut_off:
                break
            depth = min(depth * 4, ALL_HISTORY)
            self.fetch(depth, *cut_off)
        found = self.attempt("merge-base", "HEAD", tip)
        if not found:
            raise ActionError(f"the base `{base}` shares no history with the checkout")
        return found

    def submodules(self, commit: str) -> dict[Path, str]:
        """Each one's folder, and the commit that it is pinned to."""
        listing = self.git("ls-tree", "-r", "-d", "-z", commit)
        entries = (entry.partition("\t") for entry in listing.split("\0"))
        return {self.top / name: pin for pin, _, name in entries if pin.startswith("160000 ")}

    def unpack(self, commit: str, folder: Path, index: Path) -> None:
        """All of it, since links may lead anywhere. `git archive` would obey `export-ignore`."""
        folder.mkdir(parents=True)
        self.git(
            *("read-tree", "--reset", "-u", "--no-recurse-submodules", commit),
            GIT_WORK_TREE=str(folder),
            GIT_INDEX_FILE=str(index),
            GIT_LFS_SKIP_SMUDGE="1",
        )
