"""A real server's verdict on the CEL of a schema, and the exact cost that it estimates.

The server prints only a rounded ratio of a schema's total cost to its budget. A ballast of known
cost (a rule of cost 1 on the items of a list with `maxItems: N`) moves the total to a point where
the printed text changes. That is exact up to 10^10, beyond which the server prints no figure.
"""

import bisect
import http.client
import json
import re
import ssl
import threading
from typing import NamedTuple
from urllib.parse import urlsplit

from generated import array, rule, version
from lib.cluster import CRDS, REQUEST_SECONDS, Cluster, ClusterError, Json

BUDGET = 10**8
CEILING = 100 * BUDGET
BEYOND = CEILING + 1  # stands for every cost above the ceiling

TOTAL = re.compile(r"entire OpenAPIv3 schema exceeds budget by factor of (more than )?([\d.]+)x")
COST = re.compile(r"exceeds budget by factor|contributed to estimated rule cost total")
PANIC = "the server hung up without an answer"


class Verdict(NamedTuple):
    kind: str  # "accepted", "costly" (refused for cost alone) or "invalid"
    reason: str = ""


def manifest(*roots: Json, group: str = "example.com") -> Json:
    """A CRD with one version for each schema."""
    versions = [version(f"v{n + 1}", root, storage=n == 0) for n, root in enumerate(roots)]
    names = {"kind": "Widget", "plural": "widgets"}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"widgets.{group}"},
        "spec": {"group": group, "names": names, "scope": "Cluster", "versions": versions},
    }


def printed(total: int) -> float:
    """The ratio that the server prints for a total, as a number that never falls."""
    if total <= BUDGET:
        return 0
    if total > CEILING:
        return float("inf")
    ratio = total / BUDGET
    return float(f"{ratio:.6f}" if ratio < 1.5 else f"{ratio:.1f}")


def totals_printed_as(ratio: float) -> range:
    totals = range(BEYOND + 1)
    low = bisect.bisect_left(totals, ratio, key=printed)
    return range(low, bisect.bisect_right(totals, ratio, key=printed))


def ballast_to_edge(cost: int) -> int:
    """The largest ballast that leaves the text for `cost` as it is."""
    return totals_printed_as(printed(cost))[-1] - cost


class Server:
    """Dry-run creates, over one kept-alive connection for each thread."""

    def __init__(self, cluster: Cluster) -> None:
        config = json.loads(cluster.kubeconfig.read_text())
        server = config["clusters"][0]["cluster"]
        self._address = urlsplit(server["server"]).netloc
        self._context = ssl.create_default_context(cafile=server["certificate-authority"])
        self._token = config["users"][0]["user"]["token"]
        self._connections: dict[int, http.client.HTTPSConnection] = {}

    def close(self) -> None:
        for connection in self._connections.values():
            connection.close()

    def verdict(self, root: Json) -> Verdict:
        messages = [cause["message"] for cause in self._causes(root)]
        if faults := [each for each in messages if not COST.search(each)]:
            # The server repeats the whole entry before it says what is wrong.
            return Verdict("invalid", re.sub(r"(?s)^Invalid value: \S*\{.*?\}: ", "", faults[0]))
        return Verdict("costly", messages[0]) if messages else Verdict("accepted")

    def costs(self, root: Json, cost: int) -> bool:
        """Whether that is the total of a schema that compiles. Takes one request."""
        if cost > CEILING:
            return self._ratios(root, 0) == [printed(cost)]
        ballast = ballast_to_edge(cost)
        expected = [printed(cost + ballast), printed(cost + ballast + 1)]
        return self._ratios(root, ballast, ballast + 1) == expected

    def cost(self, root: Json) -> int:
        """The total of a schema that compiles, by bisection. At most BEYOND."""
        low, high, ballast = 0, BEYOND, BUDGET
        while low < high:
            (ratio,) = self._ratios(root, ballast)
            totals = totals_printed_as(ratio)
            low = max(low, totals[0] - ballast)
            if totals[-1] < BEYOND:
                high = min(high, totals[-1] - ballast)
            ballast = ballast_to_edge((low + high) // 2)
        if low > high:
            raise ClusterError("the server's answers about a cost contradict each other")
        return low

    def _ratios(self, root: Json, *ballasts: int) -> list[float]:
        """What is printed with each ballast. The budget is a version's, so each gets a version."""
        roots = []
        for ballast in ballasts:
            weight = array({"type": "boolean", **rule("self")}, {"maxItems": ballast})
            roots.append(
                {**root, "properties": {**root.get("properties", {}), "zzBallast": weight}}
            )
        ratios = [0.0] * len(ballasts)
        for cause in self._causes(*roots):
            if total := TOTAL.search(cause["message"]):
                index = re.match(r"spec\.versions\[(\d+)\]", cause["field"])
                ratios[int(index[1]) if index else 0] = float("inf" if total[1] else total[2])
        return ratios

    def _causes(self, *roots: Json) -> list[Json]:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = http.client.HTTPSConnection(
                self._address, context=self._context, timeout=REQUEST_SECONDS
            )
        connection = self._connections[thread]
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        body = json.dumps(manifest(*roots), separators=(",", ":")).encode()
        connection.request("POST", f"{CRDS}?dryRun=All", body, headers)
        try:
            response = connection.getresponse()
        except http.client.RemoteDisconnected:
            # Some rules make the validator panic. Had the server died, the next call would say so.
            return [{"field": "", "message": PANIC}]
        reply = response.read()
        if response.status == 201:
            return []
        if response.status != 422:
            raise ClusterError(f"the server answered {response.status}: {reply[:1000]!r}")
        causes: list[Json] = json.loads(reply)["details"]["causes"]
        return causes
