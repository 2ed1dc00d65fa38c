"""Calls core/cost/memory.c itself, so that the errors reported are those of the product."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from .fit import Features

CORE = Path(__file__).resolve().parents[3] / "core"
LOAD_FIELDS = (
    "versions",
    "status_versions",
    "nodes",
    "description_bytes",
    "other_bytes",
    "omitted_bytes",
    "cel_rules",
    "cel_nodes",
    "cel_bytes",
    "shared_nodes",
    "hidden_nodes",
    "hidden_description_bytes",
    "hidden_other_bytes",
)


class _Range(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int64) for name in ("low", "likely", "high")]


class _Peaks(ctypes.Structure):
    _fields_ = [(name, _Range) for name in ("install", "upgrade")]


class CompiledModel:
    """The functions of memory.h, applied to a whole set."""

    def __init__(self) -> None:
        with tempfile.TemporaryDirectory() as directory:
            library = Path(directory) / "memory.so"
            compiler = shlex.split(os.environ.get("CC", "cc"))
            flags = ["-shared", "-fPIC", f"-I{CORE}"]
            subprocess.run([*compiler, *flags, "-o", library, CORE / "cost/memory.c"], check=True)
            self._library = ctypes.CDLL(str(library))
        self._library.ct_memory_rss.restype = _Range
        self._library.ct_memory_peaks.restype = _Peaks

    def heap(self, features: Features) -> int:
        return self._sum("ct_memory_heap", features)

    def openapi_v2(self, features: Features) -> int:
        return self._sum("ct_memory_openapi_v2", features)

    def definitions(self, features: Features) -> int:
        function = self._library.ct_memory_heap_of_definition
        function.restype = ctypes.c_int64
        return int(function(ctypes.c_int64(features["bytes"]), ctypes.c_int64(features["maps"])))

    def rss(self, heap_bytes: int) -> tuple[int, int, int]:
        rss = self._library.ct_memory_rss(ctypes.c_int64(heap_bytes))
        return rss.low, rss.likely, rss.high

    def peaks(self, crd_heap: int, inactive_heap: int) -> list[tuple[int, int, int]]:
        """The range for an installation, and that for an upgrade."""
        both = self._library.ct_memory_peaks(*map(ctypes.c_int64, (crd_heap, inactive_heap)))
        return [(peak.low, peak.likely, peak.high) for peak in (both.install, both.upgrade)]

    def _sum(self, name: str, features: Features) -> int:
        function = getattr(self._library, name)
        function.restype = ctypes.c_int64
        names = [f"{side}.{field}" for side in ("served", "unserved") for field in LOAD_FIELDS]
        shape = ctypes.c_int64 * len(names)
        # The model is linear, so one CRD may carry the load of the whole set.
        loaded = function(shape(*(features.get(name, 0) for name in names)))
        return int(loaded + (features["crds"] - 1) * function(shape()))
