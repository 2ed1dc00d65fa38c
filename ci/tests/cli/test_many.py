"""Where there are many of a thing, an index finds what a search from the start would."""

import json
import random
import unittest

from diffing import STRING, Diffing, crd, obj, version


def with_rules(side, messages):
    rules = [
        {"rule": f"self != '{side}{number}'", "message": message}
        for number, message in enumerate(messages)
    ]
    return crd(version({**STRING, "maxLength": 9, "x-kubernetes-validations": rules}))


class Many(Diffing):
    def test_a_changed_rule_stands_in_for_the_first_lost_one_with_its_message(self):
        chance = random.Random(1)
        old, new = (chance.choices("abcd", k=60) for _ in range(2))
        lost, expected = list(range(len(old))), []
        for number, message in enumerate(new):
            place = next((at for at, each in enumerate(lost) if old[each] == message), None)
            if place is not None:
                expected.append(f"from `self != 'o{lost[place]}'` to `self != 'n{number}'`")
                lost[place] = lost[-1]
                lost.pop()
        report = self.diff(with_rules("o", old), with_rules("n", new), "--fail-on", "never")
        said = json.dumps(report["changes"])
        self.assertEqual(said.count("changes a CEL rule from"), len(expected))
        for pair in expected:
            self.assertIn(pair, said)

    def test_the_fields_of_a_wide_object_are_found_by_name(self):
        fields = {f"f{number}": obj({"a": STRING}) for number in range(150)}
        rules = {"x-kubernetes-validations": [{"rule": "self.f77.a != 'x'"}]}
        self.put("crd.json", crd(version(obj(fields, required=["f77"], **rules))))
        findings = self.report("check", "crd.json")["findings"]
        unguarded = [each for each in findings if each["rule"] == "schema/unguarded-field"]
        self.assertEqual([each["field"] for each in unguarded], ["spec.f77.a"])

        use = {"apiVersion": "example.com/v1", "kind": "Widget", "spec": {"f140": {"a": "b"}}}
        self.put("use.json", use)
        self.crdtrim("strip", "--loosen-unused", "--used-by", "use.json", "-i", "crd.json")
        schema = json.loads((self.folder / "crd.json").read_text())["spec"]["versions"][0]["schema"]
        left = schema["openAPIV3Schema"]["properties"]["spec"]["properties"]
        self.assertEqual([name for name in left if "properties" in left[name]], ["f77", "f140"])

    def test_a_file_is_unlisted_unless_a_listed_one_names_its_crd(self):
        def named(kind, group):
            return crd(version(obj({"a": STRING})), kind=kind, group=group)

        self.put("k/listed.json", named("Widget", "a.com"), named("Lamp", "b.io"))
        self.put("k/kustomization.yaml", {"resources": ["listed.json"]})
        for kind in "Widget", "Lamp":
            for group in "a.com", "b.io":
                self.put(f"k/{kind}.{group}.json", named(kind, group))
        findings = self.report("check", "k")["findings"]
        self.assertEqual(
            sorted(each["crd"] for each in findings if each["rule"] == "input/unlisted"),
            ["lamps.a.com", "widgets.b.io"],
        )

    def test_a_fraction_in_json_has_gos_spelling_once_it_is_needed(self):
        spelled = {
            "0.50": "0.5",
            "-0.0": "0",
            "0.00000010": "1e-7",
            "9" * 17 + ".9": "1" + "0" * 17,
        }
        sizes = []
        for name, numbers in ("written", spelled), ("spelled", spelled.values()):
            text = json.dumps(crd(version({"type": "number", "enum": ["@"]})))
            self.write(f"{name}.json", text.replace('"@"', ",".join(numbers)).encode())
            sizes.append(self.report("size", f"{name}.json")["crds"][0]["cost"]["apply_bytes"])
        self.assertEqual(*sizes)
        self.crdtrim("verify", "written.json", "spelled.json")


if __name__ == "__main__":
    unittest.main()
