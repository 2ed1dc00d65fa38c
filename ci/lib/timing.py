"""What the benchmarks share. Peak memory comes from GNU time."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from lib.cluster import Argument

MB = 1e6


class Usage(NamedTuple):
    cpu: float
    wall: float
    peak_bytes: int


def measure(command: Sequence[Argument], statuses: Sequence[int], says: str = "") -> Usage:
    """Fails unless the command ends in one of `statuses`, with `says` on standard error."""
    # A child of Python would inherit its peak memory; a child of `time` inherits next to nothing.
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            ["time", "--quiet", "--format=%M", f"--output={peak.name}", *command],
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        said = errors.read().decode(errors="replace")
        if process.returncode not in statuses or says not in said:
            raise RuntimeError(f"{command} ended with status {process.returncode}:\n{said[:2000]}")
        return Usage(usage.ru_utime + usage.ru_stime, wall, int(peak.read()) * 1024)


def typical(usages: Iterable[Usage]) -> Usage:
    """The median time and the most memory of several runs.

    On a shared machine the best run is a lucky one, and a ratio of two such runs is noise.
    """
    cpu, wall, peak = zip(*usages, strict=True)
    return Usage(median(cpu), median(wall), max(peak))


def measure_in_turns(lines: Sequence[Sequence[Argument]], runs: int) -> list[Usage]:
    # Taking turns spreads the machine's other load over all the cases. Every other round goes
    # backwards, because a run finds the memory that the one before it freed ready for use.
    rounds = []
    for number in range(runs):
        step = -1 if number % 2 else 1
        rounds.append([measure(line, statuses=(0, 1)) for line in lines[::step]][::step])
    return [typical(usages) for usages in zip(*rounds, strict=True)]


def print_comparison(label: str, first: float, second: float) -> None:
    print(f"{label}: {first:.3f} and {second:.3f} s of CPU, {first / second:.2f} times")


def print_heading() -> None:
    print(f"{'':<28}{'CPU s':>9}{'wall s':>9}{'peak MB':>9}")


def print_usage(label: str, usage: Usage) -> None:
    print(f"{label:<28}{usage.cpu:>9.3f}{usage.wall:>9.3f}{usage.peak_bytes / MB:>9.1f}")


def yaml_files(folder: Path) -> list[Path]:
    found = folder.resolve().rglob("*")
    files = sorted(file for file in found if file.suffix.lower() in (".yaml", ".yml"))
    if not files:
        raise RuntimeError(f"there are no YAML files in {folder}")
    return files


def prepare(tools: Sequence[str] = ()) -> str:
    """Installs and builds what is missing, and gives the program's path."""
    script = (
        '. "$0"; install_packages time; install_tools "$@"; choose_program; printf %s "$CRDTRIM"'
    )
    common = Path(__file__).resolve().parent / "common.sh"
    done = subprocess.run(["bash", "-c", script, common, *tools], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def write_next_release(old: Path, new: Path) -> None:
    """The dearest kind of release to compare: no CRD is left as it was."""
    new.mkdir()
    for number, file in enumerate(yaml_files(old)):
        text = file.read_bytes().replace(b"description: The ", b"description: A ")
        (new / f"{number:06}-{file.name}").write_bytes(text.replace(b" region:\n", b" area:\n"))
