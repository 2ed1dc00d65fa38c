"""Compiles every C source for aarch64-macos: python3 ci/lib/compile_for_mac.py ZIG BUILD_FOLDER

The flags are those of a Linux build, and the libraries' headers are this system's. Nothing is
linked, since zig has the headers of macOS but not its libiconv.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY_HEADERS = (
    "archive.h archive_entry.h check.h check_stdint.h libfyaml.h pcre2.h yaml.h zconf.h zlib.h"
).split()
# What the build gives only to sources that it leaves out here.
DEFINES = {"core/tests/fuzz/target.c": ["-DCT_ORACLE=ct_oracle_json"]}


def flags_by_source(build: Path) -> dict[Path, list[str]]:
    found = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags = [word for word in words if word.startswith(("-D", "-I", "-W", "-std="))]
        found[(build / entry["file"]).resolve()] = flags
    return found


def flags_of(source: Path, known: dict[Path, list[str]]) -> list[str]:
    """A source that the build leaves out takes the flags of its nearest neighbour."""
    nearest = max(known, key=lambda other: len(os.path.commonpath([source, other])))
    return known[nearest] + DEFINES.get(str(source.relative_to(ROOT)), [])


def main(zig: str, build: Path) -> int:
    known = flags_by_source(build)
    sources = [path for top in ("core", "rules", "plugins") for path in (ROOT / top).rglob("*.c")]
    with tempfile.TemporaryDirectory() as scratch:
        # /usr/include as a whole would hide what macOS lacks.
        for header in LIBRARY_HEADERS:
            Path(scratch, header).symlink_to(Path("/usr/include", header))

        def compiles(number: int) -> bool:
            source = sources[number]
            command = [zig, "cc", "-target", "aarch64-macos", *flags_of(source, known), "-Werror"]
            command += ["-g0", "-fno-sanitize=undefined", "-isystem", scratch, "-c", str(source)]
            return subprocess.call([*command, "-o", f"{scratch}/{number}.o"], cwd=build) == 0

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            compiled = sum(pool.map(compiles, range(len(sources))))
    print(f"{compiled} of {len(sources)} sources compiled")
    return 0 if compiled == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]).resolve()))
