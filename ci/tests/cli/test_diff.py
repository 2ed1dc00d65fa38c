"""`diff`: classes that need no server to judge, pairing, costs and the report."""

import itertools
import random
import re
import subprocess

from diffing import INTEGER, STRING, Diffing, crd, kinds, obj, saved, version
from program import LARGE, TESTDATA, WIDGET

PLAIN = crd(version(obj({"a": STRING})))


def rules(*texts):
    return {"x-kubernetes-validations": [{"rule": text} for text in texts]}


class Classes(Diffing):
    def test_every_keyword_of_a_structural_schema_is_understood(self):
        numbers = {"minimum": 1, "maximum": 9, "multipleOf": 2, "nullable": True, "default": 2}
        strings = {"minLength": 1, "maxLength": 9, "pattern": "a", "format": "uri", "enum": ["a"]}
        lists = {"minItems": 1, "maxItems": 9, "x-kubernetes-list-type": "set"}
        junctors = {key: [{"required": ["a"]}] for key in ("allOf", "anyOf", "oneOf")}
        maps = {
            **junctors,
            **rules("has(self.a)"),
            "not": {"required": ["a"]},
            "required": ["a"],
            "minProperties": 1,
            "maxProperties": 9,
            "x-kubernetes-map-type": "atomic",
            "x-kubernetes-preserve-unknown-fields": True,
            "x-kubernetes-embedded-resource": True,
        }
        bases = INTEGER, STRING, {"type": "array", "items": STRING}, obj({"a": STRING})
        for base, keywords in zip(bases, (numbers, strings, lists, maps), strict=True):
            for key, value in keywords.items():
                bare, full = obj({"f": base}), obj({"f": {**base, key: value}})
                for pair in (bare, full), (full, bare):
                    with self.subTest(key):
                        ((_, kind),) = self.classes(*pair)
                        self.assertNotEqual(kind, "unknown")

    def test_an_unknown_keyword_is_risky(self):
        self.assertIn(("risky", "unknown"), self.classes(obj(**{"x-new": 1}), obj(**{"x-new": 2})))

    def test_another_type_is_one_change(self):
        old = obj({"a": obj({"b": STRING}, required=["b"])})
        new = obj({"a": {"type": "array", "items": obj({"b": STRING})}})
        self.assertEqual(self.classes(old, new), [("breaking", "type")])

    def test_an_exclusive_bound_on_an_integer_equals_the_next_inclusive_one(self):
        above_zero = obj({"a": {**INTEGER, "minimum": 0, "exclusiveMinimum": True}})
        from_one = obj({"a": {**INTEGER, "minimum": 1}})
        self.assertEqual(self.classes(above_zero, from_one), [("compatible", "bound")])
        self.assertEqual(self.classes(from_one, above_zero), [("compatible", "bound")])

    def test_a_rule_is_compatible_if_it_holds_without_the_new_fields(self):
        def spec(extra, *texts):
            inner = obj({"old": STRING, **extra})
            items = {"type": "array", "maxItems": 5, "items": inner}
            fields = {"old": STRING, "maybe": inner, "list": items, **extra}
            return obj(fields, required=["list"], **rules(*texts))

        for rule, holds in {
            "!has(self.new) || self.new == self.old": True,
            "!(has(self.old) && has(self.new))": True,
            "has(self.new) ? self.old == 'a' : true": True,
            "has(self.new) == has(oldSelf.new)": True,
            "!has(self.maybe) || !has(self.maybe.new)": True,
            "has(self.maybe) ? !has(self.maybe.new) : true": True,
            "self.list.all(x, !has(x.new))": True,
            "!self.list.exists(x, has(x.new))": True,
            "!has(self.maybe.new)": False,  # an error without `maybe`
            "has(self.new) || has(self.old)": False,
            "has(self.new) == true": False,
            "has(self.new) == has(self.old)": False,
            "self.old == 'a' ? !has(self.new) : true": False,  # an error without `old`
            "self.list.exists(x, !has(x.new))": False,  # false of an empty list
            "self.list.all(x, !has(x.old))": False,
        }.items():
            with self.subTest(rule):
                found = self.classes(spec({}), spec({"new": STRING}, rule))
                self.assertIn(("compatible" if holds else "risky", "cel-rule"), found)

    def test_the_layout_of_a_rule_counts_only_within_quotes(self):
        def spec(rule):
            return obj({"a": STRING}, **rules(rule))

        old = spec("self.a in ['x y']")
        self.assertEqual(
            self.classes(old, spec("self.a  in\t[ 'x y' ]")), [("compatible", "cel-rule")]
        )
        self.assertEqual(self.classes(old, spec("self.a in ['xy']")), [("risky", "cel-rule")])

    def test_a_set_against_itself_stripped_has_only_docs_changes(self):
        for content in WIDGET, LARGE:
            self.write("full.yaml", content)
            report = self.report("diff", "full.yaml", "-", given=self.stripped(content))
            self.assertEqual(set(kinds(report)), {("docs", "documentation")})

    def test_a_description_is_named_with_its_field_and_line(self):
        self.write("old.yaml", WIDGET)
        given = WIDGET.replace(b"How it is painted", b"How it was painted")
        (change,) = self.report("diff", "old.yaml", "-", given=given)["changes"]
        line = WIDGET[: WIDGET.index(b"How it is painted")].count(b"\n") + 1
        self.assertEqual(
            (change["version"], change["field"], change["line"]), ("v1", "spec.paint", line)
        )

    def test_a_loosened_set_is_compatible(self):
        self.write("full.yaml", LARGE)
        loose = self.crdtrim("strip", "--loosen", "spec", "full.yaml")[0]
        report = self.report("diff", "full.yaml", "-", given=loose)
        risky = [each["version"] for each in report["changes"] if each["class"] == "risky"]
        self.assertEqual(set(risky), {"v1alpha1"}, "only the unserved version, which may be stored")
        self.assertIn(("compatible", "field-removed"), kinds(report))

    def test_what_was_stored_decides_about_an_unserved_version(self):
        old = crd(version(obj(), "v1alpha1", served=False), version(obj()))
        new = crd(version(obj()))
        self.assertEqual(kinds(self.diff(old, new)), [("risky", "version-removed")])
        self.assertEqual(kinds(self.diff(saved(old), new)), [("risky", "version-removed")])
        self.put("saved.json", saved(old, "v1alpha1", "v1"))
        for before in old, new:
            report = self.diff(before, new, "--saved", "saved.json", status=1)
            self.assertEqual(kinds(report), [("breaking", "stored-version-removed")])


