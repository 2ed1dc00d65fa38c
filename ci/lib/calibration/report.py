"""Fits the recorded measurements, and compares memory.c with them."""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass

from ..cluster import Json
from .compiled import LOAD_FIELDS, CompiledModel
from .fit import Features, fit, leave_one_out, predict
from .sets import FITTED, LOOSENED, ORDINARY

# `all` sums served and unserved versions, so a `served` term is what serving adds. Serving a
# version can thus never be predicted to save memory. Likewise `published` is the part of `served`
# that is not hidden from OpenAPI v2.
HEAP_TERMS = (
    "crds",
    "all.versions",
    "all.nodes",
    "all.unshared_nodes",
    "all.description_bytes",
    "all.other_bytes",
    "all.cel_rules",
    "all.cel_nodes",
    "all.cel_bytes",
    "served.versions",
    "served.status_versions",
    "served.nodes",
    "served.description_bytes",
    "served.other_bytes",
    "published.nodes",
    "published.description_bytes",
    "published.other_bytes",
)
OPENAPI_V2_TERMS = (
    "served.versions",
    "served.status_versions",
    "published.description_bytes",
    "published.other_bytes",
)

HEAP_TOLERANCE = 0.15
ROUNDING_TOLERANCE = 0.005


@dataclass(frozen=True)
class Measured:
    """One set. Its figures are what it adds to an empty server."""

    name: str
    features: Features
    heap: int
    rss: int
    openapi_v2: int


def read_sets(data: Json) -> list[Measured]:
    figures = ("heap_bytes", "rss_bytes", "openapi_v2_bytes")
    return [
        Measured(name, _terms(entry["features"]), *(entry[f] - data["empty"][f] for f in figures))
        for name, entry in data["sets"].items()
    ]


def print_fit(sets: list[Measured]) -> None:
    """The coefficients for memory.c, and each set's error under a fit to all the others."""
    fitted = _fitted(sets)
    for title, terms, values in (
        ("heap", HEAP_TERMS, {each.name: each.heap for each in sets}),
        ("OpenAPI v2", OPENAPI_V2_TERMS, {each.name: each.openapi_v2 for each in sets}),
    ):
        print(f"Bytes of {title}, fitted to {len(fitted)} sets:")
        for term, weight in fit(terms, [(s.features, values[s.name]) for s in fitted]).items():
            print(f"  {term:28}{weight:12.2f}")
        errors = leave_one_out(terms, [(s.features, values[s.name]) for s in sets])
        print(f"  leaving out each of all {len(sets)} sets in turn: {_summary(errors)}")
        for each, error in zip(sets, errors, strict=True):
            if abs(error) > HEAP_TOLERANCE:
                print(f"    {each.name:30}{error:+8.1%}")
    ratios = [each.rss / each.heap for each in fitted]
    low, likely, high = min(ratios), statistics.median(ratios), max(ratios)
    print(f"RSS for a byte of heap: low {low:.2f}, likely {likely:.2f}, high {high:.2f}")


def check(sets: list[Measured], on_oldest: list[Measured]) -> list[str]:
    """Prints the errors of memory.c, and returns what is wrong with it."""
    compiled = CompiledModel()
    refit = fit(HEAP_TERMS, [(each.features, each.heap) for each in _fitted(sets)])
    _print_errors("Fitted", _fitted(sets), compiled)
    faults = [
        f"{each.name}: memory.c disagrees with `ci/calibrate fit`"
        for each in sets
        if abs(compiled.heap(each.features) / predict(refit, each.features) - 1)
        > ROUNDING_TOLERANCE
    ]
    for title, held_out in (
        ("Held out", [each for each in sets if each.name in ORDINARY]),
        ("Held out, loosened", [each for each in sets if each.name in LOOSENED]),
        ("On the oldest server", on_oldest),
    ):
        for name, error in _print_errors(title, held_out, compiled).items():
            if abs(error) > HEAP_TOLERANCE:
                faults.append(f"{name} ({title.lower()}): the heap is off by {error:+.1%}")
    return faults


def _print_errors(title: str, sets: list[Measured], compiled: CompiledModel) -> dict[str, float]:
    """Prints a table, and returns each set's error in heap."""
    if not sets:
        return {}
    print(f"{title:40}{'CRDs':>5}{'heap MiB':>10}{'heap':>8}{'OpenAPI':>9}{'RSS':>8}")
    errors = {}
    for each in sets:
        heap = compiled.heap(each.features)
        low, likely, high = compiled.rss(heap)
        errors[each.name] = heap / each.heap - 1
        openapi_error = compiled.openapi_v2(each.features) / each.openapi_v2 - 1
        print(
            f"  {each.name:38}{each.features['crds']:5}{each.heap / 2**20:10.1f}"
            f"{errors[each.name]:+8.1%}{openapi_error:+9.1%}"
            f"{likely / each.rss - 1:+8.1%}{'' if low <= each.rss <= high else ' out of range'}"
        )
    print(f"  heap: {_summary(errors.values())}")
    return errors


def _fitted(sets: list[Measured]) -> list[Measured]:
    return [each for each in sets if each.name in FITTED]


def _terms(features: Features) -> Features:
    terms = dict(features)
    for field in LOAD_FIELDS:
        terms[f"all.{field}"] = terms.get(f"served.{field}", 0) + terms.get(f"unserved.{field}", 0)
    terms["all.unshared_nodes"] = terms["all.nodes"] - terms["all.shared_nodes"]
    for field in ("nodes", "description_bytes", "other_bytes"):
        hidden = terms.get(f"served.hidden_{field}", 0)
        terms[f"published.{field}"] = terms.get(f"served.{field}", 0) - hidden
    return terms


def _summary(errors: Iterable[float]) -> str:
    sizes = [abs(error) for error in errors]
    return f"median error {statistics.median(sizes):.1%}, worst {max(sizes):.1%}"
