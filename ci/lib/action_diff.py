"""The steps around the action's `crdtrim diff`, which takes exactly two paths.

    prepare WORK ARGUMENT... -- PATH...    prints OLD and NEW, each ended by a NUL
    relocate WORK REPORT...                names the base's files as the repository does

WORK/base is the workspace as it was at the merge base, whose id is in WORK/commit. OLD and NEW are
folders of links, to the paths in there and in the workspace. Reports follow links.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from lib.action_base import ActionError, Checkout

MANIFEST_SUFFIXES = (".yaml", ".yml", ".json")


def in_workspace(path: str | Path) -> Path:
    relative = Path(os.path.relpath(path))
    if os.pardir in relative.parts:
        raise ActionError(f"`{path}` is outside the workspace, so it has no base")
    return relative


def configuration_in(arguments: list[str]) -> Path | None:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--config", default=".crdtrim.yaml")
    parser.add_argument("--no-config", action="store_true")
    flags, _ = parser.parse_known_args(arguments)
    return None if flags.no_config else Path(os.path.relpath(flags.config))


def load_with_ruby(text: bytes) -> Any:
    if not shutil.which("ruby"):
        raise ActionError("diff needs PyYAML or Ruby to read the configuration, or else `paths`")
    script = "puts JSON.generate(YAML.safe_load(STDIN.read))"
    done = subprocess.run(
        ["ruby", "-EUTF-8", "-ryaml", "-rjson", "-e", script], input=text, capture_output=True
    )
    return None if done.returncode else json.loads(done.stdout)


def load_yaml(text: bytes) -> Any:
    """None if it does not parse. macOS has no PyYAML, but comes with Ruby."""
    try:
        import yaml  # type: ignore[import-untyped]
    except ImportError:
        return load_with_ruby(text)
    try:
        return yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError:
        return None


def configured_paths(root: Path, file: Path | None) -> list[Path]:
    """crdtrim itself says what is wrong with a configuration."""
    if not file:
        return []
    try:
        paths = load_yaml((root / file).read_bytes())["paths"]
    except (OSError, KeyError, TypeError):
        return []
    listed = paths if isinstance(paths, list) else [paths]
    return [in_workspace(file.parent / path) for path in listed if path and isinstance(path, str)]


def find_checkout(paths: list[Path]) -> Checkout:
    """actions/checkout may have put the repository in a folder of the workspace."""
    candidates = [*reversed(paths[0].parents), paths[0]] if paths else [Path()]
    for folder in candidates:
        if (folder / ".git").exists():
            return Checkout(folder)
    raise ActionError("diff needs a git checkout; run actions/checkout first, with git installed")


def choose_commit(checkout: Checkout) -> str:
    base = os.environ["INPUT_BASE"].strip()
    if base:
        return checkout.merge_base(base)
    if not os.environ.get("GITHUB_BASE_REF"):
        raise ActionError("outside a pull request, diff needs a `base`")
    commit = checkout.merge_base(f"refs/heads/{os.environ['GITHUB_BASE_REF']}")
    is_target = os.environ.get("GITHUB_EVENT_NAME") == "pull_request_target"
    if is_target and commit == checkout.commit("HEAD"):
        raise ActionError("pull_request_target has checked out the base, not the pull request")
    return commit


def name_of_link(path: Path) -> Path:
    """The same path, so that globs match, but with no part that a walk would skip."""
    return Path(*(re.sub(r"^(?=\.|node_modules$)", "_", part) for part in path.parts))


def operand(root: Path, paths: list[Path], links: Path) -> Path:
    links.mkdir()
    present = [path for path in paths if (root / path).exists()]
    if Path() in present:
        return root
    # An archive is opened only if it is named.
    if len(paths) == 1 and (root / paths[0]).is_file():
        return root / paths[0]
    for path in present:
        if (root / path).is_file() and path.suffix not in MANIFEST_SUFFIXES:
            raise ActionError(f"`{path}` is no folder or manifest, so it must be the only path")
        if not any(parent in present for parent in path.parents):
            link = links / name_of_link(path)
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to((root / path).absolute())
    return links


def holds_crd(folder: Path) -> bool:
    files = (path for path in folder.rglob("*") if path.suffix in MANIFEST_SUFFIXES)
    return any(path.is_file() and b"openAPIV3Schema" in path.read_bytes() for path in files)


def check_moved_submodules(checkout: Checkout, before: dict[Path, str], paths: list[Path]) -> None:
    """The base has no files of a submodule, so a break in one would pass as a new CRD."""
    for folder, pin in checkout.submodules("HEAD").items():
        is_compared = any(folder.is_relative_to(path.resolve()) for path in paths)
        if is_compared and before.get(folder, pin) != pin and holds_crd(folder):
            raise ActionError(
                f"the submodule `{os.path.relpath(folder)}` holds CRDs and has moved to another"
                " commit, which the action cannot compare; name `paths` that leave it out"
            )


def prepare(work: Path, arguments: list[str]) -> list[str]:
    end = arguments.index("--")
    configuration = configuration_in(arguments[:end])
    given = [in_workspace(path) for path in arguments[end + 1 :]]
    paths = given or configured_paths(Path(), configuration)
    checkout = find_checkout(paths)
    commit = choose_commit(checkout)
    base = work / "base"
    checkout.unpack(commit, base / in_workspace(checkout.top), work / "index")
    (work / "commit").write_text(commit)

    submodules = checkout.submodules(commit)
    for path in paths:
        if not (path.exists() or (base / path).exists()):
            raise ActionError(f"`{path}` is neither in the workspace nor in the base")
        in_submodule = any(path.resolve().is_relative_to(each) for each in submodules)
        if in_submodule or not path.absolute().is_relative_to(checkout.top):
            raise ActionError(f"`{path}` belongs to another repository, so it has no base")
    # A change may move its CRDs and say so in the configuration.
    if paths and not given:
        paths += configured_paths(base, configuration)
    paths = sorted(set(paths)) or [Path()]
    check_moved_submodules(checkout, submodules, paths)
    sides = operand(base, paths, work / "old"), operand(Path(), paths, work / "new")
    return [str(side) for side in sides]


def spellings(folder: str) -> str:
    """A pattern for a folder's path in any report: as it is, in Markdown or percent-encoded."""
    return "".join(
        c if c.isascii() and c.isalnum() else rf"(?:\\?{re.escape(c)}|(?:%[0-9A-F]{{2}})+)"
        for c in f"{folder}/"
    )


def relocate(work: Path, reports: list[Path]) -> None:
    base = work / "base"
    prefix = re.compile(f"{spellings(os.path.relpath(base))}|{spellings(str(base))}")
    for report in reports:
        if report.is_file():
            report.write_text(prefix.sub("", report.read_text("utf-8")), "utf-8")


def main(step: str, folder: str, *rest: str) -> int:
    work = Path(folder).resolve()
    try:
        if step == "prepare":
            sys.stdout.buffer.writelines(os.fsencode(a) + b"\0" for a in prepare(work, [*rest]))
        else:
            relocate(work, [Path(report) for report in rest])
    except (ActionError, OSError) as error:
        print(f"crdtrim: error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