class Pairing(Diffing):
    def test_a_cluster_may_have_the_crds_of_other_groups(self):
        other_group = saved(crd(version(obj()), group="other.io"))
        same_group = saved(crd(version(obj()), kind="Gadget"))
        report = self.diff([saved(PLAIN), other_group, same_group], PLAIN, status=1)
        self.assertEqual([change["crd"] for change in report["changes"]], ["gadgets.example.com"])
        self.assertIn("left out 1 CRD of the cluster", report["findings"][-1]["message"])
        self.diff([saved(PLAIN), other_group], saved(PLAIN), status=1)

    def test_copies_are_paired_by_their_paths(self):
        small = crd(version(obj()))
        for name, content in ("old/a/b/w.json", PLAIN), ("old/a/c/w.json", small):
            self.put(name, content)
        for name, content in ("new/c/w.json", small), ("new/d/b/w.json", PLAIN):
            self.put(name, content)
        self.assertEqual(self.report("diff", "old", "new")["changes"], [])

    def test_a_new_copy_is_compared_too(self):
        self.put("old/w.json", PLAIN)
        self.put("new/w.json", PLAIN)
        self.put("new/chart/w.json", crd(version(obj())))
        (change,) = self.report("diff", "old", "new", status=1)["changes"]
        self.assertEqual(change["file"], "new/chart/w.json")

    def test_a_lost_copy_is_risky_if_it_offered_more(self):
        small = crd(version(obj()))
        for kept, lost, expected in (PLAIN, small, "compatible"), (small, PLAIN, "risky"):
            for name, content in ("old/w.json", kept), ("old/x.json", lost), ("new/w.json", kept):
                self.put(name, content)
            self.assertEqual(kinds(self.report("diff", "old", "new")), [(expected, "installation")])

    def test_a_new_crd_may_not_take_a_kind(self):
        rival = crd(version(obj()), kind="Gadget")
        rival["spec"]["names"]["kind"] = "Widget"
        self.assertIn(("breaking", "names"), kinds(self.diff(PLAIN, [rival, PLAIN], status=1)))

    def test_a_tar_from_standard_input_is_a_side(self):
        self.put("config/crd/w.json", PLAIN)
        tar = subprocess.run(
            ["tar", "c", "config/crd"], cwd=self.folder, capture_output=True
        ).stdout
        self.put("config/crd/w.json", crd(version(obj())))
        report = self.report("diff", "-", "config/crd", given=tar, status=1)
        self.assertEqual(kinds(report), [("breaking", "field-removed")])

    def test_a_changed_patch_is_risky_and_other_objects_do_not_count(self):
        patch = {key: PLAIN[key] for key in ("apiVersion", "kind", "metadata")}
        for side, strategy in ("old", "None"), ("new", "Webhook"):
            self.put(f"{side}/base.json", PLAIN)
            self.put(
                f"{side}/patch.json", {**patch, "spec": {"conversion": {"strategy": strategy}}}
            )
            self.put(
                f"{side}/map.json", {"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": side}}
            )
        self.assertEqual(kinds(self.report("diff", "old", "new")), [("risky", "patch")])

    def test_the_crds_of_a_crossplane_definition_are_compared(self):
        def definition(spec):
            versions = [{**version(spec), "referenceable": True}]
            claim = {"kind": "Claim", "plural": "claims"}
            return crd(*versions, claimNames=claim, scope="LegacyCluster") | {
                "apiVersion": "apiextensions.crossplane.io/v1",
                "kind": "CompositeResourceDefinition",
            }

        report = self.diff(definition(obj({"a": STRING})), definition(obj({"b": STRING})), status=1)
        broken = [change["crd"] for change in report["changes"] if change["class"] == "breaking"]
        self.assertEqual(broken, ["widgets.example.com", "claims.example.com"])

    def test_nothing_to_compare_is_no_pass(self):
        self.put("a/map.json", {"apiVersion": "v1", "kind": "ConfigMap"})
        self.assertIn("nothing was compared", self.crdtrim("diff", "a", "a", status=2)[1])
        self.put("w.json", PLAIN)
        self.assertIn("OLD holds no object", self.crdtrim("diff", "-", "w.json", status=2)[1])
        self.assertIn("only once", self.crdtrim("diff", "-", "-", given=WIDGET, status=2)[1])

    def test_exclude_leaves_the_same_out_of_both_sides(self):
        self.put("work/old/w.json", PLAIN)
        self.put("work/old/test/g.json", crd(version(obj()), kind="Gadget"))
        self.put("work/repository/crds/w.json", crd(version(obj())))
        old, self.folder = self.folder / "work/old", self.folder / "work/repository"
        flags = "--exclude", "work", "--exclude", "crds/test"
        report = self.report("diff", *flags, old, "crds", status=1)
        self.assertEqual(kinds(report), [("breaking", "field-removed")])


