"""`--kubernetes` says what `kubectl apply` meets on that server, CEL's functions aside."""

import json

from generated import STRING, array, crd_of, record, rule, to_json
from harness import ClusterCase
from lib.cluster import MINORS, Cluster, Json

ROOT = record(spec=record(name=STRING))
MESSAGE = rule("true", messageExpression="'no'")
FIELDS = [{"jsonPath": ".spec.name"}]
LEGACY = {
    "apiVersion": "apiextensions.k8s.io/v1beta1",
    "kind": "CustomResourceDefinition",
    "metadata": {"name": "lamps.example.com"},
    "spec": {
        "group": "example.com",
        "version": "v1",
        "scope": "Cluster",
        "names": {"kind": "Lamp", "plural": "lamps"},
    },
}


def with_spec(keywords: Json) -> Json:
    return crd_of(record(spec=record(keywords, name=STRING)))


def with_map(values: Json) -> Json:
    return crd_of(record(spec={"type": "object", "additionalProperties": values}))


# Each CRD suits the newest server, but for v1beta1. With it goes the key that a server may drop.
CASES: list[tuple[str, Json]] = [
    ("spec", crd_of(ROOT)),
    ("spec", LEGACY),
    ("x-kubernetes-map-type", with_spec({"x-kubernetes-map-type": "atomic"})),
    ("deprecated", crd_of(ROOT, deprecated=True)),
    ("deprecationWarning", crd_of(ROOT, deprecated=True, deprecationWarning="old")),
    ("x-kubernetes-validations", with_spec(rule("true"))),
    ("x-kubernetes-validations", with_map({**STRING, **rule("true")})),
    ("spec", with_spec({"x-kubernetes-validations": []})),
    ("spec", with_spec({"x-kubernetes-validations": None})),
    ("messageExpression", with_spec(MESSAGE)),
    ("messageExpression", with_map({**STRING, **MESSAGE})),
    ("messageExpression", crd_of(record(spec=array(record(name={**STRING, **MESSAGE}))))),
    ("reason", with_spec(rule("true", reason="FieldValueForbidden"))),
    ("fieldPath", with_spec(rule("true", fieldPath=".name"))),
    (
        "optionalOldSelf",
        with_spec(
            {"x-kubernetes-validations": [{"rule": "oldSelf == oldSelf", "optionalOldSelf": True}]}
        ),
    ),
    ("selectableFields", crd_of(ROOT, selectableFields=FIELDS)),
    ("spec", crd_of(ROOT, selectableFields=[])),
    ("spec", with_spec({"not": {"additionalProperties": False}})),
]


class KeysByVersion(ClusterCase):
    def outcome(self, server: Cluster, key: str, crd: Json) -> str:
        done = server.kubectl("apply", "--dry-run=server", "-ojson", "-f-", input=to_json(crd))
        if done.returncode:
            return "error"
        stored = json.dumps({"spec": json.loads(done.stdout)["spec"]})
        return "nothing" if f'"{key}"' in stored else "warning"

    def verdict(self, minor: int, crd: Json) -> str:
        path = self.write("crd.json", to_json(crd))
        report = self.report("check", f"--kubernetes=1.{minor}", "--fail-on=never", path)
        rules = ("schema/invalid", "schema/removed-api")
        found = [each["severity"] for each in report["findings"] if each["rule"] in rules]
        return found[0] if found else "nothing"

    def compare(self, server: Cluster) -> set[str]:
        outcomes = set()
        for key, crd in CASES:
            with self.subTest(minor=server.minor, key=key, spec=to_json(crd["spec"])):
                outcome = self.outcome(server, key, crd)
                self.assertEqual(self.verdict(server.minor, crd), outcome)
                outcomes.add(outcome)
        return outcomes

    def test_an_error_is_a_refusal_and_a_warning_a_dropped_key(self) -> None:
        outcomes = self.compare(self.cluster)
        for minor in MINORS:
            if minor != self.cluster.minor:
                with Cluster(minor=minor) as server:
                    outcomes |= self.compare(server)
        self.assertEqual(outcomes, {"error", "warning", "nothing"})
