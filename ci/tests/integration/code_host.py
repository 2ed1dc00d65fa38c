"""A stand-in for a code host: a local repository, and shallow checkouts as CI makes them."""

import tempfile
from pathlib import Path

from support import git


class CodeHost:
    def __init__(self, folder):
        self.folder, self.repository = folder, folder / "host"
        self.repository.mkdir()
        self.git("init", "--initial-branch=main")
        self.git("commit", "--allow-empty", "--message=Start")

    def git(self, *args, **options):
        return git(self.repository, *args, **options).stdout.strip()

    def id_of(self, revision):
        return self.git("rev-parse", revision)

    def commit(self, branch, files, times=1, merging=None):
        """A new branch starts at main. A file is text, bytes, a link's Path, or None to delete."""
        is_new = not self.git("branch", "--list", branch)
        self.git("switch", *(("--create", branch, "main") if is_new else (branch,)))
        if merging:
            self.git("merge", "--no-ff", "--no-commit", merging)
        for name, content in files.items():
            path = self.repository / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            elif isinstance(content, Path):
                path.symlink_to(content)
            else:
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        self.git("add", "--all")
        for _ in range(times):
            self.git("commit", "--allow-empty", f"--message=Change {branch}")
        return self.id_of("HEAD")

    def merge(self, branch):
        """Makes the trial merge of a pull request, and gives its ref."""
        self.git("switch", "--detach", "main")
        self.git("merge", "--no-ff", "--message=Merge", branch)
        self.git("update-ref", "refs/pull/1/merge", "HEAD")
        return "refs/pull/1/merge"

    def checkout(self, ref):
        workspace = Path(tempfile.mkdtemp(prefix="work space ", dir=self.folder))
        git(workspace, "init")
        git(workspace, "remote", "add", "origin", self.repository.as_uri())
        git(workspace, "fetch", "--no-tags", "--depth=1", "origin", ref)
        git(workspace, "checkout", "--detach", "FETCH_HEAD")
        return workspace
