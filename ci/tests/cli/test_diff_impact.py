"""Which changes of `diff` count: those that touch what is in use, and that nobody has accepted."""

from diffing import INTEGER, STRING, Diffing, crd, obj, version

RULES = "x-kubernetes-validations"


def widget(spec, api_version="v1", kind="Widget"):
    head = f"apiVersion: example.com/{api_version}\nkind: {kind}\nmetadata: {{name: w}}\n"
    return f"{head}spec:{spec}\n---\n"


class UsedBy(Diffing):
    def touched(self, old, new, *documents):
        """The line that the one breaking change touches, or None."""
        self.write("deploy.yaml", "".join(documents).encode())
        report = self.diff(old, new, "--used-by", "deploy.yaml", "--fail-on", "never")
        (change,) = (change for change in report["changes"] if change["class"] == "breaking")
        self.diff(old, new, "--used-by", "deploy.yaml", status=int(change["used"]))
        return change["used_by"]["line"] if change["used"] else None

    def test_a_lost_field_touches_the_line_that_sets_it(self):
        def spec(**fields):
            items = {"type": "array", "items": obj({"keep": STRING, **fields})}
            return crd(version(obj({"map": obj(additionalProperties=items)})))

        sides = spec(lost=STRING), spec()
        other = widget("\n  map:\n    k:\n    - keep: a")
        self.assertIsNone(self.touched(*sides, other))
        self.assertEqual(self.touched(*sides, other, widget("\n  map:\n    j:\n    - lost: a")), 15)

    def test_a_required_field_or_a_default_touches_who_leaves_it_out(self):
        old = crd(version(obj({"o": obj({"a": INTEGER, "b": INTEGER})})))
        required = obj({"a": INTEGER, "b": INTEGER}, required=["a"])
        defaulted = obj({"a": {**INTEGER, "default": 1}, "b": INTEGER})
        sets, omits = widget("\n  o: {a: 1}"), widget("\n  o: {b: 1}")
        for inner in required, defaulted:
            new = crd(version(obj({"o": inner})))
            self.assertIsNone(self.touched(old, new, sets, widget(" {}")))
            self.assertEqual(self.touched(old, new, omits, sets), 5)
            self.assertEqual(self.touched(old, new, sets, omits), 11)
            self.assertEqual(self.touched(old, new, widget("\n  o: {a: null}")), 5)

    def test_a_default_reaches_through_the_default_above_it(self):
        def spec(value):
            return crd(version(obj({"o": obj({"a": {**INTEGER, "default": value}}, default={})})))

        self.assertEqual(self.touched(spec(1), spec(2), widget(" {}")), 4)

    def test_a_lost_field_touches_who_had_it_by_default(self):
        def spec(inner, default):
            return crd(version(obj({"o": obj({"b": STRING, **inner}, default=default)})))

        new, uses = spec({}, {}), widget(" {}")
        self.assertEqual(self.touched(spec({"a": {**STRING, "default": "x"}}, {}), new, uses), 4)
        self.assertIsNone(self.touched(spec({"a": STRING}, {}), new, uses))

    def test_another_version_is_touched_only_through_storage(self):
        full, bare = obj({"a": STRING}), obj()
        old = crd(version(full, "v0"), version(full))
        uses = {name: widget("\n  a: x", name) for name in ("v1", "v0")}
        self.assertIsNone(self.touched(old, crd(version(bare, "v0"), version(full)), uses["v1"]))
        self.assertEqual(self.touched(old, crd(version(full, "v0"), version(bare)), uses["v0"]), 5)
        self.assertEqual(self.touched(old, crd(version(full)), uses["v0"]), 1)

    def test_a_lost_crd_touches_who_names_its_kind(self):
        gadget = crd(version(obj()), kind="Gadget")
        old = [crd(version(obj())), gadget]
        self.assertIsNone(self.touched(old, gadget, widget(" {}", kind="Gadget")))
        self.assertEqual(self.touched(old, gadget, widget(" {}")), 1)

    def test_a_patch_touches_the_field_that_it_names(self):
        composition = """\
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
spec:
  resources:
  - base: {apiVersion: example.com/v1, kind: Widget, spec: {b: x}}
    patches:
    - fromFieldPath: spec.any
      toFieldPath: spec.%s
"""
        old, new = crd(version(obj({"a": STRING, "b": STRING}))), crd(version(obj({"b": STRING})))
        self.assertEqual(self.touched(old, new, composition % "a"), 8)
        self.assertIsNone(self.touched(old, new, composition % "b"))

    def test_a_template_may_set_any_field(self):
        old, new = crd(version(obj({"a": STRING}))), crd(version(obj()))
        self.assertIsNotNone(
            self.touched(old, new, widget("\n  {{- toYaml .Values.w | nindent 2 }}"))
        )

    def test_evidence_of_nothing_is_no_pass(self):
        old, new = crd(version(obj({"a": STRING}))), crd(version(obj()))
        self.write("deploy.yaml", widget(" {}", kind="Other").encode())
        report = self.diff(old, new, "--used-by", "deploy.yaml")
        self.assertEqual(report["findings"][0]["rule"], "input/unmatched")
        self.write("deploy.yaml", b"")
        self.crdtrim("diff", "--used-by", "deploy.yaml", "old.json", "new.json", status=2)


