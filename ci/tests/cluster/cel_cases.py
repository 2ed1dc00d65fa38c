"""Seeded schemas with CEL rules: most of them valid, the rest with one thing nearly right."""

import random
import re
from typing import NamedTuple

from cel_grammar import LITERALS
from cel_rules import BOOL, CALLS, FORMS, GAUGES, HOLE, MACROS, NEAR_MISSES, Expressions, Form
from cel_schemas import RULES, STRING, Schemas, Site, sites, type_of
from lib.cluster import Json

# Of a hundred cases, how many are left valid, and how many each of Writer's methods spoils.
SHARES = dict(valid=54, form=19, type=8, call=5, field=3, syntax=5, entry=3, place=2, limit=1)
TOKEN = re.compile(r"""[bBrR]*'(?:\\.|[^'\\])*'|\w+|[<>=!]=|&&|\|\||\S""")
UNSIZED = re.compile(
    r"string\(|charAt|\.format|\.get[SHPEQ]|\.m(in|ax)|alue\(|unwrap|join|\.\?|\[\?"
)
STRAY_TOKENS = "( ) [ ] { } , . ? : ! - = == & | && in ' \" \\ // ; 1 self null if".split()
REASONS = [f"FieldValue{each}" for each in ("Invalid", "Forbidden", "Required", "Duplicate")]
ODD_ENTRIES: dict[str, list[object]] = {
    "rule": ["", " ", "true\n&& true", "true\n", "// nothing", "dyn(true)", "1", "self", "null"],
    "message": ["", " ", "a\nb", "a\rb", "a\n", "\u00a0"],
    "messageExpression": ["", " ", "1", "dyn('a')", "'a' +", "self", "'a'\n+ 'b'", "oldSelf"],
    "reason": ["", "Invalid", "fieldValueInvalid", "FieldValueTooLong"],
    "fieldPath": ["", " ", ".", "a", ".missing", "['a", "[0]", '["a"]', ".a\n", "..a", ".a[0]"],
    "optionalOldSelf": [True, False],
}
# Each is repeated around the server's limit on depth: before, middle, after.
NESTINGS = [
    ("(", "true", ")"),
    ("!(", "true", ")"),
    ("bool(", "true", ")"),
    ("true ? true : ", "true", ""),
    ("true && ", "true", ""),
    ("", "true", " == true"),
    ("", "0 == 0", " + 1"),
    ("", "'' == 'a'", ".trim()"),
    ("", "dyn(1) == dyn(1)", ".a"),
    ("", "dyn(1) == dyn(1)", "[0]"),
    ("[true][", "0", "] ? 0 : 0"),
    ("[1].all(x, ", "true", ")"),
]


class Case(NamedTuple):
    name: str
    root: Json
    kind: str  # "valid", or the way in which it was spoiled
    forms: set[str]


def case(seed: int, index: int) -> Case:
    rng = random.Random(f"{seed}:{index}")
    schemas = Schemas(rng, rng.choice((1, 1, 1, 1, 0.9, 0.5)), rng.choice((1, 1, 1, 30, 300)))
    writer = Writer(rng, schemas.root())
    for _ in range(rng.choice((1, 1, 1, 1, 1, 2, 2, 4))):
        writer.add_rule()
    (kind,) = rng.choices(list(SHARES), list(SHARES.values()))
    if kind != "valid":
        getattr(writer, f"spoil_{kind}")()
    schemas.add_defaults(writer.root)
    return Case(f"{seed}:{index}", writer.root, kind, writer.forms)


def thinly_bounded(seed: int, index: int) -> Case:
    """One valid rule, on a schema that has so few bounds that it is often over budget."""
    rng = random.Random(f"bounds {seed}:{index}")
    writer = Writer(rng, Schemas(rng, rng.choice((0, 0.5, 0.8))).root())
    writer.add_rule().pop("messageExpression", None)
    return Case(f"{seed}:{index}", writer.root, "valid", writer.forms)


