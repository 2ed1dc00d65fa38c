"""Seeded objects with the texts that CEL's libraries read, and expressions that show a value."""

import base64
import random
import re

from cel_features import FORMATS
from cel_rules import Bindings, Expr, Expressions, Form
from cel_schemas import STRING, Type, type_of
from generated import INTEGER, OPEN, array, record
from lib.cluster import Json

# A text is one choice from each group. Spaces part the choices, and `~` is the empty one.
TEXTS = {
    "string": ["~ a ab B é 日本 \t \u00a0 😀", '~ ~ a , a,b - ab 1 \\ " \u00ad', "~ ~ a ,, b \n"],
    "url": [
        "https:// https:// HTTP:// a+b: / // ~",
        "~ ~ ~ u@ u:p%40@",
        "example.com example.com A.b [::1] [fe80::1%25en0] 10.0.0.1 é.fr ~",
        "~ ~ :80 : :x",
        "~ / /a/b /a%2Fb /é /a%20b /%zz /a;b /[a] * //a",
        "~ ~ ? ?a=1 ?a=1&a=2&b ?a+b=%41&=c ?a=1;b=2 ?a=%z",
        "~ ~ ~ #f # #%z",
    ],
    "quantity": [
        "~ ~ ~ - +",
        "0 1 1 2 15 007 999 1000 1024 123456789012 9223372036854775807 99999999999999999999 ~",
        "~ ~ ~ . .0 .5 .001 .1234567891",
        "~ ~ n u m k M G T P E Ki Mi Gi Ti Pi Ei e3 E-2 e+18 e-12 K",
    ],
    "semver": [
        "~ ~ ~ ~ v",
        "1.2.3 1.2.3 0.0.0 1.10.0 2.0.0 1.2 1 01.02.03 1.2.18446744073709551615",
        "~ ~ ~ -rc.1 -rc.10 -rc -1 -01 -a-b.0 -",
        "~ ~ ~ +b.01 +",
    ],
    "ip": [
        "0.0.0.0 10.1.2.3 10.0.0.0 127.0.0.1 169.254.0.9 224.0.0.1 224.0.1.1 255.255.255.255"
        " 010.0.0.1 :: ::1 fe80::1 ff02::1 ff12::1 2001:db8::a 2001:DB8:0:0:1:0:0:1 1:0:3:4:5:6:7:8"
        " ::ffff:1.2.3.4 ::1.2.3.4 fe80::1%en0"
    ],
    "instant": [
        "2024-02-29 2024-03-31 2023-11-05 1969-12-31 0001-01-01 9999-12-31 1883-11-18 2100-07-01",
        "T00:00:00 T01:30:00 T06:59:59 T23:59:59",
        "~ ~ .5 .123456789",
        "Z Z +02:00 -09:30",
    ],
    "period": ["~ ~ ~ -", "0s 1h 90m 1.5s 100ms 7us 1ns 2562047h", "~ ~ 30m 0.25s"],
    "zone": [
        "UTC ~ Europe/Berlin America/New_York Australia/Lord_Howe Asia/Kathmandu +05:30 -00:30"
        " 2:00 -08:00 +25:61 Nowhere"
    ],
    "digits": ["~ ~ - +", "0 1 42 007 1.5 1e3 .5 0x1p2 9223372036854775808 Inf NaN 1e-320"],
    "regex": [
        "~ ~ ^ (?i) \\b",
        "a b . [a-z] \\d (a|ab) [^,] \\w é ,",
        "~ * + ? *? {2}",
        "~ ~ $ b |",
    ],
    "name": [
        "a a abc 1 A a.b example.com/a 2024-02-29 2024-02-29T10:00:00Z YWJj https://a/b ~"
        f" 123e4567-e89b-12d3-a456-426614174000 {'a' * 63}",
        "~ ~ ~ ~ - -a _ . / =",
    ],
    "format": [" ".join([*FORMATS, "other"])],
}
TEXTS["cidr"] = [*TEXTS["ip"], "/0 /8 /8 /9 /24 /32 /64 /128 /08 ~"]
# What the strings of a form should look like, by a part of its source.
THEMES = {
    r"url\(|isURL": "url",
    r"[qQ]uantity\(": "quantity",
    r"[sS]emver\(": "semver",
    r"ip\(|IP\(|isCanonical": "ip",
    r"cidr\(|CIDR\(": "cidr",
    r"timestamp\.get": "zone",
    r"validate": "name",
    r"named": "format",
}
PARSED = {"timestamp": "instant", "duration": "period"} | {
    name: name for name in ("url", "quantity", "semver", "ip", "cidr")
}

