"""Upbound's typed models in KCL and Python, as evidence of use."""

import json

from diffing import INTEGER, Diffing, crd, obj, version

GROUP = "pottery.cloud.m.example.com"
KILNS, GLAZES = f"kilns.{GROUP}", f"glazes.{GROUP}"
IMPORT = "import models.com.example.cloudm.pottery.v1 as p\noxr = option('params').oxr\n"
GLAZE = f'{{apiVersion = "{GROUP}/v1", kind = "Glaze"}}'
PACKAGE = "model.com.example.m.cloud.pottery.kiln"
PROJECT = {"repository": "registry.example.com/acme/studio"}
# Each makes a Kiln, and no other kind.
CLOSED = [
    "items = [p.Kiln {spec.size = oxr.spec.size}]",
    "items: [any] = [p.Kiln{}]  # p.Glaze {}",
    "_a = []\nif oxr.spec.hot:\n    _a += [p.Kiln {**oxr.spec.more}]\nitems = _a",
    "items = [p.Kiln {spec.size = n} for i, n in oxr.spec.sizes if n]",
    "items = [p.Kiln {}] if oxr.spec.hot else []",
    "items = [\n    if oxr.spec.hot:\n        p.Kiln {}\n]",
    'f = lambda a: {str:} -> any {\n"""p.Glaze {"""\nb = a.c\np.Kiln {}\n}\nitems = [f(oxr.spec)]',
    '_dxr = {**option("params").dxr, status.a = oxr.spec.a}\nitems = [_dxr, p.Kiln {}]',
    'items = [p.Kiln {spec.manifest = {apiVersion: "v1", kind: "Secret"}}]',
]
# Each makes a Kiln, and may make anything else.
OPEN = [
    "kiln = p.Kiln {}",
    "items = [p.Kiln {}] + oxr.spec.more",
    "items = [p.Kiln {}] + [each for each in oxr.spec.more]",
    "items = [p.Kiln {}] if oxr.spec.hot else oxr.spec.more",
    "items = [p.Kiln {}, {**oxr.spec.other}]",
    "items = [p.Kiln {}, {k: v for k, v in oxr.spec.other}]",
    "items = [p.Kiln {} | oxr.spec.other]",
    "items = [p.Kiln {}] + from_another_file",
    "items = [p.Kiln {}, library.Thing {}]",
    "items = [p.Kiln {}, yaml.decode(oxr.spec.text)]",
    f'items = [p.Kiln {{}}, {{apiVersion = "{GROUP}/v1", kind = oxr.spec.kind}}]',
    f'items = [p.Kiln {{}}, {{apiVersion = "{GROUP}/v1", kind = "Gl" + "aze"}}]',
    'items = [p.Kiln {}, {apiVersion = oxr.spec.api, kind = "Glaze"}]',
    "items = [p.Kiln {spec.forProvider.manifest = oxr.spec.other}]",
    "a = []\nf = lambda a { a }\nitems = [p.Kiln {}, f(oxr.spec.other)]",
    "all = {a = oxr.spec.other}\nitems = [p.Kiln {}, all['a']]",
    "_a = p.Kiln {}\n_a.kind = oxr.spec.kind\nitems = [_a]",
    "_a = [p.Kiln {}]\nif oxr.spec.hot: _a += oxr.spec.more\nitems = _a",
    "items = [p.Kiln {}",
    "items = [p.Kiln {}]]) '",
    "items = [p.Kiln {}, " + "[" * 5000 + "]" * 5001,
]


def composition(function):
    step = {"step": "a", "functionRef": {"name": function}}
    return {"apiVersion": "apiextensions.crossplane.io/v1", "spec": {"pipeline": [step]}}


