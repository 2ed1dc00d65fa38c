"""`vendor`: what it takes from a source, what it keeps, and when it writes nothing."""

import json
import resource

from diffing import INTEGER, STRING, Diffing, crd, obj, saved, version
from packing import chart_yaml, packed_chart, saved_image, tar

ALL = "--remove=docs,unused-crds,unused-versions,unused-fields"
SPEC = obj({"size": INTEGER, "tls": obj({"key": STRING, "cert": STRING})}, description="A widget.")
WIDGETS = crd(version(SPEC, "v1beta1"), version(SPEC))
GADGETS = crd(version(SPEC), kind="Gadget")
WIDGET_FILE, GADGET_FILE = "widgets.example.com.yaml", "gadgets.example.com.yaml"


def widget(api="v1", kind="Widget", **spec):
    metadata = {"name": "w"}
    return {"apiVersion": f"example.com/{api}", "kind": kind, "metadata": metadata, "spec": spec}


def role(plural, name="operator"):
    rule = {"apiGroups": ["example.com"], "resources": [plural], "verbs": ["watch"]}
    head = {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole"}
    return {**head, "metadata": {"name": name}, "rules": [rule]}


def encoded(value):
    return json.dumps(value, indent=1).encode()


class Vendor(Diffing):
    def setUp(self):
        super().setUp()
        self.put("source/crds.json", WIDGETS, GADGETS)
        self.put("use/w.json", widget(size=1))

    def vendor(self, *args, source="source", status=0):
        return self.report("vendor", source, "-o", "out", *args, status=status)

    def shrink(self, *args, **options):
        return self.vendor("--used-by=use", ALL, *args, **options)

    def files(self):
        out = self.folder / "out"
        return {path.name: path.read_text() for path in out.iterdir()} if out.exists() else {}

    def errors(self, report):
        return [each for each in report["findings"] if each["severity"] == "error"]

    def assert_refused(self, words, *args, **options):
        before = self.files()
        report = self.vendor(*args, status=1, **options)
        self.assertIn(words, json.dumps(self.errors(report)))
        self.assertEqual(self.files(), before)


class Writing(Vendor):
    def test_without_a_removal_each_crd_is_as_it_was(self):
        self.vendor()
        files = self.files()
        self.assertCountEqual(files, [WIDGET_FILE, GADGET_FILE, "kustomization.yaml"])
        self.assertTrue(
            files["kustomization.yaml"].endswith(f"  - {GADGET_FILE}\n  - {WIDGET_FILE}\n")
        )
        for line in (
            "crdtrim/removed: nothing",
            "fluxcd.io/prune: disabled",
            "policy: keep",
            '"Prune=false,Delete=false"',
        ):
            self.assertIn(line + "\n", files[WIDGET_FILE])
        changes = self.report("diff", "source", "out")["changes"]
        self.assertEqual({change["kind"] for change in changes}, {"metadata"})

    def test_the_reported_cost_is_that_of_the_file(self):
        (after,) = (
            each["cost_after"] for each in self.shrink()["crds"] if "widget" in each["name"]
        )
        (row,) = self.report("size", "out")["crds"]
        self.assertEqual(after, row["cost"])

    def test_every_form_of_a_source_gives_the_same_bytes(self):
        self.vendor()
        wanted = self.files()
        both = encoded(WIDGETS) + b"\n" + encoded(GADGETS)
        dump = {"apiVersion": "v1", "kind": "List", "items": [saved(GADGETS), saved(WIDGETS)]}
        text = "".join(f"---\n{wanted[name]}" for name in (WIDGET_FILE, GADGET_FILE))
        for name, content in {
            "dump.json": encoded(dump),
            "crlf.yaml": b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
            "chart.tgz": packed_chart("chart", {"crds/all.json": both}),
            "provider.xpkg": tar(saved_image([tar({"package.yaml": text.encode()})])),
        }.items():
            with self.subTest(name):
                self.write(name, content)
                self.vendor("--check", source=name)

    def test_what_a_server_or_a_hook_adds_is_left_out_and_a_notice_stays(self):
        annotations = {
            "helm.sh/hook": "pre-install",
            "argocd.argoproj.io/sync-options": "Replace=true,Prune=true",
            "a": "b",
        }
        metadata = {**WIDGETS["metadata"], "annotations": annotations, "labels": {"on": "no"}}
        body = "".join(
            f"{key}: {json.dumps(value)}\n"
            for key, value in saved({**WIDGETS, "metadata": metadata}).items()
        )
        self.write("one.yaml", b"# Copyright 2020 Widgets\n" + body.encode())
        self.vendor(source="one.yaml")
        text = self.files()[WIDGET_FILE]
        for kept in (
            "# Copyright 2020",
            "    a: b\n",
            '"on": "no"',
            '"Replace=true,Prune=false,Delete=false"',
        ):
            self.assertIn(kept, text)
        for gone in "helm.sh/hook", "uid", "storedVersions":
            self.assertNotIn(gone, text)

    def test_the_limits_are_met_as_in_fit(self):
        fields = {f"f{i}": {**STRING, "description": f"{i} " * 300} for i in range(400)}
        self.put("big.json", crd(version(obj(fields))))
        for flags in (), ("--headroom=0",):
            self.vendor(*flags, source="big.json")
            self.assertIn('removed: "some documentation"', self.files()[WIDGET_FILE])
            self.assertLessEqual(self.report("size", "out")["total"]["cost"]["apply_bytes"], 262144)
        self.assert_refused("fit/cannot-fit", "--max-size=1Ki", source="big.json")

    def test_a_small_limit_holds_with_the_new_annotations(self):
        fields = {f"f{i}": {**STRING, "description": f"{i} " * 20} for i in range(40)}
        self.put("small.json", crd(version(obj(fields))))
        for flags, size in (((), 3000), (("--headroom=0",), 2500)):
            self.vendor(*flags, f"--max-size={size}", source="small.json")
            written = self.report("size", "out")["total"]["cost"]["apply_bytes"]
            self.assertTrue(size - 400 < written <= size, written)

    def test_a_budget_counts_what_is_removed_anyway(self):
        flags = "--used-by=use", "--max-memory=1000Ki"
        self.assert_refused("fit/cannot-fit", *flags)
        self.vendor(*flags, "--remove=unused-crds", "--allow=unused-versions")
        self.assertIn(
            'removed: "version v1beta1"', self.files()[WIDGET_FILE].replace("documentation; ", "")
        )


class Sources(Vendor):
    def chart(self, files, more=""):
        for name, content in {"Chart.yaml": chart_yaml("chart", more), **files}.items():
            self.write(f"chart/{name}", content)

    def test_a_chart_gives_what_helm_would_install(self):
        others = {
            kind: encoded(crd(version(SPEC), kind=kind)) for kind in ("Off", "Ignored", "Example")
        }
        files = {
            "crds/w.json": encoded(WIDGETS),
            "crds/ignored.json": others["Ignored"],
            ".helmignore": b"ignored.json\n",
            "examples/e.json": others["Example"],
            "values.yaml": b"b: {enabled: false}\n",
            "charts/a/Chart.yaml": chart_yaml("a"),
            "charts/a/crds/g.json": encoded(GADGETS),
            "charts/b/Chart.yaml": chart_yaml("b"),
            "charts/b/crds/o.json": others["Off"],
        }
        self.chart(files, "dependencies: [{name: b, version: 1.0.0, condition: b.enabled}]\n")
        self.vendor(source="chart")
        self.assertCountEqual(self.files(), [WIDGET_FILE, GADGET_FILE, "kustomization.yaml"])

    def test_what_cannot_be_seen_of_a_chart_stops_it(self):
        self.chart({"crds/w.json": encoded(WIDGETS)}, "dependencies: [{name: b, version: 1.0.0}]\n")
        self.assert_refused("a CRD may be missing", source="chart")
        template = (
            "{{ if .Values.crds }}\n"
            + "".join(f"{k}: {json.dumps(v)}\n" for k, v in GADGETS.items())
            + "{{ end }}\n"
        )
        self.chart({"templates/g.yaml": template.encode()})
        self.assert_refused("--render", source="chart")

    def test_a_crd_that_cannot_be_a_plain_file_is_refused(self):
        for words, definition in {
            "v1beta1": {**GADGETS, "apiVersion": "apiextensions.k8s.io/v1beta1"},
            "valid name": {**GADGETS, "metadata": {"name": "../gadgets.example.com"}},
            "two copies": crd(version(obj())),
        }.items():
            self.put("source/more.json", definition)
            self.assert_refused(words)
        self.put("source/more.json", WIDGETS)
        self.vendor()

    def test_a_source_without_crds_does_not_empty_the_folder(self):
        self.vendor()
        self.assert_refused("has no CRD", "--accept", source="use")
        self.put("use/w.json", widget(kind="Other"))
        self.assert_refused("is in use", "--used-by=use", ALL, "--accept")


class Needs(Vendor):
    def test_what_nothing_uses_goes(self):
        self.shrink()
        self.assertCountEqual(self.files(), [WIDGET_FILE, "kustomization.yaml"])
        text = self.files()[WIDGET_FILE]
        self.assertIn('"documentation; version v1beta1; the validation of some fields"', text)
        self.assertEqual(
            [word in text for word in ("size:", "cert:", "description")], [True, False, False]
        )

    def test_a_watched_crd_is_loosened_and_not_dropped(self):
        bundled = {
            "apiVersion": "operators.coreos.com/v1alpha1",
            "kind": "ClusterServiceVersion",
            "spec": {
                "install": {
                    "permissions": [{"serviceAccountName": "a", "rules": role("*")["rules"]}]
                }
            },
        }
        for manifest, stays in (
            (role("gadgets"), True),
            (bundled, True),
            (role("gadgets", "view"), False),
        ):
            self.put("source/role.json", manifest, widget(kind="Gadget", tls={"cert": "example"}))
            self.vendor("--used-by=use", "--remove=unused-crds", "--accept")
            self.assertEqual(GADGET_FILE in self.files(), stays)
            self.assertNotIn("cert:", self.files().get(GADGET_FILE, ""))
            self.assertIn("cert:", self.files()[WIDGET_FILE])

    def test_the_objects_that_a_chart_installs_are_in_use(self):
        self.write("source/Chart.yaml", chart_yaml("chart"))
        self.put("source/crds/all.json", WIDGETS, GADGETS)
        self.put("source/templates/g.json", widget(kind="Gadget", tls={"cert": "x"}))
        self.shrink()
        self.assertIn("cert:", self.files()[GADGET_FILE])

    def test_a_version_stays_for_each_kind_of_need(self):
        managed = {"name": "w", "managedFields": [{"apiVersion": "example.com/v1beta1"}]}
        self.put("stored.json", saved(WIDGETS, "v1", "v1beta1"))
        self.put("old.json", widget("v1beta1"))
        self.put("managed.json", {**widget(), "metadata": managed})
        for flag in (
            "--saved=stored.json",
            "--used-by=old.json",
            "--used-by=managed.json",
            "--keep=widgets.example.com:.",
        ):
            self.shrink(flag)
            self.assertIn("name: v1beta1", self.files()[WIDGET_FILE])

    def test_one_served_version_always_stays(self):
        versions = version(SPEC, "v1alpha1"), version(SPEC, "v2"), version(SPEC, served=False)
        self.put("source/crds.json", WIDGETS, crd(*versions, kind="Gadget"))
        self.vendor("--used-by=use", "--remove=unused-versions")
        self.assertIn('removed: "version v1alpha1"', self.files()[GADGET_FILE])

    def test_an_unseen_source_stops_it_but_not_the_source_itself(self):
        self.write("use/chart.tgz", packed_chart("chart", {"crds/w.json": encoded(WIDGETS)}))
        self.assert_refused("input/opaque", "--used-by=use", ALL)
        self.shrink(source="use/chart.tgz")


class Safety(Vendor):
    def test_objects_are_held_to_the_original_crds(self):
        self.shrink()
        self.put("use/typo.json", widget(tls={"kye": "a"}))
        self.crdtrim("validate", "--crds=out", "use")
        for flags in (), ("--check",):
            self.assert_refused("objects/unknown-field", "--used-by=use", ALL, *flags)

    def test_check_fails_when_anything_has_moved_on(self):
        self.assert_refused("would add", "--check")
        self.assertFalse((self.folder / "out").exists())
        self.shrink()
        self.shrink("--check")
        self.assert_refused("vendor/stale", "--check")
        self.put("use/more.json", widget(tls={"key": "a"}))
        self.assert_refused(f"would change {WIDGET_FILE}", "--used-by=use", ALL, "--check")
        self.shrink()
        self.assertIn("key:", self.files()[WIDGET_FILE])
        for name, text in self.files().items():
            self.write(f"out/{name}", text.replace("\n", "\r\n").encode())
        self.shrink("--check")

    def test_a_crd_or_a_version_goes_only_once_that_is_accepted(self):
        for removal, rule in ("unused-crds", "crd-removed"), ("unused-versions", "version-removed"):
            self.vendor()
            flags = "--used-by=use", f"--remove={removal}"
            self.assert_refused(f"diff/{rule}", *flags)
            self.vendor(*flags, "--accept")
            self.vendor(*flags, "--check")

    def test_a_bump_may_not_alter_an_object_in_use(self):
        def bump(default):
            self.put(
                "source/crds.json",
                crd(version(obj({"size": INTEGER, "mode": {**STRING, "default": default}}))),
            )

        bump("a")
        self.shrink()
        bump("b")
        self.assert_refused("diff/default", "--used-by=use", ALL)
        self.put("use/w.json", widget(size=1, mode="a"))
        self.shrink()

    def test_no_other_file_is_touched(self):
        for name in WIDGET_FILE, "kustomization.yaml", "kustomization.yml":
            mine = self.write(f"out/{name}", b"# mine\n")
            self.assert_refused("did not write it", "--accept")
            mine.unlink()
        self.write("out/notes.yaml", b"# mine\n")
        self.vendor()
        self.shrink("--accept")
        self.assertCountEqual(self.files(), [WIDGET_FILE, "kustomization.yaml", "notes.yaml"])
        self.crdtrim("vendor", "source", "-o", "source", status=2)

    def test_a_failure_leaves_nothing_behind(self):
        self.write("source/broken.yaml", b"kind: CustomResourceDefinition\n- x")
        self.crdtrim("vendor", "source", "-o", "a/b/out", status=2)
        self.assertFalse((self.folder / "a").exists())

    def test_a_full_disk_leaves_the_earlier_result(self):
        self.shrink()
        before = self.files()
        _, err = self.crdtrim(
            "vendor", "source", "-o", "out", status=2, preexec_fn=allow_small_files
        )
        self.assertIn("left as it was", err)
        self.assertEqual(self.files(), before)


def allow_small_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))


