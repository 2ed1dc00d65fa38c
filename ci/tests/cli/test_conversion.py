"""Versions that differ, and who brings the webhook that converts them, in `check` and `diff`."""

import json

from diffing import INTEGER, STRING, Diffing, crd, kinds, obj, saved, version

FULL, BARE = obj({"a": STRING, "b": STRING}), obj({"b": STRING})
DEFAULTED = obj({"a": {**STRING, "default": "x"}, "b": STRING})
OPEN = obj(**{"x-kubernetes-preserve-unknown-fields": True})
LOSSY = crd(version(FULL, "v1beta1"), version(BARE))


def webhook(**client):
    client = {"url": "https://127.0.0.1/convert", **client}
    hook = {"conversionReviewVersions": ["v1"], "clientConfig": client}
    return {"strategy": "Webhook", "webhook": hook}


def with_spec(definition, **keys):
    return {**definition, "spec": {**definition["spec"], **keys}}


class Converting(Diffing):
    def found(self, *args):
        report = self.report("check", "--fail-on=never", *args)
        rules = ("versions/lossy", "versions/conversion")
        return [each for each in report["findings"] if each["rule"] in rules]

    def kustomize(self, folder, line, **client):
        """A project as kubebuilder lays it out, with `line` under `patches`."""
        self.put(f"{folder}/bases/crd.yaml", LOSSY)
        self.put(
            f"{folder}/patches/hook.yaml", {**LOSSY, "spec": {"conversion": webhook(**client)}}
        )
        text = f"resources: [bases/crd.yaml]\nconfigurations: [config.yaml]\npatches:\n{line}\n"
        self.write(f"{folder}/kustomization.yaml", text.encode())
        reference = "{kind: CustomResourceDefinition, path: spec/conversion/webhook/clientConfig}"
        self.write(f"{folder}/config.yaml", f"namespace: [{reference}]\n".encode())


