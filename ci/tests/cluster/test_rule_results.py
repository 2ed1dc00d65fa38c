"""`validate` gives a rule the value and the cost that a real server gives it.

RULES_SEED chooses the expressions and the objects, and RULES_CASES is the number of expressions.
"""

import bisect
import functools
import http.client
import json
import os
import random
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator

from cel_rules import FORMS, Expr
from cel_values import COLLECTIONS, ITEM, ITEMS, ThemedExpressions, Values, shown
from generated import INTEGER, array, crd_of, record
from harness import ClusterCase
from lib.cluster import Json

SEED = int(os.environ.get("RULES_SEED", "1"))
CASES = int(os.environ.get("RULES_CASES", "500"))
RULES_PER_CRD, CRDS_AT_ONCE, OBJECTS_PER_CRD = 50, 20, 8
RULE_LIMIT, OBJECT_LIMIT = 10**6, 10**7
MOST_COST = 511  # that the test of costs can tell
ERROR = "an error"
VALUE = re.compile(r"\bv((?:[0-9a-f]{2})*)\b(?!%)")

LONG = array(INTEGER, {"maxItems": 1200})
FIELDS = {"pair": array(ITEM, {"maxItems": 2}), "turn": INTEGER, "a": LONG, "b": LONG, "c": LONG}
# It is true, takes the server no time, and costs what ballast() says and a little more.
BALLAST = "!sets.contains(self.a, self.b) && !sets.contains(self.c, [1])"