class Configuration(Vendor):
    flags = ()

    def configure(self, *entries, **more):
        self.write(".crdtrim.yaml", encoded({"vendor": entries, **more}))

    def test_a_bare_command_does_each_entry(self):
        self.put("other.json", crd(version(SPEC), kind="Other"))
        first = {"from": "source", "to": "out", "used-by": ["use"], "remove": ["unused-crds"]}
        self.configure(first, {"from": ["other.json"], "to": "more"}, exclude=["out", "source"])
        self.crdtrim("vendor", "--check", status=1)
        report = self.report("vendor")
        self.assertEqual(len(report["crds"]), 3)
        self.assertCountEqual(self.files(), [WIDGET_FILE, "kustomization.yaml"])
        self.assertTrue((self.folder / "more/others.example.com.yaml").exists())
        self.crdtrim("vendor", "--check")
        self.put("source/crds.json", crd(version(SPEC)))
        self.crdtrim("vendor", status=1)
        self.configure(first, ignore=[{"rule": "diff/version-removed"}])
        self.crdtrim("vendor")

    def test_mistakes_are_named_with_their_place(self):
        good = {"from": "source", "to": "out"}
        (self.folder / "link").symlink_to(self.folder.parent)
        for entries, words in (
            ([{"from": "source"}], "needs `from`"),
            ([{**good, "to": "../out"}], "below that of the configuration"),
            ([{**good, "to": "link/out"}], "below that of the configuration"),
            ([{**good, "to": ".git/hooks"}], "below that of the configuration"),
            ([good, good], "two entries"),
            ([{**good, "remove": "unused-crd"}], "did you mean `unused-crds`"),
            ([{**good, "remove": "unused-crds"}], "needs --used-by"),
            ([{**good, "render": True}], "pass --render instead"),
            ([{**good, "accept": True}], "pass --accept instead"),
            ([{**good, "values": "v.yaml"}], "needs --render"),
        ):
            with self.subTest(words):
                self.configure(*entries)
                _, err = self.crdtrim("vendor", status=2)
                self.assertRegex(err, r"^\.crdtrim\.yaml:\d+:\d+: ")
                self.assertIn(words, err)


