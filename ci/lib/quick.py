"""Runs chosen unit, command-line and golden tests side by side, for ci/test --quick.

python3 ci/lib/quick.py BUILD_FOLDER [PATTERN]

A test runs if the pattern, a regular expression, matches its name in any case. Names are such as
unit/regexp, cli/test_diff.Kinds.test_enum and golden/config-keys.
"""

import os
import re
import subprocess
import sys
import unittest
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CI = Path(__file__).resolve().parents[1]
Job = tuple[str, list[str]]


def test_ids(suite: unittest.TestSuite) -> Iterator[str]:
    for each in suite:
        if isinstance(each, unittest.TestSuite):
            yield from test_ids(each)
        else:
            yield each.id()


def unit_jobs(build: str, wanted: re.Pattern[str]) -> list[Job]:
    listed = subprocess.check_output(["meson", "test", "-C", build, "--list"], text=True)
    names = [line for line in listed.splitlines() if re.fullmatch(r"[\w-]+", line)]
    chosen = [name for name in names if wanted.search(f"unit/{name}")]
    command = ["meson", "test", "-C", build, "--print-errorlogs", *chosen]
    return [("unit", command)] if chosen else []


def cli_jobs(wanted: re.Pattern[str]) -> list[Job]:
    """One for each class of tests."""
    loader = unittest.TestLoader()
    by_class: dict[str, list[str]] = defaultdict(list)
    for name in test_ids(loader.discover(str(CI / "tests/cli"))):
        if wanted.search(f"cli/{name}"):
            by_class[name.rpartition(".")[0]].append(name)
    if loader.errors:
        sys.exit("\n".join(map(str, loader.errors)))
    unittests = [sys.executable, "-m", "unittest"]
    return [(f"cli/{name}", [*unittests, *tests]) for name, tests in by_class.items()]


def golden_jobs(wanted: re.Pattern[str]) -> list[Job]:
    cases = sorted(case.name for case in CI.parent.glob("testdata/cases/*/"))
    chosen = [name for name in cases if wanted.search(f"golden/{name}")]
    return [("golden", [str(CI / "golden"), *chosen])] if chosen else []


def run(job: Job) -> bool:
    name, command = job
    env = {**os.environ, "PYTHONPATH": f"{CI}:{CI / 'tests/cli'}"}
    done = subprocess.run(command, env=env, capture_output=True, check=False)
    if done.returncode:
        sys.stdout.buffer.write(b"FAIL %s\n%s%s\n" % (name.encode(), done.stdout, done.stderr))
    return done.returncode == 0


def main() -> int:
    sys.path.insert(0, str(CI))
    wanted = re.compile(sys.argv[2] if len(sys.argv) > 2 else "", re.IGNORECASE)
    jobs = unit_jobs(sys.argv[1], wanted) + golden_jobs(wanted) + cli_jobs(wanted)
    if not jobs:
        sys.exit(f"no test matches {wanted.pattern}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = sum(pool.map(run, jobs))
    print(f"{passed} of {len(jobs)} groups of tests passed")
    return 0 if passed == len(jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
