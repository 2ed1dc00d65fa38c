"""Inputs on either side of the stated limits, for ci/bench-limits."""

import json
from collections.abc import Callable, Iterator
from textwrap import indent
from typing import NamedTuple

MIB = 1 << 20
VALUES = 4_000_001

HEAD = """apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: things.example.com
spec:
  group: example.com
  names: {kind: Thing, plural: things}
  scope: Cluster
  versions:
"""
POLICY_HEAD = """apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: things
spec:
  activate:
"""
ROOT_INDENT = " " * 8
FIELD_INDENT = " " * 10
# An anchor sends a document to libyaml.
ANCHOR = "anchored: &a 1\n"


class Past(NamedTuple):
    name: str
    limit: str  # words of the refusal
    make: Callable[[], str]
    flags: tuple[str, ...] = ()


# Advice for a further limit is further work, so the tenth and the whole are held to the same one.
CHECK = "check --limits apply --disable size/memory"


class Within(NamedTuple):
    name: str
    size: int
    make: Callable[[int], str]
    commands: tuple[str, ...] = (CHECK, "strip")
    make_evidence: Callable[[int], str] | None = None  # the text of evidence.yaml


def version(number: int) -> str:
    return (
        f"  - name: v{number}\n    served: true\n    storage: {str(number == 1).lower()}\n"
        "    schema:\n      openAPIV3Schema:\n        type: object\n"
    )


def crd(root: str) -> str:
    return HEAD + version(1) + root


def names(count: int) -> Iterator[str]:
    """Out of order, since sorted keys are the easy case."""
    return (f"f{number * 7919 % count:07}" for number in range(count))


def field(name: str, anchor: str = "") -> str:
    lines = [f"{name}:{anchor}", f"  description: About {name}. More.", "  type: string"]
    return "".join(f"{FIELD_INDENT}{line}\n" for line in lines)


def with_properties(entries: Iterator[str]) -> str:
    return crd(f"{ROOT_INDENT}properties:\n" + "".join(entries))


def fields(count: int) -> str:
    return with_properties(map(field, names(count)))


def required_fields(count: int) -> str:
    listed = "".join(f"{ROOT_INDENT}- {name}\n" for name in names(count))
    return f"{fields(count)}{ROOT_INDENT}required:\n{listed}"


def repeated_field(count: int) -> str:
    return fields(count) + field("f0000007")


