"""Times the commands on a folder's CRDs as one List, the way `kubectl get crd` prints it."""

import json
import subprocess
import tempfile
from pathlib import Path

from lib.timing import MB, measure_in_turns

TAIL = b'kind: List\nmetadata:\n  resourceVersion: ""\n'


def as_item(document: bytes) -> bytes:
    lines = document.rstrip(b"\n").split(b"\n")
    while not lines[0].strip() or lines[0].startswith((b"#", b"---")):
        del lines[0]
    return b"- " + b"\n".join(b"  " + line if line else line for line in lines)[2:] + b"\n"


def write_lists(program: str, files: list[Path], scratch: Path) -> list[Path]:
    """Each file must hold one CRD."""
    items = b"".join(as_item(file.read_bytes()) for file in files)
    once, twice, as_json = (scratch / name for name in ("list.yaml", "twice.yaml", "list.json"))
    once.write_bytes(b"apiVersion: v1\nitems:\n" + items + TAIL)
    twice.write_bytes(b"apiVersion: v1\nitems:\n" + items * 2 + TAIL)
    minify = [program, "strip", "--no-config", "--minify", "--keep-depth=999", str(once)]
    line = subprocess.run(minify, capture_output=True, check=True).stdout
    as_json.write_text(json.dumps(json.loads(line.removeprefix(b"---\n")), indent=4))
    return [once, as_json, twice]


def run(program: str, files: list[Path], runs: int) -> None:
    print(f"\n{'':<52}{'CPU s':>9}{'2 cores':>9}{'peak MB':>9}{'of size':>9}")
    with tempfile.TemporaryDirectory(prefix="crdtrim-bench-") as scratch:
        lists = write_lists(program, files, Path(scratch))
        sizing = [program, "size", "--no-config", "--format=json", str(lists[0])]
        report = json.loads(subprocess.run(sizing, capture_output=True, check=True).stdout)
        budget = f"--max-memory={report['total']['cost']['heap_bytes'] * 85 // 100}"
        for path in lists:
            size = path.stat().st_size
            for words in (["check"], ["strip"], ["fit", "--allow=loosen", budget]):
                lines = [[program, *words, "--no-config", f"-j{n}", str(path)] for n in (2, 1)]
                both, one = measure_in_turns(lines, runs)
                label = f"{' '.join(words[:2])} {path.name}, {size / MB:.0f} MB"
                print(
                    f"{label:<52}{both.cpu:>9.2f}{one.wall / both.wall:>9.2f}"
                    f"{both.peak_bytes / MB:>9.0f}{both.peak_bytes / size:>9.2f}"
                )