TEXT: Json = {"type": "string", "maxLength": 80}
NUMBER: Json = {"type": "number"}
TIME: Json = {**TEXT, "format": "date-time"}
EITHER: Json = {"x-kubernetes-int-or-string": True, "maxLength": 80}


def _list(items: Json, kind: str = "atomic", *keys: str) -> Json:
    keyed = {"x-kubernetes-list-map-keys": list(keys)} if keys else {}
    return array(items, {"maxItems": 4, "x-kubernetes-list-type": kind, **keyed})


def _map(values: Json) -> Json:
    return {"type": "object", "additionalProperties": values, "maxProperties": 4}


COLLECTIONS = {
    "words": _list(TEXT),
    "counts": _list(INTEGER),
    "reals": _list(NUMBER),
    "times": _list(TIME),
    "mixed": _list(EITHER),
    "gaps": _list({**INTEGER, "nullable": True}),
    "rows": _list(_list(INTEGER)),
    "wordSet": _list(TEXT, "set"),
    "countSet": _list(INTEGER, "set"),
    "realSet": _list(NUMBER, "set"),
    "timeSet": _list(TIME, "set"),
    "byKey": _list(record({"required": ["k"]}, k=TEXT, n=INTEGER), "map", "k"),
    "byTwo": _list(record({"required": ["k", "n"]}, k=TEXT, n=INTEGER, f=NUMBER), "map", "k", "n"),
    "labels": _map(TEXT),
    "groups": _map(_list(INTEGER, "set")),
    "inner": record(s={**TEXT, "nullable": True}, **{"a-b": INTEGER}),
    "open": record(OPEN, n=INTEGER),
}
SCALARS = {
    "n": INTEGER,
    "f": NUMBER,
    "b": {"type": "boolean"},
    "v": EITHER,
    "y": {**TEXT, "format": "byte"},
    "d": {**TEXT, "format": "duration"},
    "day": {**TEXT, "format": "date"},
    "t": TIME,
}
# Rules see the two items of `self.pair`, which are of one type and so can be compared.
ITEM = record(**SCALARS, **COLLECTIONS, text=record(**dict.fromkeys(TEXTS, TEXT)))
ITEMS = ["self.pair[0]", "self.pair[1]"]


class Values:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def pair(self) -> list[Json]:
        """The second is partly the first in another order."""
        first, second = self._item(), self._item()
        for name, value in first.items():
            if self._rng.random() < 0.35 and name != "text":
                second[name] = value[::-1] if isinstance(value, list) else value
        return [first, second]

    def text(self, theme: str, *, is_sound: bool = False) -> str:
        rng = self._rng
        text = "".join(rng.choice(group.split(" ")) for group in TEXTS[theme]).replace("~", "")
        if is_sound or rng.random() < 0.9:
            return text
        at = rng.randint(0, len(text))
        return text[:at] + rng.choice(["", *" 0.:/-+_%e"]) + text[at + rng.randrange(2) :]

    def _item(self) -> Json:
        item = {name: self._value(node) for name, node in (SCALARS | COLLECTIONS).items()}
        return {**item, "text": {theme: self.text(theme) for theme in TEXTS}}

    def _value(self, node: Json) -> object:
        rng = self._rng
        if node.get("nullable") and rng.random() < 0.2:
            return None
        if "items" in node:
            items = [self._value(node["items"]) for _ in range(rng.randint(0, 4))]
            if keys := node.get("x-kubernetes-list-map-keys"):
                return list({tuple(each[key] for key in keys): each for each in items}.values())
            return list(dict.fromkeys(items)) if node["x-kubernetes-list-type"] == "set" else items
        if "additionalProperties" in node:
            names = rng.sample(["a", "key", "ab", "é"], rng.randint(0, 3))
            return {name: self._value(node["additionalProperties"]) for name in names}
        if "properties" in node:
            fields = dict(node["properties"])
            if "x-kubernetes-preserve-unknown-fields" in node:
                fields["unknown"] = INTEGER
            kept = [key for key in fields if key in node.get("required", ()) or rng.random() < 0.8]
            return {name: self._value(fields[name]) for name in kept}
        return self._scalar(node.get("format") or node.get("type") or rng.choice(("integer", "")))

    def _scalar(self, kind: str) -> object:
        rng = self._rng
        if kind == "integer":
            return rng.choice((0, 0, 1, 1, 1, 2, 2, 3, -1, 7, 1000, 2**53 + 1, 2**63 - 1, -(2**63)))
        if kind == "number":
            return rng.choice((0, 1, 2, 1.5, -0.25, 0.1, 2.5, 1234567.125, 1e-7, 1e21, 1e308))
        if kind == "boolean":
            return rng.random() < 0.5
        if kind == "byte":
            return base64.b64encode(rng.choice((b"a", b"abc", b"\xc3\xa9", b"\xff\xfe"))).decode()
        if kind in ("date", "date-time"):
            return self.text("instant", is_sound=True)[: 10 if kind == "date" else None]
        if kind == "duration":
            return rng.choice(("0s", "1h", "90m", "1.5s", "2d", "1 week"))
        return rng.choice(("a", "ab", self.text("string"), self.text("string")))


