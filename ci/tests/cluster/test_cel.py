"""crdtrim judges CEL rules and their cost as the API server does.

$CEL_SEED and $CEL_CASES choose the generated cases. $CEL_SHOWN limits the disagreements printed.
"""

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from cel_cases import case, thinly_bounded
from cel_features import ENTRIES, schema_with
from cel_judge import FAULTS, Answer, Judge, answers, tally, texts_of
from cel_rules import FORMS
from cel_server import Server
from harness import ClusterCase
from lib.cluster import MINORS, NEWEST, Cluster, Json

SEED = int(os.environ.get("CEL_SEED", "1"))
CASES = int(os.environ.get("CEL_CASES", "1000"))
SHOWN = int(os.environ.get("CEL_SHOWN", "30"))

BOUND = re.compile(r"set `(maxItems|maxProperties|maxLength): (\d+)` on `.*\(line (\d+)\)")


def entries_by_line(value: Any) -> Iterator[tuple[str | None, Any]]:
    """For each line of indented JSON but the first, the key and value that start on it."""
    if isinstance(value, dict | list) and value:
        pairs = value.items() if isinstance(value, dict) else ((None, item) for item in value)
        for key, child in pairs:
            yield key, child
            yield from entries_by_line(child)
        yield None, None


class CelCase(ClusterCase):
    def setUp(self) -> None:
        super().setUp()
        self.server = self.enterContext(closing(Server(self.cluster)))

    def check(self, text: str, *flags: str) -> Json:
        return self.report("check", "--fail-on=never", *flags, self.write("crds.json", text))


class Generated(CelCase):
    def test_every_form_is_reached_in_a_rule_that_compiles(self) -> None:
        missing = {form.source for form in FORMS}
        for index in range(5000):
            each = case(SEED, index)
            wanted = each.kind == "valid" and each.forms & missing
            if wanted and self.server.verdict(each.root).kind != "invalid":
                missing -= each.forms
            if not missing:
                break
        self.assertEqual(missing, set())

    def test_verdicts_and_costs_agree(self) -> None:
        judge = Judge(self.server, self.check)
        results = judge.results([case(SEED, index) for index in range(CASES)])
        print(f"\nseed {SEED}, {tally(results)}", file=sys.stderr)
        faulty = [each for each in results if each.outcome in FAULTS]
        faulty.sort(key=lambda each: (FAULTS.index(each.outcome), len(json.dumps(each.case.root))))
        for outcome in FAULTS:
            for each in [each for each in faulty if each.outcome == outcome][:SHOWN]:
                print(judge.explain(each), file=sys.stderr)

        outcomes = Counter(each.outcome for each in results)
        self.assertLessEqual(outcomes["miss"], CASES * 0.005)
        self.assertEqual(len(faulty), outcomes["miss"], outcomes)
        # Agreement means little unless both verdicts are common, and crdtrim commits itself.
        refused = sum(each.server.kind == "invalid" for each in results)
        self.assertTrue(CASES / 5 < refused < CASES * 3 / 5, refused)
        self.assertLessEqual(outcomes["unchecked"], CASES * 0.03)


class SuggestedBounds(CelCase):
    def faults(self, text: str, first_line: int, answer: Answer) -> Iterator[str]:
        """What is wrong with the place of a CRD's errors, and with the bounds that they suggest."""
        errors = answer.of("size/cel-cost")
        lines = text.split("\n")
        row = next(n for n, line in enumerate(lines) if line.lstrip().startswith('"rule": '))
        key = lines[row].index('"rule": ') + 1
        places = {(first_line + row, column) for column in (key, key + len('"rule": '))}
        if not places & {(each["line"], each["column"]) for each in errors}:
            yield f"no error is at the rule, on line {first_line + row}"

        for advice in suggestions(answer):
            if not (found := BOUND.match(advice)):
                yield f"cannot read: {advice}"
                continue
            crd = json.loads(text)
            by_line = dict(enumerate(entries_by_line(crd), first_line + 1))
            name, node = by_line.get(int(found[3]), (None, None))
            if name is None or not isinstance(node, dict):
                yield f"no schema starts on that line: {advice}"
                continue
            for more, expected in ((0, "accepted"), (1, "costly")):
                node[found[1]] = int(found[2]) + more
                verdict = self.server.verdict(
                    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
                )
                if verdict.kind != expected:
                    yield f"{verdict.kind} with {node[found[1]]} on {name!r}: {advice}"

    def test_the_bound_fits_and_one_more_does_not(self) -> None:
        cases = [thinly_bounded(SEED, index) for index in range(CASES // 2)]
        texts = texts_of([each.root for each in cases], indent=1)
        counts, failures, line = Counter[str](), [], 1
        for each, text, answer in zip(cases, texts, answers(self.check, texts), strict=True):
            if answer.verdict().kind == "costly":
                counts["with a bound" if suggestions(answer) else "without"] += 1
                for fault in self.faults(text, line, answer):
                    failures.append(f"{each.name}: {fault}\n    {json.dumps(each.root)}")
            line += text.count("\n")
        print(f"\nseed {SEED}, rules over budget: {dict(counts)}", file=sys.stderr)
        failures.sort(key=len)
        self.assertFalse(len(failures), "\n" + "\n".join(failures[:SHOWN]))
        self.assertGreater(counts["with a bound"], len(cases) / 20)


def suggestions(answer: Answer) -> list[str]:
    advice = [each["advice"] for error in answer.of("size/cel-cost") for each in error["remedies"]]
    return [text for text in advice if text.startswith("set `max")]


class OlderServers(CelCase):
    def disagreements(self, server: Server, minor: int) -> Iterator[str]:
        roots = [schema_with(entry) for entry in ENTRIES]
        found = answers(lambda text: self.check(text, f"--kubernetes=1.{minor}"), texts_of(roots))
        for entry, root, answer in zip(ENTRIES, roots, found, strict=True):
            theirs, ours = server.verdict(root), answer.verdict()
            if theirs.kind != ours.kind:
                yield f"1.{minor}: {entry}\n    server: {theirs!s:.200}\n    crdtrim: {ours!s:.200}"

    def test_errs_exactly_where_each_server_refuses(self) -> None:
        failures = list(self.disagreements(self.server, NEWEST))
        for minor in sorted(set(MINORS) - {NEWEST}):
            with Cluster(minor=minor) as cluster, closing(Server(cluster)) as server:
                failures += self.disagreements(server, minor)
        self.assertFalse(len(failures), "\n" + "\n".join(failures[: 3 * SHOWN]))