def aliased_fields(count: int) -> str:
    return with_properties(
        f"{field(name, f' &{name}')}{FIELD_INDENT}{name}b: *{name}\n" for name in names(count // 2)
    )


def conditional_fields(count: int) -> str:
    return with_properties(
        f"{{{{- if .{name} }}}}\n{field(name)}{{{{- end }}}}\n" for name in names(count)
    )


def conditional_items(count: int) -> str:
    item = f"{{{{- if .a }}}}\n{ROOT_INDENT}- {{{{ .b }}}}\n{{{{- end }}}}\n"
    return crd(f"{ROOT_INDENT}enum:\n" + item * count)


def empty_items(count: int) -> str:
    """An action on a later line may give an empty item its value, so each looks ahead for one."""
    items = f"{ROOT_INDENT}-\n" * count + "\n" * count
    return crd(f"{ROOT_INDENT}enum:\n{items}{{{{ .a }}}}\n{ROOT_INDENT}- b\n")


def aliased_items(count: int) -> str:
    items = "{description: An item.}, " * (count // 2)
    return crd(f"{ROOT_INDENT}allOf: &a [{items}]\n{ROOT_INDENT}anyOf: *a\n")


def object_fields(count: int) -> str:
    schema = "{type: object, required: [a], properties: {a: {type: string}}}"
    listed = f"{ROOT_INDENT}required: [{', '.join(names(count))}]\n"
    return with_properties(f"{FIELD_INDENT}{name}: {schema}\n" for name in names(count)) + listed


def versions(count: int) -> str:
    return HEAD + "".join(
        f"{version(number + 1)}{ROOT_INDENT}description: Number {number}.\n"
        for number in range(count)
    )


def stored_versions(count: int) -> str:
    listed = ", ".join(f"v{number + 1}" for number in range(count))
    return f"{versions(count)}status:\n  storedVersions: [{listed}]\n"


def documents(count: int) -> str:
    one = crd(f"{ROOT_INDENT}description: A thing.\n---\n")
    return "".join(one.replace("hing", f"hing{number}") for number in range(count))


def list_of_crds(count: int) -> str:
    """Each has an unserved version: a finding whose fix is a `crdtrim strip` command."""
    unserved = version(2).replace("served: true", "served: false")
    root = f"{ROOT_INDENT}properties:\n" + field("a") + field("b")
    one = "- " + indent(crd("") + unserved + root, "  ").lstrip()
    items = "".join(one.replace("hing", f"hing{number}") for number in range(count))
    return f"apiVersion: v1\nkind: List\nitems:\n{items}"


def policy(count: int) -> str:
    """An activation policy that names each CRD of documents()."""
    return POLICY_HEAD + "".join(f"  - thing{number}s.example.com\n" for number in range(count))


def policy_and_uses(count: int) -> str:
    use = "---\napiVersion: example.com/v1\nkind: Thing{}\n"
    return policy(count) + "".join(map(use.format, range(count)))


def description(size: int, style: str = "|") -> str:
    line = f"{FIELD_INDENT}Some text here. And then more of it, é.\n"
    return crd(f"{ROOT_INDENT}description: {style}\n" + line * (size // len(line)))


def json_line(size: int) -> str:
    properties = {name: {"description": f"é{name}", "type": "string"} for name in names(size // 55)}
    schema = {"openAPIV3Schema": {"type": "object", "properties": properties}}
    spec = {
        "group": "example.com",
        "names": {"kind": "Thing", "plural": "things"},
        "scope": "Cluster",
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    whole = {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "things.example.com"},
        "spec": spec,
    }
    return json.dumps(whole, separators=(",", ":"), ensure_ascii=False)


def json_documents(count: int) -> str:
    one = json_line(55)
    return "".join(one.replace("hing", f"hing{number}") for number in range(count))


def deep_fields(count: int) -> str:
    nest = "{description: Deep., type: array, items: " * 980 + "{type: string}" + "}" * 980
    return with_properties(f"{FIELD_INDENT}{name}: {nest}\n" for name in names(count // 980))


def bracketed(depth: int, count: int) -> str:
    return "v: " + "[" * depth + "1," * count + "]" * depth + "\n"


def values(depth: int, count: int) -> str:
    return documents(1) + "apiVersion: v1\nkind: Other\n" + bracketed(depth, count)


def doubling_aliases() -> str:
    return "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


def nested_merges(depth: int) -> str:
    entries = ", ".join(f"{name}: 1" for name in names(100_000))
    return f"v: {'{<<: ' * depth}{{{entries}}}{'}' * depth}\n"


PAST = [
    Past("nesting, brackets", "1000 levels", lambda: "v: " + "[" * 10**6),
    Past("nesting, dashes", "1000 levels", lambda: "v:\n" + "- " * 10**6),
    Past("nesting, Helm actions", "1000 levels", lambda: crd("{{ if .a }}\n" * 10**5)),
    Past("nesting, JSON", "1000 levels", lambda: '{"v":' * 10**6),
    Past("values, brackets", "4000000 values", lambda: bracketed(1, VALUES)),
    Past("values, lines", "4000000 values", lambda: "v:\n" + "- a: text\n" * (VALUES // 2)),
    Past("values, fractions", "4000000 values", lambda: f"v: [{'0.30000000000000004,' * VALUES}]"),
    Past("values, JSON", "4000000 values", lambda: '{"v":[' + "1," * VALUES + "1]}"),
    Past("values, JSON fractions", "4000000 values", lambda: '{"v":[' + "0.1," * VALUES + "1]}"),
    Past("values, anchor", "4000000 values", lambda: ANCHOR + bracketed(1, VALUES)),
    Past(
        "values, anchor, lines",
        "4000000 values",
        lambda: ANCHOR + "v:\n" + f"- {'word ' * 5}\n" * VALUES,
    ),
    Past(
        "values, template",
        "4000000 values",
        lambda: crd("{{ if .a }}\n") + "v:\n" + "- a\n" * VALUES,
    ),
    Past("Helm actions", "Helm actions", lambda: crd("{{ .a }}\n" * 4_000_000)),
    Past("values deep in brackets, anchor", "64 brackets", lambda: ANCHOR + bracketed(990, 10**6)),
    Past("aliases, doubling", "aliases expand", doubling_aliases),
    Past("aliases, values", "aliases expand", lambda: f"a: &a [{'1,' * 600_000}]\nb: [*a, *a]"),
    Past("aliases, bytes", "aliases expand", lambda: f"a: &a {'x' * MIB}\nb: [{'*a,' * 100}]"),
    Past("merges, 60 deep", "250000 entries", lambda: nested_merges(60)),
    Past("merges, 900 deep", "64 brackets", lambda: nested_merges(900)),
    Past("document", "128 MiB", lambda: description(132 * MIB)),
    Past("item of a List", "128 MiB", lambda: list_of_crds(2) + "- a: " + "x" * (129 * MIB) + "\n"),
    Past("document, JSON", "128 MiB", lambda: '{"v":"' + "x" * (129 * MIB) + '"}'),
    Past(
        "pattern",
        "match limit",
        lambda: crd(f"{ROOT_INDENT}description: {'a' * 5000}!\n"),
        ("--keep-matching", "^(a+)+$"),
    ),
]

WITHIN = [
    Within("fields in one map", 200_000, fields),
    Within("fields, all required", 200_000, required_fields),
    Within("fields, one of them twice", 200_000, repeated_field),
    Within("fields, half of them aliases", 200_000, aliased_fields),
    Within("fields, each under an `if`", 200_000, conditional_fields),
    Within("fields, 980 levels deep", 200_000, deep_fields),
    Within("fields, all collapsed", 200_000, object_fields, (CHECK, "strip --collapse *")),
    Within("items, half of them in an alias", 200_000, aliased_items),
    Within("items, each under an `if`", 200_000, conditional_items),
    Within("items, empty, before an action", 200_000, empty_items),
    Within("values", 3_999_000, lambda count: values(1, count)),
    Within("values in 990 brackets", 200_000, lambda count: values(990, count)),
    Within("versions, all stored", 20_000, stored_versions),
    Within("documents", 100_000, documents),
    Within("documents of JSON in one line", 100_000, json_documents),
    Within("CRDs in a List, each with a fix", 10_000, list_of_crds, ("check",)),
    Within(
        "CRDs, each named by a policy",
        20_000,
        documents,
        ("select --used-by evidence.yaml",),
        policy,
    ),
    Within(
        "CRDs, each used and in a policy",
        20_000,
        documents,
        ("select --against evidence.yaml --used-by evidence.yaml",),
        policy_and_uses,
    ),
    Within("bytes of one description", 50_000_000, description),
    Within("bytes of one folded description", 50_000_000, lambda size: description(size, ">")),
    Within("bytes of one line of JSON", 4_000_000, json_line),
    Within("bytes of JSON as YAML", 4_000_000, lambda size: f"---\n{json_line(size)}"),
    Within("bytes of JSON with an anchor", 4_000_000, lambda size: f"&a {json_line(size)}"),
]
