"""`fit` keeps the CRDs that it has read and ranked from one trial to the next."""

import os

from packing import chart_yaml
from program import LARGE, WIDGET, InFolder

# It stands in for Helm, and from its second rendering on, the template has other text.
HELM = """#!/bin/sh
[ "$1" = version ] && exec echo v4.0.0
[ -e rendered ] && [ -e next ] && mv next chart/templates/crd.yaml
touch rendered
printf -- '---\\n# Source: chart/templates/map.yaml\\nkind: ConfigMap\\n'
"""


class KeptCrds(InFolder):
    def test_a_set_that_is_too_large_to_keep_gets_the_same_edits(self):
        other = b"---\napiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n"
        self.write("crds/all.yaml", LARGE + other + b"---\n" + WIDGET)
        heap = self.report("size", "crds")["total"]["cost"]["heap_bytes"]
        for percent in (99, 90):
            with self.subTest(percent=percent):
                fit = ("fit", "--diff", "--allow=loosen", f"--max-memory={heap * percent // 100}")
                self.write("crds/notes.yaml", b"# short\n")
                kept, _ = self.crdtrim(*fit, "crds")
                self.write("crds/notes.yaml", (b"#" * 1023 + b"\n") * 17 * 1024)
                anew, _ = self.crdtrim(*fit, "crds")
                self.assertIn(b"\n-  ", kept)
                self.assertEqual(kept, anew)

    def test_a_file_that_changes_between_passes_is_read_again(self):
        first, rest = LARGE.split(b"\nspec:\n", 1)
        later = first + b"\nspec:\n" + rest + b"# moved\n"
        self.write("chart/Chart.yaml", chart_yaml("chart"))
        self.write("chart/templates/crd.yaml", first + b"\nspec:\n# moved\n" + rest)
        self.write("next", later)
        self.write("later", later)
        self.write("bin/helm", HELM.encode()).chmod(0o755)
        env = {**os.environ, "PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"}
        self.crdtrim("fit", "--max-size", "30KiB", "--render", "-i", "chart", env=env)
        expected, _ = self.crdtrim("fit", "--max-size", "30KiB", "later")
        self.assertLess(len(expected), len(later))
        self.assertEqual((self.folder / "chart/templates/crd.yaml").read_bytes(), expected)
