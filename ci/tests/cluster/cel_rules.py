"""Seeded CEL expressions of a wanted type, built from the forms in cel_grammar."""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple

import cel_grammar as grammar
from cel_schemas import STRING, Type

BOOL: Type = ("bool",)
PRIMARY = len(grammar.OPERATORS)
HOLE = re.compile(r"([$@]\w+(?::\w+)*)")
VARIABLES = "x y z k v item e1 _a".split()
SHADOWING = "self oldSelf string size".split()
ARITY = {"list": 1, "optional": 1, "map": 2}

Bindings = dict[str, Type]  # of type variables, or of the variables in scope


class Expr(NamedTuple):
    text: str
    type: Type
    precedence: int = PRIMARY


def parse_type(text: str) -> Type:
    words = iter(text.split(":"))

    def one() -> Type:
        head = next(words)
        return (head, *(one() for _ in range(ARITY.get(head, 0))))

    return one()


class Form:
    def __init__(self, source: str, precedence: int = PRIMARY) -> None:
        self.source, self.precedence = source, precedence
        result, text = source.split(" <- ")
        self.result = parse_type(result)
        self.parts = HOLE.split(text)  # text and holes by turns
        self.holes = {n: parse_type(part[1:]) for n, part in enumerate(self.parts) if n % 2}
        # A dyn operand would make a mixed literal, or a result of type dyn.
        self.takes_dyn = not (self.result[0].isupper() or self.result[0] in ARITY)


OPERATORS = [Form(each, n) for n, level in enumerate(grammar.OPERATORS) for each in level]
MACROS = [Form(each) for each in grammar.MACROS]
GAUGES = [Form(each) for each in grammar.GAUGES]
CALLS = [Form(each) for each in grammar.CALLS]
NEAR_MISSES = [Form(each) for each in grammar.NEAR_MISSES]
FORMS = OPERATORS + MACROS + GAUGES + CALLS
# For operands and wrappers. `!=` on things of unknown size is over every budget, which hides the
# cost of the rest, so it appears only as the form that a rule is built around.
WEIGHTED = [
    each
    for each in OPERATORS * 2 + MACROS * 2 + GAUGES * 3 + CALLS
    if not each.source.endswith(("!= $A", "!= $W"))
]


def unify(pattern: Type, actual: Type, bound: Bindings) -> Bindings | None:
    head = pattern[0]
    if head in bound:
        return bound if bound[head] == actual else None
    if head.isupper():
        allowed = head not in grammar.RANGES or actual[0] in grammar.RANGES[head]
        return {**bound, head: actual} if allowed else None
    if head != actual[0]:
        return None
    for inner, other in zip(pattern[1:], actual[1:], strict=True):
        if (found := unify(inner, other, bound)) is None:
            return None
        bound = found
    return bound


def paths(start: Expr, depth: int = 3) -> Iterator[Expr]:
    """What selecting and indexing reach from an expression."""
    yield start
    text, (head, *inner) = start.text, start.type
    steps = []
    if head == "struct":
        for name, field in inner[0].types.items():
            steps.append(Expr(f"{text}.{name}", field))
            yield Expr(f"{text}.?{name}", ("optional", field))
            yield Expr(f"has({text}.{name})", BOOL)
    elif head == "list":
        steps = [Expr(f"{text}[0]", inner[0])]
    elif head == "map" and inner[0] == STRING:
        steps = [Expr(f"{text}['a']", inner[1])]
    elif head == "optional":
        steps = [Expr(f"{text}.value()", inner[0])]
        if inner[0][0] == "struct":
            fields = inner[0][1].types.items()
            steps += [Expr(f"{text}.{name}", ("optional", field)) for name, field in fields]
    for step in steps if depth else ():
        yield from paths(step, depth - 1)


