"""What a fresh API server holds once a set of CRDs is installed and in use."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

from ..cluster import CRDS, Cluster, ClusterError, Json, wait_until

OPENAPI_V2 = {"Accept": "application/com.github.proto-openapi.spec.v2@v1.0+protobuf"}

# The controllers that publish discovery and OpenAPI give no sign of being done.
SETTLE_AFTER_CREATE_SECONDS = 6
SETTLE_AFTER_LIST_SECONDS = 2


def measure(crds: Sequence[Json], minor: int) -> tuple[str, dict[str, int]]:
    """The server's version and its absolute figures; subtract those of no CRDs."""
    with Cluster(minor=minor) as cluster:
        for crd in crds:
            _create(cluster, crd)
        time.sleep(SETTLE_AFTER_CREATE_SECONDS)
        # The server builds storage, validators and OpenAPI lazily. In a live cluster the
        # garbage collector and kubectl soon ask for all of them.
        for crd in crds:
            _list_objects(cluster, crd["spec"])
        time.sleep(SETTLE_AFTER_LIST_SECONDS)
        _live_heap(cluster)
        openapi_v2 = _get(cluster, "/openapi/v2", OPENAPI_V2)
        for group in cluster.request("GET", "/openapi/v3").json()["paths"].values():
            _get(cluster, group["serverRelativeURL"])
        figures = {
            "heap_bytes": _live_heap(cluster),
            "rss_bytes": _resident(cluster),
            "openapi_v2_bytes": len(openapi_v2),
        }
        return cluster.request("GET", "/version").json()["gitVersion"], figures


def _create(cluster: Cluster, crd: Json) -> None:
    # No conversion webhook runs here.
    spec = {key: value for key, value in crd["spec"].items() if key != "conversion"}
    status, body = cluster.request("POST", CRDS, {**crd, "spec": spec})
    if status != 201:
        raise ClusterError(f"{crd['metadata']['name']} was refused: {body[:500]!r}")


def _list_objects(cluster: Cluster, spec: Json) -> None:
    for version in spec["versions"]:
        if version["served"]:
            _wait_for(cluster, f"/apis/{spec['group']}/{version['name']}/{spec['names']['plural']}")


def _wait_for(cluster: Cluster, path: str) -> None:
    wait_until(lambda: cluster.request("GET", path).status == 200, path)


def _get(cluster: Cluster, path: str, headers: dict[str, str] | None = None) -> bytes:
    status, body = cluster.request("GET", path, headers=headers)
    if status != 200:
        raise ClusterError(f"GET {path} answered {status}")
    return body


def _live_heap(cluster: Cluster) -> int:
    # What Go keeps in a sync.Pool survives one collection, so force two.
    _get(cluster, "/debug/pprof/heap?gc=1")
    profile = _get(cluster, "/debug/pprof/heap?gc=1&debug=1")
    return int(re.findall(rb"^# HeapAlloc = (\d+)", profile, re.MULTILINE)[0])


def _resident(cluster: Cluster) -> int:
    status = Path(f"/proc/{cluster.server_pid}/status").read_text()
    return 1024 * int(re.findall(r"^VmRSS:\s+(\d+) kB", status, re.MULTILINE)[0])