class Writer:
    """Adds rules to a schema. The spoil methods change the last one."""

    def __init__(self, rng: random.Random, root: Json) -> None:
        self.root = root
        self.forms: set[str] = set()
        self._rng = rng

    def add_rule(self) -> Json:
        rng, root = self._rng, self.root
        metadata = root["properties"].get("metadata")  # the server allows nothing on it
        typed = [each for each in sites(root) if type_of(each.node) and each.node is not metadata]
        weights = [len(list(sites(each.node))) for each in typed]
        (self._site,) = rng.choices(typed, weights)
        self._entry: Json = {}
        self._expressions = self._scope(self._site.correlatable and rng.random() < 0.2)
        self._entry["rule"] = self._rule()
        if not re.search(r"\boldSelf\b", self._entry["rule"]):
            self._entry.pop("optionalOldSelf", None)
        if "\n" in self._entry["rule"] or rng.random() < 0.1:
            self._entry["message"] = "is wrong"
        if rng.random() < 0.12:
            scope = self._expressions if "optionalOldSelf" in self._entry else self._scope(False)
            self._entry["messageExpression"] = scope.of_type(STRING, 2).text
        if rng.random() < 0.05:
            self._entry["reason"] = rng.choice(REASONS)
        if rng.random() < 0.1 and (path := self._field_path(self._site)):
            self._entry["fieldPath"] = path
        self._site.node.setdefault(RULES, []).append(self._entry)
        self.forms |= self._expressions.used
        return self._entry

    def _scope(self, with_old_self: bool) -> Expressions:
        kind = type_of(self._site.node, self._site.node is self.root)
        assert kind
        if not with_old_self:
            return Expressions(self._rng, {"self": kind})
        if self._rng.random() < 0.5:
            self._entry["optionalOldSelf"] = self._rng.random() < 0.8
        old = ("optional", kind) if self._entry.get("optionalOldSelf") else kind
        return Expressions(self._rng, {"self": kind, "oldSelf": old})

    def _rule(self) -> str:
        rng = self._rng
        if rng.random() < 0.2:
            text = self._expressions.nested_loops(rng.randint(1, 3)).text
        else:
            text = self._around(rng.choice(FORMS), rng.choice((0, 1, 1, 2)))
        spacing = rng.choice([", "] * 20 + [",", " ,\t", ",\r\n\f", ", // why\n"])
        return text.replace(", ", spacing) if "%" not in text else text

    def _around(self, form: Form, depth: int) -> str:
        """The draft with the fewest operands of unknown size, as one hides every other cost."""
        drafts = []
        for _ in range(self._rng.choice((1, 4, 4, 4))):
            self._expressions.used = set()
            drafts.append(
                (self._expressions.around(form, BOOL, depth).text, self._expressions.used)
            )
        text, self._expressions.used = min(drafts, key=lambda each: len(UNSIZED.findall(each[0])))
        return text

    def _field_path(self, site: Site) -> str:
        node, path = site.node, ""
        while self._rng.random() < 0.8:
            if node.get("properties"):
                name, node = self._rng.choice(list(node["properties"].items()))
            elif isinstance(node.get("additionalProperties"), dict):
                name, node = "key", node["additionalProperties"]
            else:
                break
            path += f".{name}" if name.isalnum() and self._rng.random() < 0.7 else f"['{name}']"
        return path

    def _use(self, source: str, precedence: int) -> None:
        self._entry["rule"] = self._around(Form(source, precedence), self._rng.randrange(2))

    def spoil_form(self) -> None:
        form = self._rng.choice(NEAR_MISSES)
        self._use(form.source, form.precedence)

    def spoil_type(self) -> None:
        form = self._rng.choice([each for each in FORMS if "$" in each.source])
        hole = self._rng.choice([each for each in HOLE.finditer(form.source) if "$" in each[0]])
        other = self._rng.choice([*LITERALS, "Z", "Z", "list:Z", "map:K:Z", "optional:Z"])
        self._use(f"{form.source[: hole.start()]}${other}{form.source[hole.end() :]}", 0)

    def spoil_call(self) -> None:
        """An argument more or fewer, a member called as a global, or the reverse."""
        form = self._rng.choice([each for each in CALLS + GAUGES + MACROS if "(" in each.source])
        edits = [
            (r"\)$", ", $Z)"),
            (r"\(\)$", "($Z)"),
            (r"(, )?\$[\w:]+\)$", ")"),
            (r"<- (\$[\w:]+)\.(\w+)\(\)", r"<- \2(\1)"),
            (r"<- (\$[\w:]+)\.(\w+)\((?=\$)", r"<- \2(\1, "),
            (r"<- (\w+)\((\$[\w:]+)(, )?", r"<- \2.\1("),
        ]
        results = [re.sub(old, new, form.source) for old, new in edits]
        changed = [each for each in results if each != form.source and "(, " not in each]
        self._use(self._rng.choice(changed or [form.source]), form.precedence)

    def spoil_field(self) -> None:
        text = self._entry["rule"]
        if fields := list(re.finditer(r"(?<=[.?])[A-Za-z_]\w*\b(?![({])", text)):
            found = self._rng.choice(fields)
            name = found[0]
            other = self._rng.choice((name + "s", name.upper(), name.strip("_"), f"__{name}__"))
            self._entry["rule"] = text[: found.start()] + other + text[found.end() :]
        else:
            self._entry["rule"] = text.replace("self", "this")

    def spoil_syntax(self) -> None:
        text = self._entry["rule"]
        token = self._rng.choice(list(TOKEN.finditer(text)))
        stray = self._rng.choice(STRAY_TOKENS)
        other = self._rng.choice((" ", f" {stray} ", f"{token[0]} {stray} ", f"{token[0]} " * 2))
        self._entry["rule"] = text[: token.start()] + other + text[token.end() :]

    def spoil_entry(self) -> None:
        key = self._rng.choice(list(ODD_ENTRIES))
        self._entry[key] = self._rng.choice(ODD_ENTRIES[key])

    def spoil_place(self) -> None:
        """Rules where there is no type, no old value, or no rule allowed."""
        node = self._rng.choice(list(sites(self.root))).node
        entry = {"rule": self._rng.choice(("true", "self == oldSelf", "[1].all(oldSelf, true)"))}
        if self._rng.random() < 0.2:
            junctor = self._rng.choice(("allOf", "anyOf", "oneOf", "not"))
            node[junctor] = {RULES: [entry]} if junctor == "not" else [{RULES: [entry]}]
        else:
            node.setdefault(RULES, []).append(entry)

    def spoil_limit(self) -> None:
        rng = self._rng
        if rng.random() < 0.04:
            self._entry["rule"] = f"'' == '{'é' * (100_000 - 8 + rng.randint(-1, 1))}'"
            return
        before, middle, after = rng.choice(NESTINGS)
        count = rng.choice((12, 33, 125, 250, 250, 250)) + rng.randint(-3, 2)
        text = before * count + middle + after * count
        self._entry["rule"] = f"({text}) == 0" if middle == "0" else text