class UnusedVersions(Vendor):
    def setUp(self):
        super().setUp()
        names = "v1alpha1", "v1alpha2", "v1beta1", "v1"
        self.put("crd.json", crd(*(version(SPEC, name) for name in names)))
        self.put("use/w.json", widget("v1alpha2"))

    def left(self, *args):
        out, _ = self.crdtrim(*args, "--used-by=use", "crd.json")
        return [each["name"] for each in json.loads(out)["spec"]["versions"]]

    def test_strip_drops_them_all_and_fit_the_oldest_first(self):
        self.assertEqual(self.left("strip", "--drop-unused-versions"), ["v1alpha2", "v1"])
        heap = self.report("size", "crd.json")["total"]["cost"]["heap_bytes"]
        budget = f"--max-memory={heap * 9 // 10}"
        self.assertEqual(
            self.left("fit", "--allow=unused-versions", budget), ["v1alpha2", "v1beta1", "v1"]
        )

    def test_size_offers_the_command_with_its_saving(self):
        levers = self.report("size", "--used-by=use", "crd.json")["levers"]
        (lever,) = (each for each in levers if each["lever"] == "unused-versions")
        self.assertEqual(
            lever["command"],
            "crdtrim strip --no-config --drop-unused-versions --used-by use -i crd.json",
        )
        report = self.report(*lever["command"].split()[1:])
        saved_heap = (
            report["total"]["cost"]["heap_bytes"] - report["total"]["cost_after"]["heap_bytes"]
        )
        self.assertEqual(lever["saves"]["heap_bytes"], saved_heap)

    def test_an_unseen_source_keeps_them(self):
        self.write("use/main.jsonnet", b"{}")
        before = (self.folder / "crd.json").read_bytes()
        self.crdtrim("strip", "--drop-unused-versions", "--used-by=use", "-i", "crd.json", status=1)
        self.assertEqual((self.folder / "crd.json").read_bytes(), before)

    def test_fit_reaches_what_strip_does_though_that_adds_bytes(self):
        maps = {f"tags{i}": obj(additionalProperties=STRING) for i in range(20)}
        lists = {f"rows{i}": obj({"a": STRING}) for i in range(20)}
        self.put("crd.json", crd(version(obj({"size": INTEGER, **maps, **lists}))))
        self.put("use/w.json", widget(size=1))
        flags = "--used-by=use", "--check", "crd.json"
        least = self.report("strip", "--loosen-unused", *flags, status=1)["total"]["cost_after"][
            "heap_bytes"
        ]
        report = self.report(
            "fit", "--allow=loosen", "--headroom=0", f"--max-memory={least}", *flags, status=1
        )
        self.assertEqual(self.errors(report), [])