class TypedModels(Diffing):
    flags = ()

    def setUp(self):
        super().setUp()
        self.crds("crds.json", obj({"size": INTEGER}))

    def crds(self, name, spec):
        types = [("Kiln", GROUP), ("Glaze", GROUP), ("Kiln", "pottery.cloud.example.com")]
        types += [("Wheel", "clay-works.example.com")]
        self.put(name, *(crd(version(spec), kind=kind, group=group) for kind, group in types))

    def program(self, text, name="main.k"):
        self.write(f"pkg/functions/oven/{name}", text.encode())

    def select(self, *flags, status=0):
        args = "select", "-q", "crds.json", "--used-by", "pkg", "--emit", "names"
        out, err = self.crdtrim(*args, *flags, status=status)
        return sorted(out.decode().split()), err

    def seen(self):
        self.write("accept.yaml", b"ignore: [{rule: input/opaque}]\n")
        return self.select("--config", "accept.yaml", "--fail-on", "warning")[0]

    def project(self, function="acme-studiooven", **spec):
        project = {"apiVersion": "meta.dev.upbound.io/v2alpha1", "spec": PROJECT | spec}
        self.put("pkg/upbound.yaml", project)
        self.put("pkg/apis/composition.yaml", composition(function))
        self.program(IMPORT + CLOSED[0])

    def test_a_program_that_names_all_its_kinds_leaves_no_doubt(self):
        for text in CLOSED:
            with self.subTest(text):
                self.program(IMPORT + text)
                self.assertEqual(self.select(), ([KILNS], ""))

    def test_any_other_program_stays_unseen_and_its_models_count(self):
        for text in OPEN:
            with self.subTest(text[:80]):
                self.program(IMPORT + text)
                names, report = self.select(status=1)
                self.assertIn(GLAZES, names)
                self.assertIn("a program in KCL does not show which kinds", report)
                self.assertEqual(self.seen(), [KILNS])

    def test_models_and_maps_both_reach_the_policy(self):
        self.program(IMPORT + f"items = [p.Kiln {{}}, {GLAZE}]")
        self.assertEqual(self.select()[0], [GLAZES, KILNS])
        policy = {"kind": "ManagedResourceActivationPolicy", "spec": {"activate": [GLAZES]}}
        self.put("policy.json", policy)
        self.assertIn(f"{KILNS} is used", self.select("--against", "policy.json", status=1)[1])

    def test_a_dash_in_the_group_may_be_spelled_in_any_way(self):
        for label in "clay_works", "clayworks", "works.clay":
            self.program(f"import models.com.example.{label}.v1\nitems = [v1.Wheel {{}}]")
            self.assertEqual(self.select()[0], ["wheels.clay-works.example.com"])

    def test_a_model_without_a_group_may_be_of_any(self):
        self.program("import models.v1 as m\nitems = [m.Kiln {}]")
        self.assertIn(KILNS, self.select(status=1)[0])

    def test_python_shows_its_models_and_stays_unseen(self):
        for text in (
            f"from .{PACKAGE} import v1 as k\nk.Kiln(spec=k.Glaze())",
            f"from .{PACKAGE} import (\n    v1beta1 as old,\n    v1,\n)\nv1.Kiln.model_validate(a)",
            f"from {PACKAGE}.v1 import Kiln, Spec\nKiln()",
            f"import {PACKAGE}.v1 as k\nk.Kiln()",
        ):
            with self.subTest(text):
                self.program(text, "main.py")
                self.assertIn("a program in Python", self.select(status=1)[1])
                self.assertEqual(self.seen(), [KILNS])

    def test_a_program_still_hides_fields(self):
        self.project()
        self.crds("new.json", obj({"heat": INTEGER}))
        report = self.report("diff", "--used-by", "pkg", "crds.json", "new.json", status=1)
        self.assertIn("a program in KCL does not show which fields", json.dumps(report))

    def test_a_step_is_seen_only_if_its_program_is(self):
        self.project()
        self.assertEqual(self.select(), ([KILNS], ""))
        self.project("acme-otheroven")
        self.assertIn("a Composition step", self.select(status=1)[1])

    def test_another_configuration_is_unseen(self):
        self.project(dependsOn=[{"kind": "Configuration", "package": "a"}])
        self.assertIn("a Configuration that an Upbound project", self.select(status=1)[1])

    def test_the_generated_models_are_no_use(self):
        self.project()
        self.program("", "kcl.mod")
        (self.folder / "pkg/functions/oven/model").symlink_to("../../.up/kcl/models")
        self.assertEqual(self.select(), ([KILNS], ""))
        self.write("pkg/.up/kcl/models/glaze.k", f"glaze = {GLAZE}".encode())
        self.assertEqual(self.select(), ([KILNS], ""))


class BareKind(Diffing):
    def test_a_run_that_keeps_nothing_fails_and_gives_the_pattern(self):
        self.put("crd.json", crd(version(obj())))
        select = "select", "crd.json", "--emit", "names", "--match"
        self.assertIn("--match '*/Widget'", self.crdtrim(*select, "widget", status=1)[1])
        out, err = self.crdtrim(*select, "Widget", "--match", "*/Widget")
        self.assertEqual(out, b"widgets.example.com\n")
        self.assertIn("warning[input/unmatched]", err)
