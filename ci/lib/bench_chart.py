"""The part of ci/bench that times `fit` of a chart, and counts its steps with callgrind."""

import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from lib.cluster import BIN, Argument
from lib.timing import MB, measure_in_turns, print_comparison

# Each of these functions is called once for each step, from another file, so none is inlined.
STEPS = {
    "passes": "ct_pool_run",
    "CRDs read": "ct_escapes_find",
    "rankings": "ct_fit_candidates",
    "read-backs": "ct_read_back",
    "all parses": "ct_tree_read",
    "packings": "ct_secret_bytes",
}
CALL = re.compile(r"^cfn=(\w+).*\ncalls=(\d+)", re.MULTILINE)


def count_calls(command: Sequence[Argument], profile: Path) -> Counter[str]:
    tool = ["valgrind", "--tool=callgrind", "--compress-strings=no"]
    env = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}", "KUBECONFIG": os.devnull}
    line = [*tool, f"--callgrind-out-file={profile}", *command]
    done = subprocess.run(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=env)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr.decode(errors='replace')[-2000:]}")
    calls: Counter[str] = Counter()
    for function, count in CALL.findall(profile.read_text(errors="replace")):
        calls[function] += int(count)
    return calls


def print_steps(fit: Sequence[Argument], profile: Path) -> None:
    """Under --render, what Helm prints of each CRD is read too, before and after the edits."""
    print(f"\n{'':<16}" + "".join(f"{step:>12}" for step in STEPS))
    for flags in ([], ["--render"]):
        calls = count_calls([*fit, *flags], profile)
        if missing := [function for function in STEPS.values() if not calls[function]]:
            raise RuntimeError(
                f"callgrind has seen no call of {', '.join(missing)}: the chart fits as it is, "
                "the program is stripped, or a function has another name"
            )
        label = " ".join(["fit", *flags])
        print(f"{label:<16}" + "".join(f"{calls[function]:>12}" for function in STEPS.values()))


def run(program: str, crds: Path, runs: int) -> None:
    with tempfile.TemporaryDirectory(prefix="crdtrim-bench-") as scratch:
        chart = Path(scratch, "chart")
        shutil.copytree(crds, chart / "templates")
        (chart / "Chart.yaml").write_text("apiVersion: v2\nname: chart\nversion: 1.0.0\n")
        fit: list[Argument] = [program, "fit", "--no-config", "-j2", chart]
        helm: list[Argument] = [BIN / "helm", "template", "--kubeconfig", os.devnull, chart]
        of_fit, of_helm = measure_in_turns([fit, helm], runs)
        print_comparison("fit of a chart against helm template", of_fit.cpu, of_helm.cpu)
        print(f"fit of a chart takes {of_fit.peak_bytes / MB:.0f} MB")
        if shutil.which("valgrind"):
            print_steps(fit, Path(scratch, "profile"))
        else:
            print("install valgrind to count how often it reads and ranks a CRD")