class Refusals(Vendor):
    def test_a_crd_that_the_server_would_refuse_is_not_written(self):
        self.put("source/crds.json", crd(version(obj({"size": {**INTEGER, "default": "abc"}}))))
        self.assert_refused("must be an integer")

    def test_nor_is_one_that_lacks_a_stored_version(self):
        self.put("saved.json", {**WIDGETS, "status": {"storedVersions": ["v1alpha1", "v1"]}})
        self.assert_refused("lacks the version v1alpha1", "--saved=saved.json")

    def test_a_kind_of_the_same_group_may_come_from_another_source(self):
        self.put("use/other.json", widget(kind="Midget"))
        self.assertEqual(self.errors(self.shrink()), [])

    def test_each_object_that_counts_as_use_is_validated(self):
        self.put("use/.apps/w.json", widget(size="big"))
        self.assert_refused("must be an integer", "--used-by=use")
        self.put("base/w.json", widget(sise=1))
        self.put("base/kustomization.yaml", {"resources": ["w.json"]})
        self.put("overlay/kustomization.yaml", {"resources": ["../base"]})
        self.assert_refused("spec.sise", "--used-by=overlay")


class OwnObjects(Vendor):
    """What is installed with the CRDs needs them too."""

    def chart(self):
        self.put("chart/Chart.yaml", {"apiVersion": "v2", "name": "chart", "version": "1.0.0"})
        self.put("chart/crds/crds.json", WIDGETS, GADGETS)

    def test_a_kustomization_s_resource_counts_but_an_example_does_not(self):
        self.put("source/g.json", widget(kind="Gadget"))
        self.shrink()
        self.assertNotIn(GADGET_FILE, self.files())
        self.put("source/kustomization.yaml", {"resources": ["crds.json", "g.json"]})
        self.shrink()
        self.assertIn(GADGET_FILE, self.files())

    def test_an_object_in_a_named_file_counts(self):
        self.put("install.json", WIDGETS, GADGETS, widget(kind="Gadget"))
        self.shrink(source="install.json")
        self.assertIn(GADGET_FILE, self.files())

    def test_an_object_under_crds_counts(self):
        self.chart()
        self.put("chart/crds/g.json", widget(kind="Gadget"))
        self.shrink(source="chart")
        self.assertIn(GADGET_FILE, self.files())

    def test_strip_keeps_the_version_of_a_chart_s_own_object(self):
        self.chart()
        flags = "--drop-unused-versions", "--used-by=use", "--check", "chart"
        self.report("strip", *flags, status=1)
        self.put("chart/templates/w.yaml", widget("v1beta1"))
        self.report("strip", *flags)

    def test_a_patch_of_the_api_version_leaves_the_versions_of_its_target_in_doubt(self):
        operation = "- {op: replace, path: /apiVersion, value: example.com/v1beta1}"
        for kind, status in ("CronJob", 0), ("Widget", 1):
            patch = {"target": {"kind": kind}, "patch": operation}
            self.put("use/kustomization.yaml", {"resources": ["w.json"], "patches": [patch]})
            self.vendor("--used-by=use", "--remove=unused-versions", status=status)