class Check(Converting):
    def messages(self, *versions):
        self.put("crd.json", crd(*versions))
        return [each["message"].split(" has ")[1] for each in self.found("crd.json")]

    def test_only_the_outermost_field_is_named(self):
        rows = {"type": "array", "items": obj({"deep": FULL, "b": STRING})}
        old = obj({"rows": rows, "map": obj(additionalProperties=FULL)})
        new = obj({"rows": {**rows, "items": BARE}, "map": obj(additionalProperties=BARE)})
        self.assertEqual(
            self.messages(version(old, "v1beta1"), version(new)),
            ["`spec.rows.deep` and `spec.map.a`, which the storage version v1 lacks"],
        )

    def test_a_field_that_is_not_stored_is_not_also_erased(self):
        versions = version(FULL, "v1beta1"), version(BARE), version(BARE, "v2")
        self.assertEqual(self.messages(*versions), ["`spec.a`, which the storage version v1 lacks"])

    def test_what_loses_nothing_is_not_reported(self):
        with_status = version(BARE, "v1beta1")
        with_status["schema"]["openAPIV3Schema"]["properties"]["status"] = FULL
        for name, versions in {
            "an older version lacks it": (version(BARE, "v1beta1"), version(FULL)),
            "not served": (version(FULL, "v2", served=False), version(BARE)),
            "stored undeclared": (version(FULL, "v1beta1"), version(OPEN)),
            "only undeclared": (version(OPEN, "v1beta1"), version(FULL)),
            "a map": (version(FULL, "v1beta1"), version(obj(additionalProperties=STRING))),
            "status": (with_status, version(BARE)),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.messages(*versions), [])

    def test_a_patch_counts_only_if_it_is_applied(self):
        self.kustomize("on", "- path: patches/hook.yaml")
        self.kustomize("off", "#- path: patches/hook.yaml")
        for path in "", "/bases/crd.yaml":
            self.assertEqual(self.found("on" + path), [])
            self.assertEqual(
                [each["rule"] for each in self.found("off" + path)], ["versions/lossy"]
            )

    def test_so_does_its_placeholder(self):
        self.kustomize("on", "- path: patches/hook.yaml", caBundle="Cg==")
        self.kustomize("off", "#- path: patches/hook.yaml", caBundle="Cg==")
        self.assertEqual([each["file"] for each in self.found("on")], ["on/patches/hook.yaml"])
        self.assertEqual([each["rule"] for each in self.found("off")], ["versions/lossy"])

    def test_a_bundle_that_a_script_replaces_is_no_placeholder(self):
        for text in "${CA_BUNDLE}", "", "<base64>":
            self.put("crd.json", with_spec(LOSSY, conversion=webhook(caBundle=text)))
            self.assertEqual(self.found("crd.json"), [])

    def test_an_installer_may_bring_the_webhook(self):
        names = {**LOSSY["spec"]["names"], "categories": ["crossplane", "managed"]}
        self.put("provider/crd.json", with_spec(LOSSY, names=names))
        self.put("project/test/crd.json", LOSSY)
        self.put("olm/crd.json", LOSSY)
        self.write("olm/a.clusterserviceversion.yaml", b"conversionCRDs: [widgets.example.com]\n")
        self.put("by-hand/crd.json", LOSSY)
        self.put("by-hand/conversion.json", {**LOSSY, "spec": {"conversion": webhook()}})
        self.put("script/bases/crd.json", LOSSY)
        self.put("script/dist/all.json", with_spec(LOSSY, conversion=webhook()))
        for folder in "provider", "project", "olm", "by-hand", "script":
            self.assertEqual(self.found(folder), [], folder)
        self.assertEqual(len(self.found("project/test")), 1)

    def test_the_cluster_shows_that_an_operator_brings_it(self):
        live = saved(with_spec(LOSSY, conversion=webhook()))
        owned = {"f:spec": {"f:conversion": {"f:strategy": {}}}}
        live["metadata"]["managedFields"] = [{"manager": "operator", "fieldsV1": owned}]
        self.put("saved.json", live)
        self.put("crd.json", LOSSY)
        self.assertEqual(self.found("--saved", "saved.json", "crd.json"), [])
        self.assertNotIn(("breaking", "lossy"), kinds(self.diff(live, LOSSY)))

    def test_a_template_may_print_the_webhook(self):
        self.write("chart/Chart.yaml", b"apiVersion: v2\nname: a\nversion: 1.0.0\n")
        head = (
            "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
            "metadata:\n  name: widgets.example.com\n  labels:\n    a: {{ .Release.Name }}\nspec:\n"
        )
        body = "".join(f"  {key}: {json.dumps(value)}\n" for key, value in LOSSY["spec"].items())
        for tail, count in (
            ("", 1),
            ("  {{- toYaml .Values.more | nindent 2 }}\n", 0),
            ("  {{- if .Values.hook }}\n  conversion: {strategy: Webhook}\n  {{- end }}\n", 0),
        ):
            self.write("chart/templates/crd.yaml", (head + body + tail).encode())
            self.assertEqual(len(self.found("chart")), count, tail)


