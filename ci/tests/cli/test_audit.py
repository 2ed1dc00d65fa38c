"""`select` with metrics and roles as evidence."""

import json

from program import WIDGET, InFolder

KINDS = ("Anvil", "Bolt", "Cog", "Dial")
HEADER = "# HELP apiserver_storage_objects Number of stored objects.\n"


def name(kind):
    return f"{kind.lower()}s.example.com"


def counts(**values):
    lines = (f'apiserver_storage_objects{{resource="{name(k)}"}} {v}\n' for k, v in values.items())
    return HEADER + "".join(lines)


def role(groups, resources, verbs=("list",), **metadata):
    return json.dumps(
        {
            "apiVersion": "rbac.authorization.k8s.io/v1",
            "kind": "ClusterRole",
            "metadata": {"name": "operator", **metadata},
            "rules": [{"apiGroups": groups, "resources": resources, "verbs": verbs}],
        }
    )


NONE = counts(Anvil=0, Bolt=0, Cog=0, Dial=0)


class Audit(InFolder):
    def setUp(self):
        super().setUp()
        for kind in KINDS:
            text = WIDGET.replace(b"Widget", kind.encode())
            self.write(f"crds/{kind}.yaml", text.replace(b"widget", kind.lower().encode()))

    def select(self, *evidence, emit="unused", flags=(), status=0):
        """Gives the kinds that are listed, and standard error."""
        paths = []
        for index, text in enumerate(evidence):
            content = text if isinstance(text, bytes) else text.encode()
            paths += ["--used-by", self.write(f"evidence-{index}", content).name]
        out, err = self.crdtrim("select", "crds", *paths, "--emit", emit, *flags, status=status)
        return [line.split("s.")[0].title() for line in out.decode().split()], err

    def findings(self, rule, *evidence):
        report = json.loads(self.select(*evidence, flags=["--format=json"])[1])
        return [each["message"] for each in report["findings"] if each["rule"] == rule]

    def test_an_unknown_count_is_not_unused(self):
        metrics = counts(Anvil="1.2e+06", Bolt=0, Cog=-1)
        listed, err = self.select(metrics, flags=["--why"])
        self.assertEqual(listed, ["Bolt"])
        self.assertIn("has 1,200,000 objects (evidence-0:2", err)
        self.assertIn("unknown for cogs.example.com and dials.example.com", err)
        self.assertEqual(self.select(metrics, emit="names")[0], ["Anvil", "Cog", "Dial"])
        self.assertEqual(self.select(counts(Anvil=0, Bolt="NaN", Cog="", Dial="0x"))[0], ["Anvil"])

    def test_the_memory_is_that_of_the_crds_listed(self):
        self.write("crds/copy.yaml", (self.folder / "crds/Bolt.yaml").read_bytes())
        (message,) = self.findings("select/unused", counts(Anvil=1, Bolt=0, Cog=0, Dial=1))
        table = self.crdtrim("size", "crds/Bolt.yaml", "crds/Cog.yaml")[0].decode()
        heap = table.split("memory (heap)")[1].splitlines()[0].strip()
        self.assertRegex(message, f"^2 CRDs are unused.* free {heap} of heap")

    def test_both_families_count(self):
        newer = 'apiserver_resource_objects{{group="example.com",resource="{}"}} {}\n'.format
        metrics = counts(Anvil=0, Bolt=0) + newer("anvils", 0) + newer("bolts", -1)
        self.assertEqual(self.select(metrics + newer("cogs", 0))[0], ["Anvil", "Cog"])

    def test_every_server_must_count_none(self):
        other = counts(Anvil=0, Bolt=3, Cog=-1)
        self.assertEqual(self.select(NONE, other)[0], ["Anvil"])
        self.assertEqual(self.select(other, NONE)[0], ["Anvil"])

    def test_other_evidence_keeps_a_crd_without_objects(self):
        manifest = "apiVersion: example.com/v1\nkind: Bolt\n"
        listed, _ = self.select(NONE, manifest, flags=["--match", "cogs.*"])
        self.assertEqual(listed, ["Anvil", "Dial"])
        self.assertEqual(self.select(manifest)[0], ["Anvil", "Cog", "Dial"])

    def test_files_as_people_save_them(self):
        metrics = counts(Anvil=0, Bolt=1, Cog=0, Dial=1)
        crlf = metrics.replace("\n", "\r\n")
        for content in (
            crlf.encode("utf-8-sig"),
            crlf.encode("utf-16"),
            metrics.removeprefix(HEADER).strip(),
            "$ kubectl get --raw /metrics\n" + metrics,
            metrics.replace("{", '{instance="a",').replace("} 0", "} 0 1700000000000"),
        ):
            with self.subTest(content):
                self.assertEqual(self.select(content)[0], ["Anvil", "Cog"])

    def test_any_name_in_a_folder_and_standard_input(self):
        metrics = counts(Anvil=0, Bolt=1, Cog=1, Dial=1).encode()
        self.write("live/NOTES.txt", b"apiVersion: [")
        for path in "live/metrics.txt", "live/deep/prod", "live/metrics.yaml":
            file = self.write(path, metrics)
            out, _ = self.crdtrim("select", "crds", "--used-by=live", "--emit=unused")
            self.assertEqual(out, b"anvils.example.com\n", path)
            file.unlink()
        out, _ = self.crdtrim("select", "crds", "--used-by=-", "--emit=unused", given=metrics)
        self.assertEqual(out, b"anvils.example.com\n")

    def test_a_failed_save_lists_nothing(self):
        for evidence, message in (
            ([NONE, ""], "evidence-1: error: it is empty"),
            (['{"apiVersion": "v1", "kind": "Status", "code": 403}'], "holds no metrics"),
            (["go_goroutines 12\n"], "these metrics count no objects"),
            ([], "needs --used-by"),
        ):
            listed, err = self.select(*evidence, flags=["--match=x"], status=2)
            self.assertEqual(listed, [])
            self.assertIn(message, err)

    def test_a_policy_must_activate_what_has_objects(self):
        self.write("metrics", counts(Anvil=1, Bolt=1, Cog=0).encode())
        policy = b"kind: ManagedResourceActivationPolicy\nspec: {activate: [anvils.*]}\n"
        self.write("policy.yaml", policy)
        report = self.report(
            "select", "crds", "--used-by=metrics", "--against=policy.yaml", status=1
        )
        errors = [each["crd"] for each in report["findings"] if each["severity"] == "error"]
        self.assertEqual(errors, [name("Bolt")])

    def test_metrics_are_no_evidence_of_versions(self):
        drop = ("strip", "crds/Cog.yaml", "--drop-version=v1alpha1", "--used-by=metrics")
        self.write("metrics", NONE.encode())
        self.assertNotIn(b"v1alpha1", self.crdtrim(*drop)[0])
        self.write("metrics", counts(Cog=2).encode())
        out, err = self.crdtrim(*drop, status=1)
        self.assertIn(b"v1alpha1", out)
        self.assertIn("a count of objects does not show which versions", err)

    def test_a_role_that_watches_what_is_left_out(self):
        metrics = counts(Anvil=1, Bolt=0, Cog=0, Dial=0)
        group = ["example.com"]
        bolts = "ClusterRole operator may list or watch bolts.example.com"
        for rule, expected in (
            ((group, ["anvils", "bolts", "cogs/status"]), [f"{bolts}, which is left out"]),
            ((["*"], ["bolts"], ["*"]), [f"{bolts}, which is left out"]),
            ((group, ["*"]), [f"{bolts}, {name('Cog')} and {name('Dial')}, which are left out"]),
            ((group, ["bolts"], ["get", "create"]), []),
            ((["example.org"], ["bolts"]), []),
            ((["*"], ["*"], ["*"]), []),
        ):
            with self.subTest(rule):
                self.assertEqual(self.findings("select/watched", metrics, role(*rule)), expected)

    def test_a_controllers_role_is_named_before_one_for_people(self):
        label = {"rbac.authorization.k8s.io/aggregate-to-view": "true"}
        viewer = role(["example.com"], ["bolts"], name="viewer", labels=label)
        (message,) = self.findings("select/watched", NONE, viewer, role(["example.com"], ["bolts"]))
        self.assertIn("ClusterRole operator", message)
