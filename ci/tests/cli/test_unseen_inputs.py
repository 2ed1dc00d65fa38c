"""A command gives no verdict on input that it could not read."""

from program import WIDGET, InFolder

CUT = WIDGET[: WIDGET.index(b"  names:")]
UNSCOPED = b"".join(line for line in WIDGET.splitlines(True) if b" scope:" not in line)
FAILED_DOWNLOADS = [
    b"404: Not Found",
    b"429: Too Many Requests\n",
    b"Not Found",
    b'{"message": "Not Found", "documentation_url": "https://example.com", "status": "404"}',
    b'{"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Failure", "code": 404}',
    b"apiVersion: v1\ncode: 404\nkind: Status\nmetadata: {}\nstatus: Failure\n",
]


class NothingSeen(InFolder):
    def rules(self, *args, status, **options):
        findings = self.report(*args, status=status, **options)["findings"]
        return [each["rule"] for each in findings if each["severity"] != "note"]

    def test_what_a_failed_command_leaves_does_not_pass(self):
        self.write("w.yaml", WIDGET)
        for content in b"", b"\n", b"error: You must be logged in\n", CUT:
            self.write("out.yaml", content)
            for command in ("check",), ("fit", "--check"):
                for path in "-", "out.yaml":
                    with self.subTest(content=content, command=command, path=path):
                        self.assertIn(
                            "input/opaque", self.rules(*command, path, given=content, status=1)
                        )
            self.assertEqual(len(self.rules("check", "w.yaml", "-", given=content, status=0)), 1)

    def test_a_failed_download_does_not_pass(self):
        self.write("crds/w.yaml", WIDGET)
        select = ("select", "crds/w.yaml", "--used-by", "crds", "--emit", "unused")
        for content in FAILED_DOWNLOADS:
            with self.subTest(content=content):
                self.write("crds/more.yaml", content)
                self.assertIn("input/opaque", self.rules("check", "crds", status=0))
                self.assertIn("input/opaque", self.rules("fit", "--check", "crds", status=1))
                self.assertIn("error message", self.crdtrim(*select, status=1)[1])
        self.write("crds/more.yaml", b"404: Not Found\n500: Try again\n")
        self.assertEqual(self.rules("fit", "--check", "crds", status=0), [])

    def test_files_of_other_kinds_pass(self):
        self.write("values.yaml", b"a: 1\n")
        self.write("empty.yaml", b"")
        self.write("patch.yaml", CUT[: CUT.index(b"  group:")] + b"  conversion: {strategy: None}")
        for paths in (
            ["values.yaml"],
            ["patch.yaml"],
            ["patch.yaml", "values.yaml"],
            ["--batch", "empty.yaml"],
            [],
        ):
            self.assertEqual(self.rules("check", *paths, status=0), [])
        self.write("w.yaml", WIDGET)
        self.assertEqual(self.rules("check", ".", status=0), [])

    def test_a_withheld_verdict_fails_under_any_threshold(self):
        self.crdtrim("check", "--fail-on=never", "-", given=b"", status=1)

    def test_a_crd_that_ends_after_its_names_is_named_in_a_folder(self):
        start = UNSCOPED.partition(b"  versions:")[0]
        self.write("crds/w.yaml", WIDGET)
        self.write("crds/00-assert.yaml", start)
        self.assertEqual(self.rules("check", "crds", status=0), [])
        self.write("crds/g.yaml", start)
        self.assertIn("schema/invalid", self.rules("check", "crds", status=1))

    def test_a_folder_of_empty_files_does_not_pass(self):
        self.write("crd/w.yaml", b"")
        self.assertIn("input/opaque", self.rules("check", "crd", status=1))
        self.crdtrim("check", "--write-baseline", "baseline.yaml", "crd", status=2)
        self.assertEqual(self.names(), ["crd", "crd/w.yaml"])

    def test_an_empty_file_among_crds_is_named(self):
        self.write("crds/w.yaml", WIDGET)
        for name in "crds/values.yaml", "operator-crds/ci/lint.yaml":
            self.write(name, b"")
        self.assertEqual(self.rules("fit", "--check", ".", status=0), [])
        self.write("crds/g.yaml", b"")
        self.assertEqual(self.rules("check", ".", status=0), ["input/opaque"])
        self.crdtrim("fit", "--check", "crds", status=1)
        self.assertEqual(self.rules("diff", "crds", "crds", status=0), ["input/opaque"])

    def test_a_kustomization_that_builds_other_crds_is_a_change(self):
        patch = CUT[: CUT.index(b"  group:")] + b"  conversion: {strategy: None}\n"
        target = "{kind: CustomResourceDefinition}"
        for side in "old", "new":
            self.write(f"{side}/bases/kustomization.yaml", b"resources: [w.yaml]")
            self.write(f"{side}/bases/w.yaml", WIDGET)
            self.write(f"{side}/patch.yaml", patch)
            self.write(f"{side}/a.yaml", b"apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n")
        for old, new, differs in [
            ("resources: [bases/w.yaml, a.yaml]", "resources: [a.yaml]", True),
            ("resources: [bases]", "resources: []", True),
            ("resources: [../crds]", "resources: []", True),
            (
                "resources: ['https://a.example/b?ref=1']",
                "resources: ['https://a.example/b']",
                True,
            ),
            ("resources: [bases/w.yaml]", "resources: [bases/renamed.yaml]", True),
            ("patches: []", f"patches: [{{target: {target}, patch: '[]'}}]", True),
            (f"patches: [{{target: {target}}}]", f"patches:\n- target: {target} # same", False),
            ("patches: []", "patches: [{path: patch.yaml}]", True),
            *(
                ("resources: [bases]", f"resources: [bases]\n{more}", differs)
                for more, differs in [
                    ("patches: [{target: {name: widgets.example.com}, patch: '[]'}]", True),
                    ("patches: [{target: {kind: Custom.*}, patch: '[]'}]", True),
                    ("replacements: [{targets: [{select: {group: apiextensions.k8s.io}}]}]", True),
                    ("patches: [{target: {name: manager}, patch: '[]'}]", False),
                    ("patches: [{target: {kind: Deployment}, patch: '[]'}]", False),
                ]
            ),
            ("resources: [bases, a.yaml]", "resources: [./bases/]", False),
            ("resources: []", "resources: [bases]", False),
        ]:
            with self.subTest(old=old, new=new):
                self.write("old/kustomization.yaml", old.encode())
                self.write("new/kustomization.yaml", new.encode())
                self.assertEqual(
                    self.rules("diff", "old", "new", status=0), ["diff/patch"] * differs
                )
                self.crdtrim("verify", "old", "new", status=int(differs))

    def test_a_kustomization_without_an_extension(self):
        for side, resources in ("old", b"[w.yaml]"), ("new", b"[]"):
            self.write(f"{side}/Kustomization", b"resources: " + resources)
            self.write(f"{side}/w.yaml", WIDGET)
        self.assertEqual(self.rules("diff", "old", "new", status=0), ["diff/patch"])

    def test_a_failed_rendering_is_refused(self):
        self.write("chart/Chart.yaml", b"apiVersion: v2\nname: a\nversion: 1.0.0\n")
        self.write("chart/templates/w.yaml", WIDGET)
        err = self.crdtrim("check", "--rendered", "-", "chart", status=2)[1]
        self.assertIn("this holds no manifest", err)

    def test_a_link_that_was_written_as_a_file_counts_once(self):
        self.write("chart/Chart.yaml", b"apiVersion: v2\nname: a\nversion: 1.0.0\n")
        self.write("chart/crds/w.yaml", WIDGET)
        (self.folder / "chart/w.yaml").symlink_to("crds/w.yaml")
        self.crdtrim("strip", "-o", "slim", "chart")
        self.assertEqual(self.rules("verify", "chart", "slim", status=0), [])
        self.write("slim/w.yaml", UNSCOPED)
        self.assertEqual(self.rules("verify", "chart", "slim", status=1), ["verify/added"])

    def test_a_filter_passes_nothing_on_with_a_warning(self):
        out, err = self.crdtrim("strip", "-")
        self.assertEqual(out, b"")
        self.assertIn("this input holds no object", err)

    def test_a_folder_does_not_excuse_a_crd_by_the_start_of_its_name(self):
        self.write("error-pages/w.yaml", UNSCOPED)
        self.assertEqual(self.rules("check", "error-pages", status=1), ["schema/invalid"])

    def test_a_folder_of_nothing_but_patches_is_not_called_checked(self):
        self.write("patches/w.yaml", UNSCOPED)
        self.assertIn("input/opaque", self.rules("check", "patches", status=0))
        self.write("bases/w.yaml", WIDGET)
        self.assertEqual(self.rules("check", ".", status=0), [])

    def test_skipped_files_are_named(self):
        self.write("w.yaml", WIDGET)
        self.write("broken.yaml", b"a: 1\nb: [\n")
        (skipped,) = self.report("check", ".")["skipped"]
        self.assertEqual(skipped["file"], "broken.yaml")
        self.assertIn("did not find expected", skipped["message"])
        self.assertIn(b"broken.yaml:", self.crdtrim("check", "--all", ".")[0])
        self.assertNotIn(b"broken.yaml", self.crdtrim("check", ".")[0])

    def test_a_side_that_cannot_be_read_gets_no_verdict(self):
        self.write("old/w.yaml", WIDGET)
        self.write("old/g.yaml", WIDGET.replace(b"idget", b"adget"))
        for command in "diff", "verify":
            for sides in ("old", "missing"), ("missing", "old"):
                out, err = self.crdtrim(command, *sides, status=2)
                self.assertEqual((out, err.count("\n")), (b"", 1))
                self.assertIn("missing: error: cannot read", err)
        self.write("new/w.yaml", WIDGET + b"a: [\n")
        self.write("new/g.yaml", WIDGET.replace(b"idget", b"adget"))
        self.assertEqual(self.rules("diff", "old", "new", status=2), [])
        self.assertEqual(self.rules("verify", "old", "new", status=2), [])

    def test_a_saved_file_is_never_taken_for_a_template(self):
        self.write("w.yaml", WIDGET)
        self.write("a.yaml", WIDGET + b"status: {storedVersions: [v1]}\n")
        self.write("b.yaml", b"# {{\n" + WIDGET + b"--- a\n")
        err = self.crdtrim("check", "--saved", "a.yaml", "--saved", "b.yaml", "w.yaml", status=2)[1]
        self.assertRegex(err, r"^b.yaml:\d+:1: error")