def ballast(cost: int) -> Json:
    return {"a": [0] * 1000, "b": [1] * (cost // 1000), "c": [0] * (cost % 1000)}


def crd_with(rules: list[Json]) -> Json:
    return crd_of(record({"x-kubernetes-validations": rules}, **FIELDS))


def widget(crd: Json, fields: Json) -> Json:
    head = {"apiVersion": f"{crd['spec']['group']}/v1", "kind": "Widget"}
    return {**head, "metadata": {"name": "one"}, **fields}


def expressions(rng: random.Random, count: int) -> Iterator[Expr]:
    """Each form in turn, and now and then two collections that are joined or compared."""
    maker = ThemedExpressions(rng)
    forms = rng.sample(FORMS, len(FORMS))
    lists = [name for name, node in COLLECTIONS.items() if "items" in node]
    for n in range(count):
        if n % 8:
            expr = maker.of_form(forms[(n - n // 8) % len(forms)], rng.choice((0, 0, 1, 1, 2)))
            if "oldSelf" not in expr.text:  # even as a loop's variable, it needs an update
                yield expr
            continue
        name = rng.choice(list(COLLECTIONS))
        a, b = (f"{item}.{name}" for item in ITEMS)
        texts = [f"{a} == {b}", f"[{a}] != [{b}]", f"{a} in [{b}]"]
        if name in lists:
            b = rng.choice((b, b, f"{b}.map(x, x)", f"dyn({ITEMS[1]}.{rng.choice(lists)})"))
            texts += [f"{a} + {b}", f"{b} + {a}", f"{a} + {b} == {b} + {a}", f"{a} == {b}"]
            texts += [f"{b} == {a}", f"size({a} + {b} + {a})", f"sets.contains({a}, {b})"]
        yield Expr(rng.choice(texts), ("dyn",))


class RuleCase(ClusterCase):
    def setUp(self) -> None:
        super().setUp()
        self.enterContext(self.cluster.keep_alive())

    def assert_none(self, faults: Collection[str]) -> None:
        self.assertEqual(len(faults), 0, "\n".join(["", *sorted(faults, key=len)[:30]]))

    def compiling(self, rules: list[Json]) -> list[Json]:
        """Those that the server takes in a CRD."""
        while rules:
            try:
                reply = self.dry_run(crd_with(rules))
            except http.client.RemoteDisconnected:  # some rules make it panic
                half = len(rules) // 2
                return self.compiling(rules[:half]) + self.compiling(rules[half:]) if half else []
            if reply.status == 201:
                break
            causes = reply.json()["details"]["causes"]
            places = [re.search(r"validations\[(\d+)\]", each["field"]) for each in causes]
            refused = {int(place[1]) for place in places if place}
            self.assertTrue(refused, causes)
            rules = [each for n, each in enumerate(rules) if n not in refused]
        return rules

    def install(self, rules: list[Json]) -> Json:
        crd = crd_with(rules)
        self.create(crd)
        return crd

    def complaints(self, crd: Json, fields: Json) -> list[str]:
        path = f"/apis/{crd['spec']['group']}/v1/widgets?dryRun=All"
        reply = self.cluster.request("POST", path, widget(crd, fields))
        if reply.status == 201:
            return []
        self.assert_status(reply, 422)
        return [each["message"] for each in reply.json()["details"]["causes"]]

    def findings(self, cases: list[tuple[list[Json], Json]]) -> list[Json | None]:
        """What `validate` says of each object, under a CRD of its own with those rules."""
        crds = [crd_with(rules) for rules, _ in cases]
        objects = [widget(crd, fields) for crd, (_, fields) in zip(crds, cases, strict=True)]
        for name, documents in (("crds.json", crds), ("objects.json", objects)):
            self.write(name, "".join(json.dumps(each) + "\n" for each in documents))
        report = self.report("validate", "--fail-on=never", "--crds=crds.json", "objects.json")
        errors_last = sorted(report["findings"], key=lambda each: each["severity"] == "error")
        by_line = {each["line"]: each for each in errors_last}
        return [by_line.get(n + 1) for n in range(len(cases))]


def kind_of(finding: Json | None) -> str:
    if not finding:
        return "accepted"
    if finding["rule"] == "objects/unchecked":
        return "unchecked"
    return ERROR if "fail with an error" in finding["message"] else "refused"


def expecting(text: str, answer: str) -> Json:
    value = answer if VALUE.fullmatch(answer) else ""
    return {"rule": f"{text} == '{value}'", "messageExpression": text}


class Results(RuleCase):
    def answers(self, crd: Json, count: int, pair: list[Json]) -> list[str]:
        """Every rule fails, with its value or an error. After a panic the server skips the rest."""
        found: list[str] = []
        while len(found) < count:
            complaints = self.complaints(crd, {"pair": pair, "turn": len(found)})
            self.assertTrue(complaints)
            found += [each.split(": ", 2)[-1] for each in complaints]
        return found

    def differences(
        self, texts: list[str], values: Values, tally: Counter[str]
    ) -> Iterator[tuple[str, str]]:
        """`texts` are as shown() gives them."""
        installed = []
        for start in range(0, len(texts), RULES_PER_CRD):
            batch = texts[start : start + RULES_PER_CRD]
            rules = [{"rule": f"{text} == ''", "messageExpression": text} for text in batch]
            rules = self.compiling(rules)
            for n, each in enumerate(rules):
                each.update(rule=f"self.turn > {n} || {each['rule']}", message="is-shown")
            installed.append((self.install(rules), [each["messageExpression"] for each in rules]))
        for crd, kept in installed:
            tally["expressions"] += len(kept)
            cases = [
                (text, pair, answer)
                for pair in (values.pair() for _ in range(OBJECTS_PER_CRD))
                for text, answer in zip(kept, self.answers(crd, len(kept), pair), strict=True)
            ]
            self.delete(crd)
            ours = self.findings(
                [([expecting(text, answer)], {"pair": pair}) for text, pair, answer in cases]
            )
            for (text, pair, answer), finding in zip(cases, ours, strict=True):
                kind = kind_of(finding)
                tally[kind] += 1
                if kind not in ("unchecked", "accepted" if VALUE.fullmatch(answer) else ERROR):
                    yield text, describe(text, pair, answer, finding)

    def test_values_agree(self) -> None:
        rng = random.Random(SEED)
        texts = [shown(each) for each in expressions(rng, CASES)]
        tally: Counter[str] = Counter()
        step = RULES_PER_CRD * CRDS_AT_ONCE
        faults = {
            text: fault
            for start in range(0, CASES, step)
            for text, fault in self.differences(texts[start : start + step], Values(rng), tally)
        }
        print(f"seed {SEED}: {dict(tally)}, {len(faults)} differ", file=sys.stderr)
        self.assert_none(faults.values())
        self.assertGreater(tally["accepted"], CASES * OBJECTS_PER_CRD / 2)
        self.assertLess(tally["unchecked"], tally["accepted"] / 15)


def describe(text: str, pair: list[Json], answer: str, finding: Json | None) -> str:
    read = {}
    for index, themed, name in re.findall(r"self\.pair\[(\d)\]\.(text\.)?\??(\w+)", text):
        item = pair[int(index)]
        read[f"{index}.{name}"] = (item["text"] if themed else item).get(name)
    both = f"the server: {answer}; crdtrim: {finding['message'][-300:] if finding else 'a value'}"
    plain = VALUE.sub(lambda m: repr(bytes.fromhex(m[1])), both)
    return f"{text}\n    with {read}\n    {plain}"


class Costs(RuleCase):
    """The server refuses a cost above its limit, and `validate` is unsure from 90% of that. With a
    ballast, each of these edges tells a cost exactly."""

    def our_costs(self, cases: list[tuple[Json, Json]]) -> list[int]:
        """What each rule costs besides its ballast, bit by bit."""
        costs = [0] * len(cases)
        for bit in reversed(range(MOST_COST.bit_length())):
            tries = [cost | 1 << bit for cost in costs]
            found = self.findings(
                [
                    ([rule], fields | ballast(RULE_LIMIT * 9 // 10 - cost))
                    for (rule, fields), cost in zip(cases, tries, strict=True)
                ]
            )
            for n, finding in enumerate(found):
                costs[n] = tries[n] if kind_of(finding) == "unchecked" else costs[n]
        return costs

    def is_cheaper(self, crd: Json, fields: Json, cost: int) -> bool:
        complaints = self.complaints(crd, fields | ballast(RULE_LIMIT + 1 - cost))
        return not any("cost limit" in each for each in complaints)

    def difference(self, crd: Json, fields: Json, ours: int) -> int:
        is_cheaper = functools.partial(self.is_cheaper, crd, fields)
        if is_cheaper(ours + 1) and not is_cheaper(ours):
            return 0
        return bisect.bisect_left(range(1, MOST_COST), True, key=is_cheaper) - ours

    def test_costs_agree(self) -> None:
        rng = random.Random(SEED)
        texts = [shown(each) for each in expressions(rng, CASES // 10)]
        pairs = [Values(rng).pair() for _ in texts]
        # An expression that is not run to its end has no known cost.
        alone = self.findings(
            [
                ([expecting(text, "")], {"pair": pair})
                for text, pair in zip(texts, pairs, strict=True)
            ]
        )
        turns = [n for n, finding in enumerate(alone) if kind_of(finding) != "unchecked"]
        faults, tally = [], Counter[str]()
        for start in range(0, len(turns), RULES_PER_CRD):
            by_rule = {
                f"self.turn != {n} || ({texts[n]} == '' || true) && {BALLAST}": n
                for n in turns[start : start + RULES_PER_CRD]
            }
            rules = self.compiling([{"rule": text} for text in by_rule])
            crd = self.install(rules)
            cases = [
                (rule, {"pair": pairs[by_rule[rule["rule"]]], "turn": by_rule[rule["rule"]]})
                for rule in rules
            ]
            for (rule, fields), ours in zip(cases, self.our_costs(cases), strict=True):
                more = self.difference(crd, fields, ours)
                tally["near" if more else "exact"] += 1
                # The server prices a few calls otherwise when they fail, and none after a panic.
                if abs(more) > ours / 10 and ours + more > 0:
                    faults.append(f"{rule['rule']}\n    the server: {ours + more}; crdtrim: {ours}")
            self.delete(crd)
        print(f"seed {SEED}: costs {dict(tally)}", file=sys.stderr)
        self.assert_none(faults)
        self.assertGreater(tally["exact"], len(texts) / 2)

    def test_verdicts_agree_outside_a_tenth_of_each_limit(self) -> None:
        for count, limit in ((1, RULE_LIMIT), (20, OBJECT_LIMIT)):
            rules = [{"rule": BALLAST}] * count
            crd = self.install(rules)
            for percent, kind in (
                (89, "accepted"),
                (99, "unchecked"),
                (101, "unchecked"),
                (111, "refused"),
            ):
                with self.subTest(limit=limit, percent=percent):
                    fields = ballast(limit * percent // 100 // count)
                    self.assertEqual(bool(self.complaints(crd, fields)), percent > 100)
                    self.assertEqual(kind_of(self.findings([(rules, fields)])[0]), kind)
