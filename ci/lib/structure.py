"""Holds the C sources to their layers, for ci/lint: python3 ci/lib/structure.py BUILD_FOLDER

A folder of core/ includes only folders before it in LAYERS, and no source files of the core, or of
one pack, call each other in a circle. Only some folders ask which command runs, and none searches
the text of a finding.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = """
    base regexp files manifest schema cel cel/runtime object crd loosen usage cost package
    invocation lint rewrite compare diff config engine engine/inputs engine/pass engine/objects
    engine/fit engine/advice engine/commands report cli
""".split()
KNOW_THE_COMMAND = {"config", "engine/commands", "report", "cli"}
RUNNING_COMMAND = re.compile(r"(options|result|invocation)(->|\.)command\b")
SEARCHED_TEXT = re.compile(
    r"\b(str(n?cmp|str|r?chr|c?spn|tod|toll?)|ct_str_(starts|ends|has|is|cut))\("
    r"[^;,]*(->|\.)(message|sentence|predicate|details)\b"
)


def faults_of_lines() -> Iterator[str]:
    for path in sorted(ROOT.glob("core/*/**/*.[ch]")):
        name = path.relative_to(ROOT)
        layer = "/".join(name.parts[1:-1])
        if name.parts[1] == "tests":
            continue
        if layer not in LAYERS:
            yield f"{name}: its folder is not among the layers in ci/lib/structure.py"
            continue
        allowed = LAYERS[: LAYERS.index(layer) + 1]
        for number, line in enumerate(path.read_text().splitlines(), 1):
            included = re.match(r'\s*#\s*include "([^"]+)/', line)
            if included and included[1] not in allowed:
                yield f"{name}:{number}: {layer}/ may not include {included[1]}/"
            if RUNNING_COMMAND.search(line) and layer not in KNOW_THE_COMMAND | {"invocation"}:
                yield f"{name}:{number}: {layer}/ may not ask which command runs"
            if SEARCHED_TEXT.search(line):
                yield f"{name}:{number}: a finding's text is for people; ask its other members"


def programs(build: Path) -> list[dict[Path, Path]]:
    """For the core and for each pack, the object file of each source."""
    found: dict[tuple[str, ...], dict[Path, Path]] = defaultdict(dict)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source, output = (build / entry["file"]).resolve(), Path(entry["output"])
        if "tests" in output.parts or source.is_relative_to(build):
            continue
        name = source.relative_to(ROOT)
        found[name.parts[: 2 if name.parts[0] == "rules" else 1]][name] = build / output
    return list(found.values())


def symbols(objects: dict[Path, Path], which: str) -> Iterator[tuple[Path, str]]:
    """Gives the source file and the name of each."""
    sources = {str(output): source for source, output in objects.items()}
    command = ["nm", "--portability", "--print-file-name", "--extern-only", which, *sources]
    for line in subprocess.check_output(command, text=True).splitlines():
        output, symbol = line.rsplit(": ", 1)
        yield sources[output], symbol.split()[0]


def reachable(start: Path, callees: dict[Path, set[Path]]) -> set[Path]:
    seen: set[Path] = set()
    pending = [start]
    while pending:
        new = callees[pending.pop()] - seen
        seen |= new
        pending += new
    return seen


def circles(objects: dict[Path, Path]) -> Iterator[str]:
    home = {name: file for file, name in symbols(objects, "--defined-only")}
    uses: dict[Path, list[str]] = defaultdict(list)
    for file, name in symbols(objects, "--undefined-only"):
        if name in home:
            uses[file].append(name)
    callees = {file: {home[name] for name in uses[file]} for file in objects}
    reach = {file: reachable(file, callees) for file in objects}
    groups = {tuple(sorted(to for to in reach[file] if file in reach[to])) for file in objects}
    for group in sorted(groups - {()}):
        yield "these files call each other in a circle:" + "".join(
            f"\n  {file} uses {', '.join(sorted(n for n in uses[file] if home[n] in group))}"
            for file in group
        )


def main() -> int:
    faults = list(faults_of_lines())
    for objects in programs(Path(sys.argv[1]).resolve()):
        faults += circles(objects)
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