class Diff(Converting):
    def losses(self, old, new):
        changes = self.diff(old, new, "--fail-on=never")["changes"]
        return [(c["class"], c["version"], c["field"]) for c in changes if c["kind"] == "lossy"]

    def test_each_way_to_a_loss_is_breaking(self):
        one = crd(version(FULL))
        unstored = version(FULL, storage=False), version(BARE, "v2", storage=True)
        equal = crd(version(BARE, "v1beta1"), version(BARE))
        for name, (old, new, holder) in {
            "new preferred version": (one, crd(version(FULL), version(BARE, "v2")), "v1"),
            "storage move": (crd(version(FULL), version(BARE, "v2")), crd(*unstored), "v1"),
            "field in one version": (equal, LOSSY, "v1beta1"),
            "default": (equal, crd(version(BARE, "v1beta1"), version(DEFAULTED)), "v1beta1"),
            "webhook gone": (with_spec(LOSSY, conversion=webhook()), LOSSY, "v1beta1"),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.losses(old, new), [("breaking", holder, "spec.a")])

    def test_a_loss_is_reported_once_and_only_when_it_is_new(self):
        more = obj({"a": STRING, "b": STRING, "c": STRING})
        wider = crd(version(more, "v1beta1"), version(obj({"b": STRING, "c": STRING})))
        self.assertEqual(self.losses(LOSSY, wider), [])
        self.assertEqual(self.losses(crd(version(FULL, "v1beta1"), version(FULL)), LOSSY), [])

    def test_a_new_version_may_clash_in_a_type_or_a_default(self):
        counted = obj({"a": INTEGER, "b": STRING})
        other = obj({"a": {**STRING, "default": "y"}, "b": STRING})
        for stored, added, name, found in (
            (FULL, counted, "v2", "breaking"),
            (FULL, counted, "v1beta1", "risky"),
            (FULL, DEFAULTED, "v2", "breaking"),
            (other, DEFAULTED, "v2", "risky"),
            (DEFAULTED, FULL, "v2", None),
        ):
            with self.subTest(added=added, name=name):
                old, new = crd(version(stored)), crd(version(stored), version(added, name))
                self.assertEqual(self.losses(old, new), [(found, name, "spec.a")] if found else [])
                self.assertEqual(self.losses(old, with_spec(new, conversion=webhook())), [])
                self.assertEqual(self.losses(new, {**new, "status": {}}), [])

    def test_a_clash_is_of_the_new_version_and_with_the_existing_values(self):
        def of(**field):
            return obj({"a": field})

        either = of(**{"x-kubernetes-int-or-string": True})
        for old, new, found in (
            (of(**INTEGER), FULL, "breaking"),
            (either, of(**INTEGER), "breaking"),
            (of(**STRING), of(**STRING, default="x"), "breaking"),
            (of(**STRING, default="y"), of(**STRING, default="x"), "risky"),
            (of(**INTEGER), of(type="number"), None),
            (of(**INTEGER), either, None),
        ):
            with self.subTest(old=old, new=new):
                moved = crd(version(old, storage=False), version(new, "v2", storage=True))
                losses = [
                    each for each in self.losses(crd(version(old)), moved) if each[2] == "spec.a"
                ]
                self.assertEqual(losses, [(found, "v2", "spec.a")] if found else [])

    def test_a_value_that_begins_to_be_stored_is_risky(self):
        mended = crd(version(FULL, "v1beta1"), version(FULL))
        self.assertEqual(self.losses(LOSSY, mended), [("risky", "v1beta1", "spec.a")])

    def test_a_patch_that_is_no_longer_applied_takes_the_webhook_away(self):
        self.kustomize("old", "- path: patches/hook.yaml")
        self.kustomize("new", "#- path: patches/hook.yaml")
        self.assertIn(("breaking", "lossy"), kinds(self.report("diff", "old", "new", status=1)))

    def test_managed_fields_are_a_use_of_their_version(self):
        old = crd(version(BARE, "v1beta1", served=False), version(BARE))
        metadata = {"name": "a", "managedFields": [{"apiVersion": "example.com/v1beta1"}]}
        self.put(
            "objects.json", {"apiVersion": "example.com/v1", "kind": "Widget", "metadata": metadata}
        )
        self.put("crds.json", saved(old))
        for flag in "--used-by", "--saved":
            flags = ("--saved", "crds.json", flag, "objects.json")
            report = self.diff(old, crd(version(BARE)), *flags, status=1)
            self.assertEqual(
                [each["rule"] for each in report["findings"]], ["diff/version-removed"]
            )
            _, err = self.crdtrim("strip", "--drop-version=v1beta1", *flags, "old.json", status=1)
            self.assertIn("managedFields at objects.json", err)

    def test_changes_under_crds_are_one_finding_for_each_chart(self):
        def unapplied(spec):
            for side, schema in ("old", BARE), ("new", spec):
                for chart in "a", "b":
                    text = f"apiVersion: v2\nname: {chart}\nversion: 1.0.0\n"
                    self.write(f"{side}/{chart}/Chart.yaml", text.encode())
                    for kind in "One", "Two":
                        definition = crd(version(schema), kind=kind, group=f"{chart}.example")
                        self.put(f"{side}/{chart}/crds/{kind}.json", definition)
            return [each["rule"] for each in self.report("diff", "old", "new")["findings"]]

        self.assertEqual(unapplied(FULL), ["diff/installation"] * 2)
        self.assertEqual(unapplied({**BARE, "description": "Words."}), [])
