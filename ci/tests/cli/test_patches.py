"""The warning about kustomize patches that a rewrite leaves without their target."""

from program import InFolder
from test_loosening import HEAD

CRD = HEAD + "          spec: {type: object, properties: {a: {type: string, maxLength: 9}}}\n"
PATCH = """\
- op: remove
  path: /spec/versions/0/served
- op: remove
  path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/a
"""


class Patches(InFolder):
    def said(self, patch, *arguments):
        self.write("crd.yaml", CRD.encode())
        self.write("p.yaml", patch.encode())
        out, err = self.crdtrim(*arguments, "-i", ".")
        return out.decode() + err

    def test_loosening_names_the_line_that_reaches_into_a_schema(self):
        text = self.said(PATCH, "strip", "--loosen", "spec")
        self.assertIn("warning[strip/indexed-patch]", text)
        self.assertIn("p.yaml:4", text)

    def test_no_warning_if_nothing_is_loosened(self):
        for arguments in (["strip", "--loosen", "absent"], ["fit", "--allow", "loosen"]):
            self.assertNotIn("indexed-patch", self.said(PATCH, *arguments))

    def test_no_warning_of_a_patch_outside_the_schema(self):
        patch = "- {op: remove, path: /spec/versions/0/served}\n"
        self.assertNotIn("indexed-patch", self.said(patch, "strip", "--loosen", "spec"))

    def test_a_patch_that_needs_what_was_removed(self):
        root = "/spec/versions/0/schema/openAPIV3Schema"
        crd = HEAD + f"          a: {{type: string, description: {'A' * 3000}}}\nstatus: {{}}\n"
        doc, every = f"{root}/properties/a/description", "kind: CustomResourceDefinition"
        no_op = ("strip", "--fix", "schema/no-op")
        for operation, path, target, command, warnings in [
            ("remove", doc, every, ("strip",), 1),
            ("replace", doc, "name: lamps.example.com", ("fit", "--max-size", "2000"), 1),
            ("remove", "/status", every, no_op, 1),
            ("remove", doc, every, ("fit",), 0),
            ("remove", doc, every, no_op, 0),
            ("add", doc, every, ("strip",), 0),
            ("replace", f"{root}/properties/a/type", every, ("strip",), 0),
            ("remove", doc, "name: other.example.com", ("strip",), 0),
            ("remove", "/status", "kind: Deployment", no_op, 0),
        ]:
            patch = f"[{{op: {operation}, path: {path}, value: a}}]"
            for source in f"patch: '{patch}'", "path: p.yaml":
                with self.subTest(patch=patch, target=target, command=command, source=source):
                    self.write("crd.yaml", crd.encode())
                    self.write("p.yaml", patch.encode())
                    entry = f"patches: [{{target: {{{target}}}, {source}}}]"
                    self.write("kustomization.yaml", entry.encode())
                    out = self.crdtrim(*command, "-i", ".")[0]
                    self.assertEqual(out.count(b"[strip/indexed-patch]"), warnings, out)
