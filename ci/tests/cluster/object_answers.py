"""What the server and crdtrim say of an object, and how the two answers compare."""

import re
from typing import NamedTuple

from lib.cluster import Json, Reply
from storage import SERVERS_OWN, unequal_values

FAULTS = ("false error", "stored otherwise", "false field", "missed", "missed field")

JUNCTOR = re.compile(r'"([^"]*)" must (?:not )?validate')
FORBIDDEN = re.compile(r"(\S+) in body is a forbidden property")
UNKNOWN = re.compile(r'unknown field "([^"]*)"')
NO_RULES = "some validation rules were not checked"
RULE = re.compile(r"(breaks|makes) (a|the) rule")
WRONG_TYPE = re.compile(r"but must be|subresource needs a map")
REPEAT = re.compile(r"the same .*as item \d")

Field = tuple[str, ...]


def field_of(path: str) -> Field:
    """The server writes a map's key now as `.key`, and now as `[key]`."""
    return tuple(re.findall(r"[^.\[\]]+", path.replace("<nil>", "")))


def is_within(field: Field, outer: Field) -> bool:
    return field[: len(outer)] == outer


def stands_for(error: Json, theirs: Field) -> bool:
    """Whether an error of crdtrim's is at the field that the server names."""
    ours = field_of(error["field"])
    # A value of the wrong type is one error, whatever lies in it or is looked for in it.
    if WRONG_TYPE.search(error["message"]) and is_within(theirs, ours):
        return True
    # The server names no label, finalizer or owner, and it blames a generated name for its prefix.
    for at in (at for at, key in enumerate(ours[:-1]) if key == "metadata"):
        named = {ours[at + 1], ours[at + 1].replace("generateName", "name")}
        if any(is_within(theirs, (*ours[: at + 1], each)) for each in named):
            return True
    return ours == theirs


def without_servers_own(stored: Json, *, has_name: bool = True) -> Json:
    own = (*SERVERS_OWN, "generation", *(() if has_name else ("name",)))
    return {**stored, "metadata": {k: v for k, v in stored["metadata"].items() if k not in own}}


class Refusal(NamedTuple):
    """The server stops after it has decoded an object, or before the rules, if it has errors."""

    fields: set[Field]
    junctors: set[Field]  # where one failed. It adds the errors of one of the junctor's schemas.
    has_stopped: bool = False
    skips_rules: bool = False

    @staticmethod
    def of(reply: Reply) -> "Refusal":
        answer = reply.json()
        if reply.status != 422:
            return Refusal(set(map(field_of, UNKNOWN.findall(answer["message"]))), set(), True)
        refusal = Refusal(set(), set(), skips_rules=NO_RULES in answer["message"])
        for cause in answer["details"]["causes"]:
            if junctor := JUNCTOR.search(cause["message"].replace('\\"', '"')):
                refusal.junctors.add(field_of(junctor[1]))
            elif forbidden := FORBIDDEN.search(cause["message"]):
                refusal.fields.add(field_of(forbidden[1]))
            elif NO_RULES not in cause["message"]:
                refusal.fields.add(field_of(cause.get("field", "")))
        return refusal

    def has(self, error: Json) -> bool:
        """Whether it has the error too, or may not have looked for it."""
        if self.has_stopped or (self.skips_rules and RULE.search(error["message"])):
            return True
        field = field_of(error["field"])
        # Of three equal items, the server names only the second.
        if REPEAT.search(error["message"]):
            return any(each[:-1] == field[:-1] for each in self.fields)
        return field in self.junctors or any(stands_for(error, each) for each in self.fields)

    def lacks(self, errors: list[Json]) -> set[Field]:
        """The fields for which crdtrim has no error."""
        ours = [field_of(each["field"]) for each in errors]
        # Of a junctor's schemas, only the junctor itself need be named.
        outermost = {
            field
            for field in self.junctors
            if not any(is_within(field, each) for each in self.junctors - {field})
        }
        return {
            field
            for field in self.fields
            if not any(is_within(field, each) for each in outermost)
            and not any(stands_for(each, field) for each in errors)
        } | {field for field in outermost if not any(is_within(each, field) for each in ours)}


def compare(sent: Json, reply: Reply, findings: list[Json], stored: Json | None) -> tuple[str, str]:
    """One of FAULTS, "accepted", "refused" or "unchecked"; and the difference, if there is one."""
    errors = [each for each in findings if each["severity"] == "error"]
    if findings and not errors:
        return "unchecked", ""
    if reply.status < 300:
        if stored is None:
            return "false error", ""
        theirs = without_servers_own(reply.json(), has_name=bool(sent["metadata"].get("name")))
        unequal = unequal_values(theirs, stored)
        return "stored otherwise" if unequal else "accepted", "; ".join(unequal)
    if not errors:
        return "missed", ""
    refusal = Refusal.of(reply)
    if extra := [each["field"] for each in errors if not refusal.has(each)]:
        return "false field", str(extra)
    if len(errors) == len(findings) and (lacking := refusal.lacks(errors)):
        return "missed field", str(lacking)
    return "refused", ""
