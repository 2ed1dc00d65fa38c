"""Patterns from a seed: sound ones with a text that nearly matches, and wrecks."""

import random

# fmt: off
# Each with characters that it may or may not match.
ATOMS = {
    "a": "aA", "k": "kK", "é": "éÉ", "-": "-", "{": "{", "]": "]", ".": "a\né", r"\.": ".a",
    r"\d": "07a", r"\D": "a0", r"\s": " \t\v", r"\S": "a\v ", r"\w": "a_é", r"\W": "-aé",
    r"\v": "\v\n", r"\n": "\n", r"\x41": "Aa", r"\x{e9}": "é", r"\101": "A", r"\_": "_",
    "[a-c]": "abB", "[^a-c]": "dé\na", r"[\w-.]": "a-./", r"[\d-z]": "1-zy", "[]a]": "]a",
    "[a-]": "-a", "[[:alpha:]]": "aZ1", "[[:^space:]]": "a\v", "[:alpha:]": ":pz", r"[^\s\d]": "a1",
    "[[:punct:]]": "$_a", r"\pL": "a1", r"\p{Lu}": "Aa", r"\P{Greek}": "a", r"[\p{^N}_]": "a1",
    r"\Qa.\E": ".", "^": "", "$": "", r"\b": "", r"\B": "", r"\A": "", r"\z": "",
}
REPEATS = {"*": (0, 3), "+": (1, 3), "?": (0, 1), "*?": (0, 2), "{2}": (1, 3), "{1,}": (0, 2),
           "{0,2}": (0, 3), "{0}": (0, 1), "{1,40}": (1, 2), "{0,25}": (0, 2)}
GROUPS = ["(", "(?:", "(?i:", "(?s:", "(?m:", "(?P<n>", "(?<n1>", "(?U-i:"]
WRECKAGE = r"""( ) [ ] { } * + ? | \ - ^ (? (?= (?! (?<= (?<! (?> (?# (?x) (?| (?'n' (?P=n) (?P<>
    (?P<a-b> (?-) (?i) (?i-) (?R) (*UTF) \1 \8 \18 \0 \Z \G \K \h \R \X \e \cA \C \E \Q \u0041 \xZ
    \x{} \x{110000} \é \p \p{ \p{Alpha} \p{L&} \pX \p{Letter} [\b] [a-\d] [z-a] [[:foo:]] [[: :]
    [^] {1000} {1001} {2,1} {,3} {01} {26} {99999999999} *+ ++""".split()  # noqa: SIM905
# fmt: on


def _piece(rng: random.Random, depth: int) -> tuple[str, str]:
    if depth and rng.random() < 0.3:
        branches = [_sequence(rng, depth - 1) for _ in range(rng.randint(1, 3))]
        pattern = rng.choice(GROUPS) + "|".join(each for each, _ in branches) + ")"
        text = rng.choice(branches)[1]
    else:
        pattern, characters = rng.choice(list(ATOMS.items()))
        text = rng.choice(characters[:1] * 4 + characters or [""])
    if rng.random() < 0.3:
        repeat, times = rng.choice(list(REPEATS.items()))
        return pattern + repeat, text * rng.randint(*times)
    return pattern, text


def _sequence(rng: random.Random, depth: int) -> tuple[str, str]:
    pieces = [_piece(rng, depth) for _ in range(rng.randint(1, 3))]
    return "".join(each for each, _ in pieces), "".join(each for _, each in pieces)


def pattern_and_text(rng: random.Random) -> tuple[str, str]:
    pattern, text = _sequence(rng, 2)
    start = rng.choice(["", "", "", "", "(?i)", "(?m)", "(?s)"]) + rng.choice(["", "^", "^"])
    return start + pattern + rng.choice(["", "$", "$"]), text + rng.choice(["", "", "", "\n"])


def doubtful_pattern(rng: random.Random) -> str:
    """Go refuses about half of these."""
    pattern, _ = pattern_and_text(rng)
    for _ in range(rng.choice([0, 1, 1, 2])):
        at = rng.randint(0, len(pattern))
        pattern = pattern[:at] + rng.choice(["", *WRECKAGE]) + pattern[at + rng.randint(0, 1) :]
    return pattern