class Costs(Diffing):
    def test_growth_is_put_down_to_the_field_that_has_it(self):
        big = obj({f"f{n}": {**STRING, "description": "d" * 90} for n in range(50)})
        old = obj({"outer": obj({"a": STRING})})
        new = obj({"outer": obj({"a": STRING, "a.b": big}), "small": STRING})
        (row,) = self.diff(crd(version(old)), crd(version(new)))["crds"]
        (cause,) = row["growth"]
        self.assertEqual(cause["field"], r"spec.outer.a\.b")
        growth = row["cost_after"]["apply_bytes"] - row["cost"]["apply_bytes"]
        self.assertEqual(cause["bytes"] + len(',"small":{"type":"string"}'), growth)

    def test_only_a_limit_that_is_newly_reached_is_reported(self):
        def sized(size):
            return crd(version(obj(description="d" * size)))

        for old, new, expected in (
            (100, 250_000, ["warning"]),
            (250_000, 251_000, []),
            (250_000, 270_000, ["error"]),
            (270_000, 280_000, []),
        ):
            report = self.diff(sized(old), sized(new), status=int(expected == ["error"]))
            self.assertEqual([finding["severity"] for finding in report["findings"]], expected)
        self.assertEqual(self.diff(sized(100), sized(270_000), "--limits", "etcd")["findings"], [])

    def test_a_saved_crd_is_measured_as_it_was_applied(self):
        live = saved(PLAIN)
        live["metadata"]["managedFields"] = [{"manager": "m" * 300_000}]
        (row,) = self.diff(PLAIN, live)["crds"]
        self.assertEqual(row["cost_after"]["apply_bytes"], row["cost"]["apply_bytes"])

    def test_totals_are_those_of_each_side(self):
        operator = TESTDATA / "example-operator/crds"
        self.write("old.yaml", WIDGET)
        total = self.report("diff", "--fail-on", "never", "old.yaml", operator)["total"]
        self.assertEqual(total["cost"], self.report("size", "old.yaml")["total"]["cost"])
        self.assertEqual(total["cost_after"], self.report("size", operator)["total"]["cost"])


class Folding(Diffing):
    def test_braces_stand_for_exactly_the_fields_that_changed(self):
        paths = list(itertools.product("ab", "cd", "ef"))

        def spec(retyped):
            def below(path):
                if len(path) == 3:
                    return INTEGER if path in retyped else STRING
                return obj({name: below((*path, name)) for name in ("ab", "cd", "ef")[len(path)]})

            return crd(version(below(())))

        for seed in range(20):
            chosen = random.Random(seed).sample(paths, 1 + seed % len(paths))
            (finding,) = self.diff(spec([]), spec(chosen), status=1)["findings"]
            words = re.findall("`([^`]+)`", " ".join([finding["message"], *finding["details"]]))
            expanded = subprocess.check_output(["bash", "-c", "echo " + " ".join(words)], text=True)
            self.assertEqual(
                sorted(expanded.split()), sorted("spec." + ".".join(path) for path in chosen)
            )