class Objects(Diffing):
    def fates(self, old, new, *documents, status=1):
        """Of two schemas of `spec`: each change's kind, with the line and effect of each object."""
        self.write("deploy.yaml", "".join(documents).encode())
        sides = crd(version(old)), crd(version(new))
        self.last = self.diff(*sides, "--used-by", "deploy.yaml", status=status)
        return [
            (change["kind"], [(each["line"], each["effect"]) for each in change["objects"]])
            for change in self.last["changes"]
            if "objects" in change
        ]

    def test_only_values_that_break_a_new_check_are_listed_each_under_its_own(self):
        old = obj({"a": INTEGER, "s": STRING})
        new = obj({"a": {**INTEGER, "minimum": 1, "maximum": 9}, "s": {**STRING, "pattern": "^a"}})
        fine = widget(" {a: 5, s: ab}")
        self.assertEqual(
            self.fates(old, new, fine, status=0), [("bound", [])] * 2 + [("pattern", [])]
        )
        found = self.fates(
            old, new, fine, widget(" {a: 0}"), widget(" {a: 10, s: b}"), widget(" {a: 11}")
        )
        expected = [
            ("bound", [(9, "refused")]),
            ("bound", [(14, "refused"), (19, "refused")]),
            ("pattern", [(14, "refused")]),
        ]
        self.assertEqual(sorted(found), expected)

    def test_a_rule_that_refuses_an_object_is_breaking(self):
        rules = [{"rule": "self.a > 0"}, {"rule": "self.a < 9"}]
        old, new = obj({"a": INTEGER}), obj({"a": INTEGER}, **{"x-kubernetes-validations": rules})
        found = self.fates(old, new, widget(" {a: 1}"), widget(" {a: 9}"))
        self.assertEqual(found, [("cel-rule", [(9, "refused")]), ("cel-rule", [])])
        self.assertEqual([each["class"] for each in self.last["changes"]], ["breaking", "risky"])

    def test_a_rule_about_updates_stays_in_doubt(self):
        fixed = {**INTEGER, "x-kubernetes-validations": [{"rule": "self == oldSelf"}]}
        found = self.fates(obj({"a": INTEGER}), obj({"a": fixed}), widget(" {a: 1}"), status=0)
        self.assertEqual(found, [("cel-rule", [(4, "unknown")])])

    def test_a_default_alters_and_a_list_type_merges(self):
        tags = {"type": "array", "items": STRING}
        old = obj({"a": {**INTEGER, "default": 1}, "tags": tags})
        new = obj(
            {"a": {**INTEGER, "default": 2}, "tags": {**tags, "x-kubernetes-list-type": "set"}}
        )
        documents = widget(" {}"), widget(" {a: 1, tags: [x]}"), widget(" {a: 1, tags: [x, x]}")
        expected = [("default", [(4, "altered")]), ("merge", [(9, "merged"), (14, "refused")])]
        self.assertEqual(self.fates(old, new, *documents), expected)

    def test_a_saved_object_is_judged_as_its_next_update(self):
        old = obj({"a": INTEGER, "b": INTEGER})
        tighter = obj({"a": {**INTEGER, "maximum": 1}, "b": INTEGER})
        saved = widget(" {a: 2, b: 2}").replace("name: w", "name: w, uid: u1")
        self.assertEqual(self.fates(old, tighter, saved, status=0), [("bound", [(4, "unknown")])])
        self.assertEqual(self.last["findings"][0]["severity"], "warning")
        self.assertEqual(
            self.fates(old, obj({"a": INTEGER}), saved), [("field-removed", [(4, "altered")])]
        )
        self.diff(
            *(crd(version(each)) for each in (old, tighter)),
            "--used-by=deploy.yaml",
            "--kubernetes=1.29",
            status=1,
        )

    def test_a_value_that_is_not_final_clears_nothing(self):
        old, new = obj({"s": STRING}), obj({"s": {**STRING, "maxLength": 20}})
        self.assertEqual(
            self.fates(old, new, widget(" {s: '${NAME}'}")), [("bound", [(4, "unknown")])]
        )
        self.assertFalse(self.last["changes"][0]["used_by"]["certain"])
        self.write("k/patch.yaml", widget(" {s: short}").encode())
        self.write("k/kustomization.yaml", b"patches: [{path: patch.yaml}]\n")
        report = self.diff(crd(version(old)), crd(version(new)), "--used-by", "k", status=1)
        self.assertIn("kustomize patch", report["changes"][0]["objects"][0]["reason"])

    def test_a_saved_object_that_cannot_be_edited_fails_the_run(self):
        saved = widget(" {a: 2, l: [long]}").replace("name: w", "name: w, uid: u1")
        short = {"type": "array", "items": {**STRING, "maxLength": 1}}
        fields = {"a": INTEGER, "b": INTEGER, "l": {"type": "array", "items": STRING}}
        for new, unit in (
            (obj(fields, required=["b"]), "spec"),
            (obj({**fields, "l": short}), "spec.l"),
            (obj(fields, oneOf=[{"required": ["b"]}]), "spec"),
            ({**obj(fields), RULES: [{"rule": "self.a < 2", "fieldPath": ".a"}]}, "spec"),
        ):
            self.fates(obj(fields), new, saved)
            self.assertIn(f"once `{unit}` changes", self.last["changes"][0]["objects"][0]["reason"])

    def test_a_rule_about_old_self_may_refuse_an_unchanged_object(self):
        saved = widget(" {a: 2}").replace("name: w", "name: w, uid: u1")
        for rule, effect, status in (
            ("self > oldSelf", "refused", 1),
            ("self >= oldSelf", "unknown", 0),
        ):
            sides = obj({"a": INTEGER}), obj({"a": {**INTEGER, RULES: [{"rule": rule}]}})
            self.assertEqual(
                self.fates(*sides, saved, status=status), [("cel-rule", [(4, effect)])]
            )

    def test_a_status_that_nobody_wrote_gets_a_new_default(self):
        def side(value):
            made = crd(version(obj()))
            (only,) = made["spec"]["versions"]
            only["subresources"] = {"status": {}}
            status = obj({"p": {**STRING, "default": value}}, default={})
            only["schema"]["openAPIV3Schema"]["properties"]["status"] = status
            return made

        for managers, value, status in (
            ("[{manager: m}]", "A", 1),
            ("[{subresource: status}]", "A", 0),
            ("null", "A", 1),
            ("null", "C", 0),
        ):
            saved = widget(f" {{}}\nstatus: {{p: {value}}}").replace(
                "name: w", f"uid: u1, managedFields: {managers}"
            )
            self.write("deploy.yaml", saved.encode())
            self.diff(side("A"), side("B"), "--used-by=deploy.yaml", status=status)
        # The server drops the status of a manifest.
        self.write("deploy.yaml", widget(" {}\nstatus: {p: C}").encode())
        self.diff(side("A"), side("B"), "--used-by=deploy.yaml", status=1)

    def test_a_saved_default_is_in_doubt_where_an_apply_replaces_it(self):
        def in_list(inner):
            return obj({"l": {"type": "array", "items": inner}})

        def in_atomic(inner):
            return obj({"l": {**inner, "x-kubernetes-map-type": "atomic"}})

        for wrap, spec, status in (
            (in_list, " {l: [{p: C}, {p: A}]}", 1),
            (in_list, " {l: [{p: C}]}", 0),
            (in_atomic, " {l: {p: A}}", 1),
            (lambda inner: obj({"l": inner}), " {l: {p: A}}", 0),
        ):
            old, new = (wrap(obj({"p": {**STRING, "default": value}})) for value in "AB")
            saved = widget(spec).replace("name: w", "uid: u1")
            found = self.fates(old, new, saved, status=status)
            self.assertEqual(found, [("default", [(1, "unknown")] * status)])

    def test_flux_renames_what_it_builds(self):
        old, new = crd(version(obj())), crd(version(obj()))
        rule = {"rule": "self.metadata.name.size() < 6"}
        new["spec"]["versions"][0]["schema"]["openAPIV3Schema"][RULES] = [rule]
        self.write("k/apps/w.yaml", widget(" {}").encode())
        flux = {"apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization"}
        for prefix, status in ("a-", 0), ("production-", 1):
            self.put("k/flux.yaml", {**flux, "spec": {"path": "apps", "namePrefix": prefix}})
            self.diff(old, new, "--used-by=k", status=status)

    def test_a_patch_for_a_kind_hides_no_version(self):
        self.write("k/w.yaml", widget(" {}").encode())
        patch = "{target: {kind: Widget}, patch: '[{op: add, path: /spec/a, value: x}]'}"
        self.write("k/kustomization.yaml", f"resources: [w.yaml]\npatches: [{patch}]\n".encode())
        sides = crd(version(obj()), version(obj(), "v1beta1")), crd(version(obj()))
        self.diff(*sides, "--used-by=k", status=0)

    def test_a_field_that_a_transformer_adds_is_in_use(self):
        self.write("k/w.yaml", widget(" {}").encode())
        sides = crd(version(obj({"tags": obj(additionalProperties=STRING)}))), crd(version(obj()))
        overlay = b"resources: [w.yaml]\ncommonLabels: {a: b}\nconfigurations: [c.yaml]\n"
        self.write("k/kustomization.yaml", overlay)
        for field, status in ("tags", 1), ("other", 0):
            self.write(
                "k/c.yaml", b"commonLabels: [{path: spec/%s, create: true}]" % field.encode()
            )
            self.diff(*sides, "--used-by=k", status=status)

    def test_a_default_reaches_a_null_in_a_map_and_a_part_of_another_default(self):
        def values(**default):
            return obj(additionalProperties={**STRING, **default})

        def nested(**default):
            return obj({"o": obj({"p": obj({"q": {**STRING, **default}})}, default={"p": {}})})

        for spec, value in (values, " {m: null}"), (nested, " {}"):
            sides = spec(), spec(default="b")
            for old, new in sides, reversed(sides):
                ((kind, [(_, effect)]),) = self.fates(old, new, widget(value))
                self.assertEqual((kind, effect), ("default", "altered"))

    def test_a_patch_casts_doubt_only_on_the_fields_that_it_names(self):
        self.write("k/w.yaml", widget(" {port: 1}").encode())
        self.write("k/kustomization.yaml", b"resources: [w.yaml]\npatches: [{path: p.yaml}]\n")
        sides = [crd(version(obj({"port": {**INTEGER, "maximum": most}}))) for most in (9, 5)]
        for field, status in ("port", 1), ("ports", 0), ("support", 0):
            self.write("k/p.yaml", widget(f" {{{field}: 2}}").encode())
            self.diff(*sides, "--used-by=k", status=status)

    def test_a_saved_object_counts_in_the_versions_of_its_managers(self):
        def side(beta):
            return crd(version(obj({"a": STRING})), version(obj({"a": beta}), "v1beta1"))

        for written, status in ("v1", 0), ("v1beta1", 1):
            managers = f"uid: u1, managedFields: [{{apiVersion: example.com/{written}}}]"
            self.write("deploy.yaml", widget(" {a: x}").replace("name: w", managers).encode())
            self.diff(side(STRING), side(INTEGER), "--used-by=deploy.yaml", status=status)

    def test_each_object_whose_manager_wrote_a_dropped_version_is_listed(self):
        def saved(written):
            managers = f"uid: u1, managedFields: [{{apiVersion: example.com/{written}}}]"
            return widget(" {}").replace("name: w", managers)

        self.write("deploy.yaml", "".join(map(saved, ["v1beta1", "v1", "v1beta1"])).encode())
        sides = crd(version(obj()), version(obj(), "v1beta1")), crd(version(obj()))
        (change,) = self.diff(*sides, "--used-by=deploy.yaml", status=1)["changes"]
        listed = [(each["line"], each["effect"]) for each in change["objects"]]
        self.assertEqual(listed, [(3, "refused"), (13, "refused")])

    def test_only_managed_fields_can_clear_a_dropped_version(self):
        sides = crd(version(obj()), version(obj(), "v1beta1")), crd(version(obj()))
        managers = "uid: u1, managedFields: [{apiVersion: example.com/v1}]"
        shown = widget(" {}").replace("name: w", managers)
        for uses, severity in (
            (widget(" {}"), "warning"),
            (shown + widget(" {}"), "note"),
            (shown + widget(" {}").replace("name: w", "uid: u2"), "warning"),
            (widget(" {}", kind="Other"), "note"),
        ):
            self.write("deploy.yaml", uses.encode())
            findings = self.diff(*sides, "--used-by=deploy.yaml", status=0)["findings"]
            found = [f["severity"] for f in findings if f["rule"] == "diff/version-removed"]
            self.assertEqual(found, [severity])

    def test_a_number_that_only_newer_servers_refuse_is_not_cleared(self):
        sides = obj({"a": INTEGER}), obj({"a": {**INTEGER, "format": "int32"}})
        small, large = widget(" {a: 42}"), widget(" {a: 4200000000}")
        self.assertEqual(self.fates(*sides, small, status=0), [("format", [])])
        self.assertEqual(self.fates(*sides, small, large), [("format", [(9, "unknown")])])

    def test_what_kustomize_changes_is_neither_cleared_nor_refused(self):
        def side(**checks):
            return crd(
                version(
                    obj(
                        {
                            "containers": {
                                "type": "array",
                                "items": obj({"image": {**STRING, **checks}}),
                            }
                        }
                    )
                )
            )

        self.write("k/w.yaml", widget(" {containers: [{image: a/b}]}").encode())
        for images, pattern, effects in (
            ("[{name: a/b, newName: c/b}]", "^a", ["unknown"]),
            ("[{name: a/b, newName: c/b}]", "^c", ["unknown"]),
            ("[{name: other, newName: c/b}]", "^a", []),
        ):
            self.write("k/kustomization.yaml", f"resources: [w.yaml]\nimages: {images}\n".encode())
            report = self.diff(side(), side(pattern=pattern), "--used-by=k", status=len(effects))
            self.assertEqual([each["effect"] for each in report["changes"][0]["objects"]], effects)

    def test_a_null_that_is_no_longer_stored_alters_an_object(self):
        anything = {"x-kubernetes-preserve-unknown-fields": True}
        for new in obj(additionalProperties=anything), obj({"a": anything}, **anything):
            (_, objects), *_ = self.fates(obj(**anything), new, widget(" {a: null}"), status=0)
            self.assertEqual(objects, [(4, "altered")])

    def test_a_shortened_list_says_how_many_more_there_are(self):
        self.fates(obj({"a": STRING}), obj(), *[widget(" {a: x}")] * 13)
        self.assertEqual(len(self.last["changes"][0]["objects"]), 13)
        self.assertIn("and 8 more", self.last["findings"][0]["details"][-1])