class Roles(Vendor):
    def binding(self, name):
        head = {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRoleBinding"}
        subjects = [{"kind": "ServiceAccount", "name": "operator"}]
        return {**head, "metadata": {"name": "b"}, "roleRef": {"name": name}, "subjects": subjects}

    def test_a_role_that_adds_to_admin_counts_once_a_service_account_has_it(self):
        shared = role("gadgets")
        shared["metadata"]["labels"] = {"rbac.authorization.k8s.io/aggregate-to-admin": "true"}
        self.put("source/role.json", shared)
        self.shrink()
        self.assertNotIn(GADGET_FILE, self.files())
        self.put("source/binding.json", self.binding("operator"))
        self.shrink()
        self.assertIn(GADGET_FILE, self.files())

    def test_only_the_source_s_own_right_to_watch_everything_counts(self):
        everything = role("*")
        everything["rules"][0]["apiGroups"] = ["*"]
        for right in everything, self.binding("cluster-admin"):
            self.put("use/right.json", right)
            self.put("source/right.json", role("widgets"))
            self.shrink("--accept")
            self.assertNotIn(GADGET_FILE, self.files())
            self.put("source/right.json", right)
            self.shrink()
            self.assertIn(GADGET_FILE, self.files())

    def test_a_role_that_helm_has_not_printed_may_watch_any_crd(self):
        self.put("chart/Chart.yaml", {"apiVersion": "v2", "name": "chart", "version": "1.0.0"})
        self.put("chart/crds/crds.json", WIDGETS, GADGETS)
        template = self.folder / "chart/templates/role.yaml"
        template.parent.mkdir()
        template.write_text('kind: ClusterRole\nrules:\n{{ include "rules" . }}\n')
        self.assert_refused("pass --render", "--used-by=use", ALL, source="chart")

    def test_nor_does_a_role_that_kustomize_has_not_built_show_what_it_watches(self):
        self.put("source/role.json", role("widgets"))
        self.put("source/kustomization.yaml", {"resources": ["crds.json", "role.json"]})
        self.assert_refused("pass --render", "--used-by=use", ALL)

    def test_keep_spares_a_whole_crd_and_an_idle_pattern_is_named(self):
        report = self.shrink("--keep=gadgets.example.com:.", "--match=gizmos.*")
        self.assertIn(GADGET_FILE, self.files())
        self.assertIn("`gizmos.*` matches nothing", json.dumps(report["findings"]))


class OwnFolder(Vendor):
    def test_what_deploys_the_result_hides_no_use_even_before_the_first_run(self):
        def head(api, kind):
            return {"apiVersion": api, "kind": kind, "metadata": {"name": "crds"}}

        flux = head("kustomize.toolkit.fluxcd.io/v1", "Kustomization")
        source = {"kind": "GitRepository", "name": "flux-system"}
        argo = head("argoproj.io/v1alpha1", "Application")
        for path, status in ("other", 1), ("out", 0):
            files = {
                "flux.json": {**flux, "spec": {"path": f"./{path}", "sourceRef": source}},
                "argo.json": {**argo, "spec": {"source": {"path": path}}},
                "kustomization.yaml": {"resources": [f"../{path}"]},
            }
            for name, content in files.items():
                self.put(f"use/{name}", content)
            hidden = json.dumps(self.shrink(status=status)["findings"])
            self.assertEqual([name in hidden for name in files], [status == 1] * len(files))

    def test_the_same_path_in_another_repository_stays_unseen(self):
        (self.folder / ".git").mkdir()
        (self.folder / ".git/config").write_text("url = https://git.example.com/us/platform.git\n")
        head = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application"}
        for name, status in ("other", 1), ("platform", 0):
            source = {"repoURL": f"https://git.example.com/us/{name}.git", "path": "out"}
            self.put(
                "use/app.json", {**head, "metadata": {"name": "a"}, "spec": {"source": source}}
            )
            self.shrink(status=status)


class Providers(Vendor):
    def test_crossplane_fills_in_a_webhook_s_service_but_a_plain_file_needs_it(self):
        provided = crd(version(SPEC))
        webhook = {"clientConfig": {"service": {"path": "/c"}}, "conversionReviewVersions": ["v1"]}
        provided["spec"]["conversion"] = {"strategy": "Webhook", "webhook": webhook}
        self.put("source/crds.json", provided)
        self.report("check", "source", status=1)
        provided["spec"]["names"] = {**provided["spec"]["names"], "categories": ["crossplane"]}
        self.put("source/crds.json", provided)
        self.report("check", "source")
        self.assert_refused("lacks the name or the namespace")
