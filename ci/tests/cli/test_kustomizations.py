"""What a kustomization says about its files, where kustomize is not run."""

import json
import re
import tarfile

from diffing import STRING, Diffing, crd, obj, version

WIDGETS = crd(version(obj({"a": STRING})))
NAME = WIDGETS["metadata"]["name"]
OTHERS = crd(version(obj({"a": STRING})), kind="Gadget")
UNSCOPED = WIDGETS | {"spec": {k: v for k, v in WIDGETS["spec"].items() if k != "scope"}}


class Kustomizations(Diffing):
    flags = ()

    def setUp(self):
        super().setUp()
        self.put("k/bases/w.json", WIDGETS)

    def kustomization(self, folder="k", **lists):
        self.put(f"{folder}/kustomization.yaml", {"resources": ["bases/w.json"]} | lists)

    def found(self, *arguments, status=0):
        report = self.report(*arguments, status=status)
        return [(each["rule"], each["file"]) for each in report["findings"]]

    def unapplied(self):
        count = re.search(rb"did not apply (\d+) kustomize", self.crdtrim("check", "k")[0])
        return int(count[1]) if count else 0

    def test_a_listed_patch_is_no_crd_whatever_its_name(self):
        self.put("k/size.json", UNSCOPED)
        self.kustomization(patches=[{"path": "size.json"}])
        self.assertEqual(self.found("check", "k"), [])
        self.assertEqual(self.unapplied(), 1)
        self.assertEqual(self.found("check", "k/size.json", "k/bases/w.json"), [])
        self.assertEqual(
            self.report("size", "k")["total"]["cost"],
            self.report("size", "k/bases")["total"]["cost"],
        )
        with tarfile.open(self.folder / "k.tar", "w") as archive:
            archive.add(self.folder / "k", ".")
        self.assertEqual(self.found("diff", "k.tar", "k"), [])

    def test_a_listed_resource_is_no_patch_whatever_its_name(self):
        self.put("k/patches/w.json", UNSCOPED)
        self.assertEqual(self.found("check", "k"), [])
        self.kustomization(resources=["patches/w.json"])
        self.assertIn(("schema/invalid", "k/patches/w.json"), self.found("check", "k", status=1))

    def test_check_counts_the_patches_that_may_reach_a_crd(self):
        for target, count in [
            ({"kind": "CustomResourceDefinition"}, 1),
            ({"kind": "Custom.*"}, 1),
            ({"name": NAME}, 1),
            ({"kind": "Custom"}, 0),
            ({"kind": "Deploy.*"}, 0),
            ({"group": "apps"}, 0),
            ({"name": "manager"}, 0),
        ]:
            with self.subTest(target):
                self.kustomization(patches=[{"target": target, "patch": "[]"}] * 3)
                self.assertEqual(self.unapplied(), 3 * count)

    def test_a_patch_reaches_only_what_its_kustomization_builds(self):
        patches = [{"target": {}, "patch": "[]"}]
        self.kustomization("k/side", resources=[], patches=patches)
        self.kustomization(resources=["bases/w.json", "side"])
        self.assertEqual(self.unapplied(), 0)
        self.kustomization(components=["side"])
        self.assertEqual(self.unapplied(), 1)

    def test_a_crd_beside_the_listed_ones(self):
        self.kustomization()
        self.put("k/bases/copy.json", WIDGETS)
        self.put("k/elsewhere/o.json", OTHERS)
        self.assertEqual(self.found("check", "k"), [])
        self.put("k/bases/o.json", OTHERS)
        self.assertEqual(self.found("check", "k"), [("input/unlisted", "k/bases/o.json")])
        self.kustomization(resources=["bases/w.json", "bases/o.json"])
        self.assertEqual(self.found("check", "k"), [])

    def test_a_rewrite_knows_the_patches_above_its_path(self):
        self.put("k/bases/w.json", crd(version(obj({"a": STRING}) | {"description": "Text."})))
        path = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/description"
        patch = json.dumps([{"op": "remove", "path": path}])
        self.kustomization(patches=[{"target": {"name": NAME}, "patch": patch}])
        self.assertEqual(
            self.found("strip", "-i", "k/bases"), [("strip/indexed-patch", "k/kustomization.yaml")]
        )
