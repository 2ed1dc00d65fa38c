"""What a fresh API server holds once a set of CRDs is installed and in use, and at its peak."""

import copy
import re
import time
from collections.abc import Sequence
from pathlib import Path

from ..cluster import CRDS, Cluster, ClusterError, Json, Reply, wait_until

OPENAPI_V2 = {"Accept": "application/com.github.proto-openapi.spec.v2@v1.0+protobuf"}
APPLY = {"Content-Type": "application/apply-patch+yaml"}
DEFINITION_VERSION = "apiextensions.crossplane.io/v1alpha1"
DEFINITIONS = f"/apis/{DEFINITION_VERSION}/managedresourcedefinitions"

# The controllers that publish discovery and OpenAPI give no sign of being done.
SETTLE_AFTER_CREATE_SECONDS = 6
SETTLE_AFTER_LIST_SECONDS = 2


def measure(crds: Sequence[Json], minor: int) -> tuple[str, dict[str, int]]:
    """The server's version and its absolute figures; subtract those of no CRDs."""
    with Cluster(minor=minor) as cluster:
        for crd in crds:
            _create(cluster, crd)
        openapi_v2_bytes = _use(cluster, crds, collect=True)
        figures = {
            "heap_bytes": _live_heap(cluster),
            "rss_bytes": _status_bytes(cluster, "VmRSS"),
            "openapi_v2_bytes": openapi_v2_bytes,
        }
        return cluster.request("GET", "/version").json()["gitVersion"], figures


def measure_peaks(crds: Sequence[Json], definer: Json | None = None) -> dict[str, int]:
    """The most that was resident by the end of an installation, and of an upgrade after it.

    With `definer`, the CRD of Crossplane's ManagedResourceDefinitions, each CRD is installed as an
    inactive definition. The figures are absolute; subtract those of no CRDs.
    """
    with Cluster() as cluster:
        if definer:
            _create(cluster, definer)
            _list_objects(cluster, definer["spec"])

        def roll_out(release: Sequence[Json]) -> int:
            for crd in release:
                _apply(cluster, as_definition(crd) if definer else crd)
            _use(cluster, [] if definer else release, collect=False)
            return _status_bytes(cluster, "VmHWM")

        return {
            "install_peak_bytes": roll_out(crds),
            # This collects the garbage, as the server would before the day of an upgrade.
            "heap_bytes": _live_heap(cluster),
            "upgrade_peak_bytes": roll_out([_with_new_field(crd) for crd in crds]),
        }


def as_definition(crd: Json) -> Json:
    return {
        "apiVersion": DEFINITION_VERSION,
        "kind": "ManagedResourceDefinition",
        "metadata": {"name": crd["metadata"]["name"]},
        "spec": {**_without_conversion(crd)["spec"], "state": "Inactive"},
    }


def _with_new_field(crd: Json) -> Json:
    changed = copy.deepcopy(crd)
    for version in changed["spec"]["versions"]:
        root = version["schema"]["openAPIV3Schema"]
        root.setdefault("properties", {})["addedByUpgrade"] = {"type": "string"}
    return changed


def _without_conversion(crd: Json) -> Json:
    # No conversion webhook runs here.
    return {**crd, "spec": {k: v for k, v in crd["spec"].items() if k != "conversion"}}


def _create(cluster: Cluster, crd: Json) -> None:
    _expect_stored(crd, cluster.request("POST", CRDS, _without_conversion(crd)))


def _apply(cluster: Cluster, manifest: Json) -> None:
    folder = CRDS if manifest["kind"] == "CustomResourceDefinition" else DEFINITIONS
    path = f"{folder}/{manifest['metadata']['name']}?fieldManager=calibrate"
    _expect_stored(manifest, cluster.request("PATCH", path, _without_conversion(manifest), APPLY))


def _expect_stored(manifest: Json, reply: Reply) -> None:
    if reply.status not in (200, 201):
        raise ClusterError(f"{manifest['metadata']['name']} was refused: {reply.body[:500]!r}")


def _use(cluster: Cluster, crds: Sequence[Json], collect: bool) -> int:
    """Returns the size of OpenAPI v2. With `collect`, garbage is collected before it is built."""
    time.sleep(SETTLE_AFTER_CREATE_SECONDS)
    # The server builds storage, validators and OpenAPI lazily. In a live cluster the
    # garbage collector and kubectl soon ask for all of them.
    for crd in crds:
        _list_objects(cluster, crd["spec"])
    time.sleep(SETTLE_AFTER_LIST_SECONDS)
    if collect:
        _live_heap(cluster)
    openapi_v2 = _get(cluster, "/openapi/v2", OPENAPI_V2)
    for group in cluster.request("GET", "/openapi/v3").json()["paths"].values():
        # A group that has changed since the list was made would redirect its address.
        _get(cluster, group["serverRelativeURL"].partition("?")[0])
    return len(openapi_v2)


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


def _status_bytes(cluster: Cluster, name: str) -> int:
    status = Path(f"/proc/{cluster.server_pid}/status").read_text()
    return 1024 * int(re.findall(rf"^{name}:\s+(\d+) kB", status, re.MULTILINE)[0])
