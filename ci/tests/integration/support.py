"""What the integration tests share: scratch folders, real tools, and a reference strip."""

import atexit
import copy
import functools
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from lib.cluster import BIN

ROOT = Path(__file__).resolve().parents[3]
CRDTRIM = Path(os.environ["CRDTRIM"]).resolve()
EXAMPLE = ROOT / "testdata/example-operator"
APPLY_LIMIT = 262144
DOC_KEYWORDS = ("description", "title", "example", "externalDocs")


def temporary_folder(add_cleanup):
    """A new folder. Its name has a space, so that every test tries the quoting of paths."""
    path = Path(tempfile.mkdtemp(prefix="crdtrim test ")).resolve()
    add_cleanup(shutil.rmtree, path)
    return path


def run(*command, status=0, env=None, **options):
    """Runs a program, and fails unless it exits with `status` (None for any).

    `env` adds to an environment that has none of the caller's git, Actions or crdtrim settings.
    """
    private = ("GIT_", "GITHUB_", "CRDTRIM", "PRE_COMMIT", "XDG_", "BUILD_ROOT")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(private)}
    options.setdefault("input", "")
    inherited["no_proxy"] = "127.0.0.1"
    done = subprocess.run(
        command,
        env={**inherited, "GIT_CONFIG_GLOBAL": os.devnull, "LC_ALL": "C.UTF-8", **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=900,
        **options,
    )
    if status is not None and done.returncode != status:
        output = done.stdout[-4000:] + done.stderr[-4000:]
        raise AssertionError(f"{command} exited with {done.returncode}, not {status}:\n{output}")
    return done


def crdtrim(*args, **options):
    return run(CRDTRIM, *args, **options)


def path_with(*folders):
    return {"PATH": os.pathsep.join([*map(str, folders), os.environ["PATH"]])}


def git(folder, *args, **options):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    return run("git", *identity, *args, cwd=folder, **options)


def make_repository(folder):
    git(folder, "init", "--quiet")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--allow-empty", "--message=Start")


@functools.cache
def source_repository():
    """A git repository of the working tree, with whatever is not yet committed."""
    folder = temporary_folder(atexit.register)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")[:-1]:
        if os.path.lexists(ROOT / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name, follow_symlinks=False)
    make_repository(folder)
    return folder


def recipe(heading):
    """The code blocks of a section of docs/integrations.md."""
    page = (ROOT / "docs/integrations.md").read_text()
    section = page.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"(?s)```\w+\n(.*?)```", section)


def load_yaml(text):
    """The documents that are not empty, read by yq and so independently of crdtrim."""
    lines = run(BIN / "yq", "--output-format=json", "--indent=0", input=text).stdout.split("\n")
    return [document for line in lines if line and (document := json.loads(line)) is not None]


def remove_docs(schema):
    if isinstance(schema, dict):
        for keyword in DOC_KEYWORDS:
            schema.pop(keyword, None)
        below = [schema.get(keyword) for keyword in ("items", "additionalProperties", "not")]
        below += (schema.get("properties") or {}).values()
        for junctor in ("allOf", "anyOf", "oneOf"):
            below += schema.get(junctor) or []
        for child in below:
            remove_docs(child)


def without_docs(manifests):
    manifests = copy.deepcopy(manifests)
    for manifest in manifests:
        if manifest["kind"] == "CustomResourceDefinition":
            for version in manifest["spec"]["versions"]:
                remove_docs(version["schema"]["openAPIV3Schema"])
    return manifests


def make_crd(plural, fields):
    """A CRD as YAML. Each field adds about 1,000 bytes of documentation that is not repeated."""
    lines = [
        "apiVersion: apiextensions.k8s.io/v1",
        "kind: CustomResourceDefinition",
        "metadata:",
        f"  name: {plural}.example.com",
        "spec:",
        "  group: example.com",
        f"  names: {{kind: {plural.title()[:-1]}, plural: {plural}}}",
        "  scope: Namespaced",
        "  versions:",
        "  - name: v1",
        "    served: true",
        "    storage: true",
        "    schema:",
        "      openAPIV3Schema:",
        "        type: object",
        "        properties:",
    ]
    for number in range(fields):
        lines += [
            f"          field{number}:",
            "            description: "
            + f"This is about field {number:04}. " * 38
            + "That is all.",
            "            type: string",
        ]
    return "\n".join(lines) + "\n"


def make_object(plural, name, **fields):
    """An object of `make_crd(plural, ...)`. Its fields start on line 4."""
    head = {"apiVersion": "example.com/v1", "kind": plural.title()[:-1], "metadata": {"name": name}}
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in (head | fields).items())


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


class ScratchTest(unittest.TestCase):
    """Gives each test an empty `folder`."""

    def setUp(self):
        self.folder = temporary_folder(self.addCleanup)
