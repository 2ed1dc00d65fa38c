"""Compares crdtrim's verdict and `cel_cost` with a real server's, for many schemas at once."""

import copy
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from cel_cases import Case
from cel_schemas import RULES, cel_name, sites
from cel_server import BEYOND, BUDGET, Server, Verdict, manifest
from lib.cluster import Json

# Takes the text of a file, and gives the JSON report of `crdtrim check` on it.
Check = Callable[[str], Json]

FAULTS = ("false error", "miss", "wrong cost", "needless warning")
THREADS = 2


class Answer(NamedTuple):
    """What crdtrim says of one CRD."""

    findings: list[Json]
    cost: int | None

    def of(self, rule: str, severity: str = "error") -> list[Json]:
        wanted = (rule, severity)
        return [each for each in self.findings if (each["rule"], each["severity"]) == wanted]

    def verdict(self) -> Verdict:
        for kind, findings in (
            ("invalid", self.of("schema/invalid")),
            ("costly", self.of("size/cel-cost")),
            ("unchecked", self.of("schema/invalid", "warning")),
        ):
            if findings:
                return Verdict(kind, "; ".join([findings[0]["message"], *findings[0]["details"]]))
        return Verdict("accepted")


class Result(NamedTuple):
    case: Case
    outcome: str  # "agreed", "unchecked", or one of FAULTS
    server: Verdict
    crdtrim: Answer


def texts_of(roots: list[Json], indent: int | None = None) -> list[str]:
    """A CRD for each schema. Joined, they make one file."""
    crds = (manifest(root, group=f"g{n}.example.com") for n, root in enumerate(roots))
    return [json.dumps(crd, indent=indent, ensure_ascii=False) + "\n" for crd in crds]


def answers(check: Check, texts: list[str]) -> list[Answer]:
    report = check("".join(texts))
    findings = defaultdict(list)
    for finding in report["findings"]:
        findings[finding["crd"]].append(finding)
    costs = {crd["name"]: crd["cost"].get("cel_cost") for crd in report["crds"]}
    names = (f"widgets.g{n}.example.com" for n in range(len(texts)))
    return [Answer(findings[name], costs[name]) for name in names]


class Judge:
    def __init__(self, server: Server, check: Check) -> None:
        self._server, self._check = server, check

    def results(self, cases: list[Case]) -> list[Result]:
        found = answers(self._check, texts_of([each.root for each in cases]))
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(self._compare, cases, found))

    def explain(self, result: Result) -> str:
        """A disagreement, on the smallest part of its schema that still shows one."""
        parts = [result.case._replace(root=root) for root in smaller(result.case.root)]
        faulty = [each for each in self.results(parts) if each.outcome in FAULTS] if parts else []
        case, outcome, server, crdtrim = min(
            [*faulty, result], key=lambda each: len(json.dumps(each.case.root))
        )
        cost = None if server.kind == "invalid" else self._server.cost(case.root)
        entries = [entry for site in sites(case.root) for entry in site.node.get(RULES, [])]
        lines = [
            *(f"{key}: {value!s:.600}" for entry in entries[:3] for key, value in entry.items()),
            f"schema: {json.dumps(case.root, separators=(',', ':'), ensure_ascii=False):.4000}",
            f"server: {_said(server, cost)}",
            f"crdtrim: {_said(crdtrim.verdict(), crdtrim.cost)}",
        ]
        return "\n    ".join([f"{outcome} in {case.name} ({case.kind})", *lines])

    def _compare(self, case: Case, answer: Answer) -> Result:
        verdict = self._server.verdict(case.root)
        return Result(case, self._outcome(case.root, verdict.kind, answer), verdict, answer)

    def _outcome(self, root: Json, server: str, answer: Answer) -> str:
        crdtrim = answer.verdict().kind
        unchecked = bool(answer.of("schema/invalid", "warning"))
        if server == "invalid":
            return "agreed" if crdtrim == "invalid" else "unchecked" if unchecked else "miss"
        if crdtrim == "invalid" or (crdtrim, server) == ("costly", "accepted"):
            return "false error"
        if unchecked:
            return "needless warning"
        if answer.cost is None or not self._server.costs(root, min(answer.cost, BEYOND)):
            return "wrong cost"
        return "agreed" if crdtrim == server else "miss"


def tally(results: list[Result]) -> str:
    outcomes = Counter(each.outcome for each in results)
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    for each in results:
        kinds[each.case.kind][each.server.kind] += 1
    agreed = [each for each in results if each.outcome == "agreed"]
    costs = [each.crdtrim.cost or 0 for each in agreed if each.server.kind != "invalid"]
    counts = ", ".join(f"{name} {outcomes[name]}" for name in ("agreed", "unchecked", *FAULTS))
    return "\n    ".join(
        [
            f"{len(results)} cases: {counts}",
            f"costs confirmed: {sum(cost < BEYOND for cost in costs)} exactly "
            f"({sum(cost <= BUDGET for cost in costs)} within the budget), "
            f"{sum(cost >= BEYOND for cost in costs)} as over 10^10",
            *(
                f"{kind}: " + ", ".join(f"{n} {name}" for name, n in sorted(verdicts.items()))
                for kind, verdicts in sorted(kinds.items())
            ),
        ]
    )


def smaller(root: Json) -> Iterator[Json]:
    """The schema with each of its first rules alone, with and without the unused fields."""
    places = [
        (position, entry)
        for position, site in enumerate(sites(root))
        for entry in site.node.get(RULES, [])
    ]
    for position, entry in places[:200]:
        alone = copy.deepcopy(root)
        nodes = [site.node for site in sites(alone)]
        for node in nodes:
            node.pop(RULES, None)
        nodes[position][RULES] = [entry]
        yield copy.deepcopy(alone)
        text = json.dumps(entry)
        for node in nodes:
            for name, child in list(node.get("properties", {}).items()):
                named = any(
                    f"{sign}{word}" in text for sign in ".?" for word in (name, cel_name(name))
                )
                ruled = any(RULES in site.node for site in sites(child))
                if not (named or ruled or name in node.get("required", [])):
                    del node["properties"][name]
        yield alone


def _said(verdict: Verdict, cost: int | None) -> str:
    figure = "none" if cost is None else "over 10^10" if cost == BEYOND else cost
    reason = verdict.reason.split("\n")[0]
    return f"{verdict.kind}, cost {figure}" + (f": {reason:.300}" if reason else "")
