"""No output replaces an input, and no message quotes a file that is not a CRD."""

from program import WIDGET, InFolder

OBJECT = b"apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec: {}\n"
SAVED = WIDGET + b"status: {storedVersions: [v1]}\n"
METRICS = b'apiserver_storage_objects{resource="widgets.example.com"} 1\n'
FORMATS = "text json github sarif markdown html gitlab junit".split()


class Overwriting(InFolder):
    flags = ()

    def setUp(self):
        super().setUp()
        (self.folder / ".git").mkdir()
        self.write("crd/widget.yaml", WIDGET)

    def assert_spared(self, name, content, *command):
        path = self.write(name, content)
        self.assertIn(name, self.crdtrim(*command, status=2)[1])
        self.assertEqual(path.read_bytes(), content)

    def test_an_output_folder_spares_evidence_and_saved_files(self):
        for used_by in "deploy", "deploy/widget.yaml", ".":
            flags = ("--loosen-unused", "--used-by", used_by, "-o", "deploy")
            self.assert_spared("deploy/widget.yaml", OBJECT, "strip", *flags, "crd")
        for folder in "new/../deploy", "crd/new/../../deploy", "new/../crd":
            flags = ("--loosen-unused", "--used-by", "deploy", "-o", folder)
            self.assertIn("would overwrite", self.crdtrim("strip", *flags, "crd", status=2)[1])
        for saved in "dump", "dump/widget.yaml":
            self.assert_spared(
                "dump/widget.yaml", SAVED, "strip", "--saved", saved, "-odump", "crd"
            )
        self.write(".crdtrim.yaml", b"saved: [dump]")
        self.assert_spared("dump/widget.yaml", SAVED, "fit", "-odump", "crd")

    def test_an_earlier_result_under_used_by_is_replaced(self):
        self.write("deploy/widget.yaml", OBJECT)
        self.write("crd/settings.yaml", b"a: 1\n")
        for _ in range(2):
            self.crdtrim("strip", "--loosen-unused", "--used-by", ".", "-o", "slim", "crd")
        self.assertEqual((self.folder / "slim/settings.yaml").read_bytes(), b"a: 1\n")

    def test_a_saved_file_is_spared_though_it_equals_the_input(self):
        self.write("crd/widget.yaml", SAVED)
        self.assert_spared("dump/widget.yaml", SAVED, "strip", "--saved=dump", "-odump", "crd")

    def test_an_earlier_copy_of_a_chart_gets_its_new_helmignore(self):
        self.write("crd/Chart.yaml", b"apiVersion: v2\nname: a\nversion: 1.0.0\n")
        for content in b"a\n", b"b\n":
            self.write("crd/.helmignore", content)
            self.crdtrim("strip", "-o", "slim", "crd")
            self.assertEqual((self.folder / "slim/.helmignore").read_bytes(), content)
        self.assert_spared(
            "crd/.helmignore", b"a\n", "check", "--report=json=crd/.helmignore", "crd"
        )

    def test_a_saved_file_is_not_rewritten_in_place(self):
        saved = self.write("saved.yaml", SAVED)
        self.write(".crdtrim.yaml", b"saved: [saved.yaml]")
        self.crdtrim("strip", "-i", ".")
        self.crdtrim("strip", "--batch", "-i", "saved.yaml")
        self.assertIn(
            "strip/refused", self.crdtrim("strip", "-i", "saved.yaml", status=1)[0].decode()
        )
        self.assertEqual(saved.read_bytes(), SAVED)
        self.assertEqual((self.folder / "crd/widget.yaml").read_bytes(), self.stripped(WIDGET))

    def test_a_record_that_a_walk_finds_is_no_input(self):
        self.write("saved.yaml", SAVED)
        for command in ("check", "--saved=saved.yaml"), ("check",), ("size",):
            self.assertNotIn(b"saved.yaml", self.crdtrim(*command, "--format=json", ".")[0])
            self.write(".crdtrim.yaml", b"saved: [saved.yaml]")
        self.assertEqual(len(self.report("size", "saved.yaml")["crds"]), 1)
        self.assertNotIn(b"-i saved.yaml", self.crdtrim("check", "--all", "saved.yaml")[0])

    def test_a_chart_is_spared_though_no_walk_finds_its_file(self):
        chart = b"apiVersion: v2\nname: a\nversion: 1.0.0\n"
        self.write("ch/Chart.yaml", chart)
        template = "ch/templates/widget.yaml"
        self.assert_spared(template, WIDGET, "strip", "-o", "ch/templates", "crd", "ch")
        for flag in "--write-baseline=", "--report=json=":
            self.assert_spared("ch/Chart.yaml", chart, "check", f"{flag}ch/Chart.yaml", template)

    def test_a_report_spares_every_input(self):
        self.write("chart/Chart.yaml", b"apiVersion: v2\nname: a\nversion: 1.0.0\n")
        select = ("select", "crd", "--emit", "names", "--used-by")
        for name, content, command in [
            ("metrics.txt", METRICS, (*select, "metrics.txt")),
            ("clusters/a", METRICS, (*select, "clusters")),
            (".crdtrim.yaml", b"limits: [etcd]\n", ("check", "crd")),
            ("crd/values.yaml", b"a: 1\n", ("check", "crd")),
            ("chart/templates/_a.tpl", b"{{/* a */}}\n", ("check", "chart")),
            ("b.yaml", b"baseline: 1\n", ("check", "--baseline", "b.yaml", "crd")),
        ]:
            with self.subTest(name=name):
                self.assert_spared(name, content, *command, "--report", f"json={name}")
        for name in ".crdtrim.yaml", "crd/values.yaml":
            self.assert_spared(name, b"keep: [spec]\n", "check", "--write-baseline", name, "crd")

    def test_an_earlier_report_or_baseline_among_the_inputs_is_replaced(self):
        for _ in range(2):
            self.crdtrim("check", "--report", "json=r.json", "--write-baseline", "b.yaml", ".")
        self.assertIn(b"widgets.example.com", (self.folder / "b.yaml").read_bytes())


class Leaks(InFolder):
    def test_a_mistake_in_a_secret_is_not_quoted(self):
        self.write("w.yaml", WIDGET)
        values = "*hunter2", "&hunter2 [*hunter2]", "!!int hunter2", '"hunter2\\q"', "@hunter2"
        for value in values:
            secret = f"apiVersion: v1\nkind: Secret\nstringData:\n  password: {value}\n"
            self.write("deploy/s.yaml", secret.encode())
            for status, command in [
                (1, ("select", "w.yaml", "--used-by", "deploy", "--emit", "names")),
                (2, ("check", "deploy/s.yaml")),
                (0, ("check", "--all", "deploy", "w.yaml")),
            ]:
                reports = [f"--report={name}={name}.out" for name in FORMATS]
                out, err = self.crdtrim(*command, *reports, status=status)
                written = [(self.folder / f"{name}.out").read_text() for name in FORMATS]
                self.assertIn("deploy/s.yaml:4:", out.decode() + err)
                self.assertNotIn("hunter2", "".join([out.decode(), err, *written]))
