"""The CPU that `check` takes for a byte of a whole repository, beside a folder of plain CRDs."""

from collections.abc import Sequence
from pathlib import Path

from lib.cluster import Argument
from lib.timing import MB, measure, typical

SUFFIXES = (".yaml", ".yml", ".json")


def manifest_bytes(folder: Path) -> int:
    """A chart's other files are read too and do not count, so the ratio errs high."""
    files = (file for file in folder.rglob("*") if file.suffix.lower() in SUFFIXES)
    size = sum(file.stat().st_size for file in files if file.is_file() and not file.is_symlink())
    if not size:
        raise RuntimeError(f"there are no YAML or JSON files in {folder}")
    return size


def run(program: str, crds: Path, repositories: Sequence[Path], runs: int) -> None:
    folders = [crds, *repositories]
    sizes = [manifest_bytes(folder) for folder in folders]
    lines: list[list[Argument]] = [[program, "check", "--no-config", "-j1", f] for f in folders]
    # A repository's tests may hold files that are broken on purpose, which gives status 2.
    rounds = [[measure(line, statuses=(0, 1, 2)) for line in lines] for _ in range(runs)]
    seconds = [typical(usages).cpu for usages in zip(*rounds, strict=True)]
    print(f"{'check -j1':<40}{'MB':>9}{'CPU s':>9}{'per byte':>9}")
    for folder, size, cpu in zip(folders, sizes, seconds, strict=True):
        ratio = cpu / size / (seconds[0] / sizes[0])
        print(f"{folder.resolve().name:<40}{size / MB:>9.1f}{cpu:>9.3f}{ratio:>9.1f}")