class ThemedExpressions(Expressions):
    """Most of the texts that its functions parse come from the object, and are nearly valid."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng, dict.fromkeys(ITEMS, type_of(record(**SCALARS, **COLLECTIONS))))

    def of_form(self, form: Form, depth: int) -> Expr:
        expr = self._fill(form, {}, depth)
        return self._consume(expr, None) if self._rng.random() < 0.3 else expr

    def _text(self, theme: str) -> Expr:
        return Expr(f"{self._rng.choice(ITEMS)}.text.{theme}", STRING)

    def _fill(
        self, form: Form, bound: Bindings, depth: int, given: dict[int, Expr] | None = None
    ) -> Expr:
        themes = [theme for part, theme in THEMES.items() if re.search(part, form.source)]
        if themes and self._rng.random() < 0.9:
            texts = {n: self._text(themes[0]) for n, kind in form.holes.items() if kind == STRING}
            given = texts | (given or {})
        return super()._fill(form, bound, depth, given)

    def _leaf(self, wanted: Type, loose: bool = False) -> Expr:
        head, roll = wanted[0], self._rng.random()
        if head in PARSED and roll < (0.9 if head in TEXTS else 0.4):
            return Expr(f"{head}({self._text(PARSED[head]).text})", wanted)
        if head == "format":
            return Expr(f"format.{self._rng.choice(FORMATS)}()", wanted)
        if head in TEXTS and roll < (0.3 if head == "string" else 0.7) and head not in PARSED:
            return self._text(head)
        return super()._leaf(wanted, loose)


# What stands for a value that `%s` does not print, or prints too roughly.
VIEWS = {
    "bytes": "'%x'.format([$])",
    "url": "[$.getScheme(), $.getHost(), $.getEscapedPath()]",
    "quantity": "[string($.asApproximateFloat()), string($.isInteger())]",
    "semver": "[$.major(), $.minor(), $.patch(), $.compareTo(semver('1.2.3-rc.2'))]",
    "ip": "string($)",
    "cidr": "string($)",
    "format": "$.validate('a-').hasValue()",
    "struct": "dyn($).transformMap(name, _, true)",
}


def _view(text: str, kind: Type) -> str:
    head, inner = kind[0], kind[-1]
    if head in VIEWS:
        return VIEWS[head].replace("$", text)
    if head == "optional":
        return _view(f"[?{text}]", ("list", inner))
    if head in ("list", "map") and (each := _view("each", inner)) != "each":
        return f"{text}.{'map(' if head == 'list' else 'transformMap(_, '}each, {each})"
    return text


def shown(expr: Expr) -> str:
    """An expression for the value as hexadecimal text after a `v`, which a message can hold."""
    return f"'v%x'.format(['%s'.format([{_view(f'({expr.text})', expr.type)}])])"
