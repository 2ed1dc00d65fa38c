"""Fits the recorded peaks and the heap of definitions, and compares memory.c with them."""

from dataclasses import dataclass

from ..cluster import Json
from .compiled import CompiledModel
from .fit import Features, Model, fit, predict
from .report import HEAP_TOLERANCE, ROUNDING_TOLERANCE
from .sets import DEFINITIONS, DEFINITIONS_FITTED, PEAKS_FITTED

DEFINITION_TERMS = ("bytes", "maps")
PEAK_TERMS = ("crd_heap", "inactive_heap")
PEAKS = ("install_peak_bytes", "upgrade_peak_bytes")
# When the collector happens to run moves a peak by this much, however small the set.
NOISE_BYTES = 20 * 2**20


@dataclass(frozen=True)
class Run:
    """One run of one set. Its figures are what it adds to the same run without the set."""

    name: str
    # With the estimated heap, since that is all that the product has to go by.
    features: Features
    added: dict[str, int]

    @property
    def is_fitted(self) -> bool:
        return self.name in PEAKS_FITTED or self.name in DEFINITIONS_FITTED


def read_runs(data: Json, compiled: CompiledModel) -> list[Run]:
    runs = []
    for name, entry in data["sets"].items():
        features = {**entry["features"], "crd_heap": 0, "inactive_heap": 0}
        if name in DEFINITIONS:
            empty, features["inactive_heap"] = "empty_with_definer", compiled.definitions(features)
        else:
            empty, features["crd_heap"] = "empty", compiled.heap(features)
        for run in entry["runs"]:
            runs.append(Run(name, features, {key: run[key] - data[empty][key] for key in run}))
    return runs


def print_fit(data: Json) -> None:
    """The peaks are fitted to the heap that memory.c estimates, so bring that up to date first."""
    runs = read_runs(data, CompiledModel())
    for figure in ("heap_bytes", *PEAKS):
        print("Bytes of a definition's heap:" if figure == "heap_bytes" else f"{figure}:")
        for term, weight in _fit(runs, figure).items():
            print(f"  {term:28}{weight:12.2f}")


def check(data: Json) -> list[str]:
    """Prints the errors of memory.c, and returns what is wrong with it."""
    compiled = CompiledModel()
    runs = read_runs(data, compiled)
    refits = {figure: _fit(runs, figure) for figure in ("heap_bytes", *PEAKS)}
    faults = []
    print(f"{'Peaks, in MiB':44}{'heap':>16}{'install':>16}{'upgrade':>16}")
    for run in sorted(runs, key=lambda run: not run.is_fitted):
        heap, inactive = run.features["crd_heap"], run.features["inactive_heap"]
        likely = {"heap_bytes": heap + inactive}
        if abs(likely["heap_bytes"] / run.added["heap_bytes"] - 1) > HEAP_TOLERANCE:
            faults.append(f"{run.name}: the heap is off")
        for figure, peak in zip(PEAKS, compiled.peaks(heap, inactive), strict=True):
            low, likely[figure], high = peak
            if not low - NOISE_BYTES <= run.added[figure] <= high + NOISE_BYTES:
                faults.append(f"{run.name}: {figure} is out of range")
        faults += [
            f"{run.name}: memory.c disagrees with `ci/calibrate fit` on {figure}"
            for figure in (likely if inactive else PEAKS)
            if abs(likely[figure] / predict(refits[figure], run.features) - 1) > ROUNDING_TOLERANCE
        ]
        cells = (f"{run.added[f] / 2**20:8.1f}{likely[f] / run.added[f] - 1:+8.1%}" for f in likely)
        print(f"  {run.name:32}{'fitted' if run.is_fitted else 'held out':10}{''.join(cells)}")
    return faults


def _fit(runs: list[Run], figure: str) -> Model:
    of_heap = figure == "heap_bytes"
    fitted = [run for run in runs if run.is_fitted and (run.name in DEFINITIONS or not of_heap)]
    terms = DEFINITION_TERMS if of_heap else PEAK_TERMS
    return fit(terms, [(run.features, run.added[figure]) for run in fitted])