class Expressions:
    def __init__(self, rng: random.Random, variables: Bindings) -> None:
        self.used: set[str] = set()  # the sources of the forms
        self._rng = rng
        # The paths from each variable in scope, innermost last.
        self._scope = {name: list(paths(Expr(name, kind))) for name, kind in variables.items()}

    def of_type(self, wanted: Type, depth: int, loose: bool = False) -> Expr:
        if depth > 0 and self._rng.random() < 0.75:
            for form in self._draws():
                if (bound := unify(form.result, wanted, {})) is not None:
                    return self._fill(form, bound, depth - 1)
        return self._leaf(wanted, loose)

    def around(self, form: Form, wanted: Type, depth: int) -> Expr:
        """An expression that has `form` somewhere inside."""
        expr = self._fill(form, {}, depth)
        for _ in range(self._rng.choice((0, 0, 1, 1, 2))):
            expr = self._consume(expr, None)
        while expr.type != wanted:
            expr = self._consume(expr, wanted)
        return expr

    def nested_loops(self, depth: int) -> Expr:
        """Loops over the paths of outer loops' variables, whose storage the server shares."""
        ranges = [each for each in self._paths() if each.type[0] in ("list", "map")]
        if not ranges or not depth:
            return self.around(self._rng.choice(GAUGES), BOOL, 0)
        over = self._rng.choice(ranges)
        kinds = [("int",), over.type[1]] if over.type[0] == "list" else list(over.type[1:])
        if self._rng.random() < 0.65:
            kinds = [over.type[1]]
        outer = self._scope
        names = ", ".join(self._declare(kind) for kind in kinds)
        body = [self.nested_loops(depth - 1).text]
        if self._rng.random() < 0.5:
            body.insert(self._rng.randrange(2), self.of_type(BOOL, 1).text)
        self._scope = outer
        macro = self._rng.choice(("all", "exists", "exists_one"))
        return Expr(f"{over.text}.{macro}({names}, {' && '.join(body)})", BOOL)

    def _draws(self) -> Iterator[Form]:
        return (self._rng.choice(WEIGHTED) for _ in range(2000))

    def _consume(self, expr: Expr, wanted: Type | None) -> Expr:
        """Makes `expr` an operand, of a form with the wanted result if one comes up."""
        for form in self._draws():
            bound = unify(form.result, wanted, {}) if wanted else {}
            index = self._rng.choice(list(form.holes) or [0])
            if bound is None or not form.parts[index].startswith("$"):
                continue
            if (bound := unify(form.holes[index], expr.type, bound)) is not None:
                return self._fill(form, bound, 0, {index: expr})
        return self._consume(expr, None)

    def _fill(
        self, form: Form, bound: Bindings, depth: int, given: dict[int, Expr] | None = None
    ) -> Expr:
        self.used.add(form.source)
        outer, parts, bound = self._scope, list(form.parts), dict(bound)
        for index, pattern in form.holes.items():
            kind = self._settle(pattern, bound)
            if parts[index].startswith("@"):
                parts[index] = self._declare(kind)
                continue
            expr = (given or {}).get(index) or self.of_type(kind, depth, form.takes_dyn)
            leads = index == 1 and not parts[0]
            if form.precedence < PRIMARY:  # binary operators associate left
                needed = form.precedence + (0 if leads and form.precedence else 1)
            else:
                needed = PRIMARY if leads or parts[index + 1].startswith((".", "[")) else 0
            parts[index] = expr.text if expr.precedence >= needed else f"({expr.text})"
        self._scope = outer
        return Expr("".join(parts), self._settle(form.result, bound), form.precedence)

    def _settle(self, pattern: Type, bound: Bindings) -> Type:
        """Binds the pattern's free variables, mostly so that some path has the type."""
        head = pattern[0]
        if head in bound:
            return bound[head]
        if (head.isupper() or head in ARITY) and self._rng.random() < 0.8:
            fits = [fit for each in self._paths() if (fit := unify(pattern, each.type, bound))]
            bound.update(self._rng.choice(fits) if fits else {})
        if head.isupper():
            choices = grammar.RANGES.get(head, [*grammar.LITERALS, *["string"] * 4])
            return bound.setdefault(head, (self._rng.choice(choices),))
        return (head, *(self._settle(inner, bound) for inner in pattern[1:]))

    def _declare(self, kind: Type) -> str:
        free = [name for name in VARIABLES if name not in self._scope]
        name = self._rng.choice(free if free and self._rng.random() < 0.98 else SHADOWING)
        others = {key: value for key, value in self._scope.items() if key != name}
        self._scope = {**others, name: list(paths(Expr(name, kind)))}
        return name

    def _paths(self) -> list[Expr]:
        """Those of the innermost variable, or of all."""
        found = list(self._scope.values())
        return found[-1] if self._rng.random() < 0.6 else [each for some in found for each in some]

    def _path(self, wanted: Type) -> Expr | None:
        for _ in range(3):
            if found := [each for each in self._paths() if each.type == wanted]:
                return self._rng.choice(found)
        return None

    def _leaf(self, wanted: Type, loose: bool = False) -> Expr:
        rng, (head, *inner) = self._rng, wanted
        if head in grammar.ODD_TEXT:
            return Expr(rng.choice(grammar.ODD_TEXT[head]), STRING)
        if head in grammar.CHECKED_TEXT:
            field = rng.random() < 0.4 and self._path(STRING)
            return field or Expr(rng.choice(grammar.CHECKED_TEXT[head]), STRING)
        if loose and rng.random() < 0.03:  # dyn fits anywhere, and then several overloads match
            return self._leaf(("dyn",))._replace(type=wanted)
        if (head == "struct" or rng.random() < 0.8) and (found := self._path(wanted)):
            return found
        if head in grammar.LITERALS:
            text = rng.choice(grammar.LITERALS[head])
            return Expr(text, wanted, PRIMARY - text.startswith("-"))
        if head == "struct":
            everything = (each for some in self._scope.values() for each in some)
            return next((each for each in everything if each.type == wanted), Expr("null", wanted))
        if head == "optional":
            return Expr(f"optional.of({self._leaf(inner[0]).text})", wanted)
        count = rng.choice((0, 1, 1, 1, 2, 2, 3))
        items = ", ".join(": ".join(self._leaf(each).text for each in inner) for _ in range(count))
        return Expr(f"[{items}]" if head == "list" else f"{{{items}}}", wanted)