class Ignore(Diffing):
    flags = ()

    def test_an_entry_accepts_what_it_names_and_no_more(self):
        def side(fields, **keys):
            spec = obj({"o": obj(fields, **keys)})
            return crd(version(spec, "v1alpha1"), version(spec))

        old, new = side({"a": STRING, "b": STRING}), side({"b": STRING}, required=["b"])
        for entry, accepted in {
            "{rule: diff}": 4,
            "{rule: diff/required}": 2,
            "{rule: diff, field: spec.o.a}": 2,
            "{rule: diff, field: ['**.b', spec.o.a]}": 4,
            "{rule: diff, field: spec.o, version: v1alpha*}": 2,
            "{rule: diff, field: 'gadgets.*:spec'}": 0,
            "{rule: diff, field: spec.o.a.below}": 0,
            "{rule: diff, crd: widgets.*}": 4,
            "{rule: diff, file: new.json}": 4,
            "{rule: diff, file: other.json}": 0,
            "{rule: size}": 0,
        }.items():
            with self.subTest(entry):
                self.write(".crdtrim.yaml", f"ignore: [{entry}]\n".encode())
                report = self.diff(old, new, status=int(accepted < 4))
                self.assertEqual(sum(change["accepted"] for change in report["changes"]), accepted)

    def test_a_lost_file_goes_by_the_path_that_it_would_have_in_new(self):
        self.put("old/test/g.json", crd(version(obj()), kind="Gadget"))
        for side in "old", "crds":
            self.put(f"{side}/w.json", crd(version(obj())))
        for glob, status in ("crds/test/**", 0), ("test/**", 0), ("crds/w.json", 1):
            self.write(".crdtrim.yaml", f"ignore: [{{rule: diff, file: '{glob}'}}]\n".encode())
            self.crdtrim("diff", "old", "crds", status=status)

    def test_a_field_or_a_version_hides_no_finding_of_a_rule(self):
        self.put("crd.json", crd(version({"type": "list"})))
        self.write(".crdtrim.yaml", b"ignore: [{crd: '*', version: v1}]\n")
        self.crdtrim("check", "crd.json", status=1)
        for entry, words in {
            "{rule: schema, field: spec}": "go only with the changes of `diff`",
            "{rule: diff/requird}": "did you mean `diff/required`",
        }.items():
            self.write(".crdtrim.yaml", f"ignore: [{entry}]\n".encode())
            self.assertIn(words, self.crdtrim("check", "crd.json", status=2)[1])
