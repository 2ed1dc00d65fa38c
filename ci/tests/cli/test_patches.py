"""The warning about kustomize patches that reach into a schema that has been loosened."""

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
