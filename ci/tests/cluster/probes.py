"""Things that a client does with a CRD, each of which gives what the client sees.

A probe is run before and after the CRD is updated. The server spares the unchanged fields of a
stored object from new validation, so each run writes a fresh object unless it says otherwise.
"""

import itertools
from collections.abc import Callable
from typing import Any, NamedTuple

from lib.cluster import Cluster, Json, Reply
from storage import APPLY

_serial = itertools.count(1)


class Refused(NamedTuple):
    """As an expectation, it holds a part of the message."""

    message: str


def fulfils(seen: Any, expected: Any) -> bool:
    if isinstance(seen, Refused) and isinstance(expected, Refused):
        return expected.message in seen.message
    return bool(seen == expected)


def part_of(reply: Reply, key: str) -> Any:
    if reply.status >= 300:
        return Refused(f"{reply.status} {reply.body.decode()}".replace('\\"', '"'))
    return reply.json().get(key)


class Client:
    """It was written for one CRD, and learns nothing of an update."""

    def __init__(self, cluster: Cluster, crd: Json) -> None:
        self.cluster = cluster
        self.group: str = crd["spec"]["group"]

    def get(self, path: str, version: str = "v1") -> Reply:
        return self.cluster.request("GET", f"/apis/{self.group}/{version}{path}")

    def create(self, content: Json, version: str = "v1", query: str = "") -> Reply:
        url = f"/apis/{self.group}/{version}/widgets{query}"
        return self.cluster.request("POST", url, self._manifest(version, content))

    def apply(self, name: str, manager: str, spec: Json, force: bool) -> Reply:
        url = f"/apis/{self.group}/v1/widgets/{name}?fieldManager={manager}&force={force}"
        content = {"metadata": {"name": name}, "spec": spec}
        return self.cluster.request("PATCH", url, self._manifest("v1", content), APPLY)

    def _manifest(self, version: str, content: Json) -> Json:
        head = {"apiVersion": f"{self.group}/{version}", "kind": "Widget"}
        return {**head, "metadata": {"name": fresh_name()}, **content}


Probe = Callable[[Client], Any]


def fresh_name() -> str:
    return f"widget-{next(_serial)}"


def creates(spec: Json, version: str = "v1") -> Probe:
    """Sees the spec as it would be stored."""
    return lambda client: part_of(client.create({"spec": spec}, version, "?dryRun=All"), "spec")


def creates_status(status: Json) -> Probe:
    return lambda client: part_of(client.create({"status": status}), "status")


def applies(*writes: tuple[str, Json], force: bool = False) -> Probe:
    """Each manager applies its spec in turn. Sees the last answer."""

    def probe(client: Client) -> Any:
        name = fresh_name()
        return [part_of(client.apply(name, *write, force), "spec") for write in writes][-1]

    return probe


def takes_over(created: Json, applied: Json) -> Probe:
    """One manager creates the object, and another applies to it. Sees the last answer."""

    def probe(client: Client) -> Any:
        name = fresh_name()
        client.create({"metadata": {"name": name}, "spec": created})
        return part_of(client.apply(name, "second", applied, False), "spec")

    return probe


def reads(spec: Json, path: str = "", key: str = "spec", version: str = "v1") -> Probe:
    """Only its first run stores the object. `path` is that of a subresource."""

    def probe(client: Client) -> Any:
        status = {"count": 1, "selector": "a=b"}
        client.create({"metadata": {"name": "kept"}, "spec": spec, "status": status})
        return part_of(client.get(f"/widgets/kept{path}", version), key)

    return probe


def lists(key: str, query: str = "") -> Probe:
    return lambda client: part_of(client.get(f"/widgets{query}"), key)


def discovers(key: str) -> Probe:
    """Sees the names that kubectl would resolve."""
    return lambda client: (client.get("").json().get("resources") or [{}])[0].get(key)
