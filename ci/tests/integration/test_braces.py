"""After `strip --fix yaml/template-braces`, Helm prints the CRD as it was written."""

import os

from lib.chart_routes import JOINED, switched, write_chart
from lib.cluster import BIN, HELM3_BIN
from lib.stray_braces import STRAY, UNPARSED, described
from support import ScratchTest, crdtrim, path_with, run


class Braces(ScratchTest):
    def helm(self, folder, status):
        command = folder / "helm", "template", self.folder
        return run(*command, status=status, env={"KUBECONFIG": os.devnull})

    def test_helm_prints_the_text_that_was_written(self):
        for text in *UNPARSED, *STRAY:
            with self.subTest(text):
                files = {"templates/crd.yaml": switched("true", described(text))}
                write_chart(self.folder, files, "lamps")
                self.assertEqual("parse error" in self.helm(BIN, None).stderr, text in UNPARSED)
                crdtrim("strip", "--no-config", "--fix", "yaml/template-braces", "-i", self.folder)
                for folder in BIN, HELM3_BIN:
                    printed = self.helm(folder, 0).stdout
                    self.assertIn(described(text).replace("NAME", "lamps"), printed)

    def test_helm_prints_two_objects_as_one_where_check_says_so(self):
        for text, is_joined in JOINED:
            write_chart(self.folder, {"templates/crd.yaml": text}, "lamps")
            for folder in BIN, HELM3_BIN:
                with self.subTest(text, helm=folder):
                    documents = self.helm(folder, 0).stdout.split("\n---\n")
                    both = [each for each in documents if each.count("\nkind: ") > 1]
                    self.assertEqual(any("Door" in d or "ConfigMap" in d for d in both), is_joined)
                    env = {"KUBECONFIG": os.devnull, **path_with(folder)}
                    command = "check", "--no-config", "--render", self.folder
                    crdtrim(*command, status=int(is_joined), env=env)
