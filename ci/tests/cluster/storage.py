"""What a server makes of an object, in a form that compares between copies of one CRD."""

import json
from typing import Any, NamedTuple

from lib.cluster import Cluster, Json, Reply

APPLY = {"Content-Type": "application/apply-patch+yaml"}
SERVERS_OWN = ("uid", "resourceVersion", "creationTimestamp", "managedFields")

Path = tuple[str, ...]


class Outcome(NamedTuple):
    status: int
    stored: Json | None = None
    owned: frozenset[tuple[str, Path]] = frozenset()  # by manager, version and subresource
    conflicts: list[tuple[str, str]] | None = None


def in_group(crd: Json, group: str) -> Json:
    name = f"{crd['spec']['names']['plural']}.{group}"
    return {**crd, "metadata": {"name": name}, "spec": {**crd["spec"], "group": group}}


def regrouped(crd: Json, prefix: str) -> Json:
    """A copy that can be installed beside it."""
    return in_group(crd, f"{prefix}.{crd['spec']['group']}")


def leaves(fields: Json, path: Path = ()) -> set[Path]:
    """Of a `fieldsV1`, with its "." entries."""
    inner = [leaves(value, (*path, key)) for key, value in fields.items()]
    return set().union(*inner) if inner else {path}


def outcome_of(reply: Reply) -> Outcome:
    answer: Any = reply.json()
    if reply.status == 409:
        causes = answer["details"]["causes"]
        conflicts = sorted((each["field"], each["message"].split('"')[1]) for each in causes)
        return Outcome(409, conflicts=conflicts)
    if reply.status >= 300:
        return Outcome(reply.status, {"message": answer["message"]})
    owned: set[tuple[str, Path]] = set()
    for entry in answer["metadata"].get("managedFields", []):
        version = entry["apiVersion"].split("/")[1]
        owner = f"{entry['manager']} {version} {entry.get('subresource', '')}"
        owned |= {(owner, path) for path in leaves(entry["fieldsV1"])}
    metadata = {k: v for k, v in answer["metadata"].items() if k not in SERVERS_OWN}
    version = answer["apiVersion"].split("/")[1]
    stored = {**answer, "apiVersion": version, "metadata": metadata}
    return Outcome(reply.status, stored, frozenset(owned))


class Write(NamedTuple):
    """A server-side apply. `content` is an object without its apiVersion and kind."""

    manager: str
    version: str
    content: Json
    force: bool = False
    subresource: str = ""

    def send(self, cluster: Cluster, crd: Json, *, dry_run: bool = False) -> Outcome:
        spec = crd["spec"]
        api_version = f"{spec['group']}/{self.version}"
        scope = "namespaces/default/" if spec["scope"] == "Namespaced" else ""
        name = self.content["metadata"]["name"]
        url = f"/apis/{api_version}/{scope}{spec['names']['plural']}/{name}{self.subresource}"
        query = f"fieldManager={self.manager}&force={json.dumps(self.force)}&fieldValidation=Strict"
        query += "&dryRun=All" if dry_run else ""
        body = {**self.content, "apiVersion": api_version, "kind": spec["names"]["kind"]}
        return outcome_of(cluster.request("PATCH", f"{url}?{query}", body, APPLY))


def unequal_values(a: Any, b: Any, path: str = "") -> list[str]:
    if isinstance(a, dict) and isinstance(b, dict):
        pairs = [(key, a.get(key, "absent"), b.get(key, "absent")) for key in sorted({*a, *b})]
    elif isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        pairs = [(str(i), *pair) for i, pair in enumerate(zip(a, b, strict=True))]
    else:
        return [] if json.dumps(a) == json.dumps(b) else [f"{path} was {a} and is {b}"]
    return [each for key, x, y in pairs for each in unequal_values(x, y, f"{path}.{key}")]


def difference(expected: Outcome, found: Outcome) -> str:
    """Empty if there is none."""
    if (expected.status, expected.conflicts) != (found.status, found.conflicts):
        answers = [(each.status, each.conflicts or each.stored) for each in (expected, found)]
        return f"answer: it was {answers[0]} and is {answers[1]}"
    if unequal := unequal_values(expected.stored, found.stored):
        return f"stored: {unequal}"
    lost, gained = expected.owned - found.owned, found.owned - expected.owned
    return f"owned: lost {sorted(lost)}, gained {sorted(gained)}" if lost or gained else ""
