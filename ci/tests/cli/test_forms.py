"""Files as people save them give the same figures, and keep their form when rewritten."""

import codecs
import json
import subprocess
import textwrap

from program import CRDTRIM, LARGE, WIDGET, InFolder


def crlf(text):
    return text.replace(b"\n", b"\r\n")


FORMS = {
    "CRLF": crlf,
    "BOM": lambda text: codecs.BOM_UTF8 + text,
    "UTF-16LE": lambda text: codecs.BOM_UTF16_LE + crlf(text).decode().encode("utf-16-le"),
    "UTF-16BE": lambda text: codecs.BOM_UTF16_BE + text.decode().encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip(b"\n"),
    "empty documents": lambda text: b"---\n---\n# none\n---\n" + text + b"---\n---\n",
    "licence": lambda text: b"# Copyright\n#\n# Licensed.\n\n---\n" + text,
    "indented root": lambda text: textwrap.indent(text.decode(), "   ").encode(),
}
REWRITES = [
    [],
    ["--max-length", "30"],
    ["--stub-unserved", "--collapse", "spec.paint"],
    ["--drop-version", "v1alpha1"],
]


def figures(report):
    return [
        {key: value for key, value in crd[side].items() if key != "source_bytes"}
        for crd in report["crds"]
        for side in ("cost", "cost_after")
    ]


class Forms(InFolder):
    def rewrite(self, name, content, flags):
        path = self.write(name, content)
        return figures(self.report("strip", "-i", name, *flags)), path.read_bytes()

    def test_every_form_is_kept(self):
        line = self.crdtrim("strip", "--minify", "-", given=WIDGET)[0]
        as_json = json.dumps(json.loads(line), indent=2, ensure_ascii=False).encode() + b"\n"
        for name, clean in [("Crème brûlée.YAML", WIDGET), ("w.JSON", as_json)]:
            for flags in REWRITES:
                expected_figures, expected = self.rewrite(name, clean, flags)
                self.assertNotEqual(expected, clean)
                for form, saved in FORMS.items():
                    with self.subTest(name=name, flags=flags, form=form):
                        result = self.rewrite(name, saved(clean), flags)
                        self.assertEqual(result, (expected_figures, saved(expected)))

    def test_git_applies_the_diff(self):
        for form, saved in FORMS.items():
            if form.startswith("UTF-16"):
                continue
            with self.subTest(form):
                path = self.write('a "b"/é c.yaml', saved(WIDGET))
                patch = self.crdtrim("strip", "--diff", ".")[0]
                git = ["git", "apply", "--whitespace=nowarn"]
                subprocess.run(git, input=patch, cwd=self.folder, check=True)
                self.assertEqual(path.read_bytes(), saved(self.stripped(WIDGET)))

    def test_a_diff_of_utf_16_is_refused(self):
        self.write("w.yaml", FORMS["UTF-16LE"](WIDGET))
        out, err = self.crdtrim("strip", "--diff", ".", status=2)
        self.assertEqual(out, b"")
        self.assertIn("UTF-16", err)

    def test_a_configuration_in_any_form(self):
        self.write("w.yaml", WIDGET)
        for form, saved in FORMS.items():
            with self.subTest(form):
                self.write("c.yaml", saved(b"rules:\n  size/budget: {max-size: 500}\n"))
                command = [CRDTRIM, "check", "--config", "c.yaml", "w.yaml"]
                done = subprocess.run(command, cwd=self.folder, capture_output=True)
                self.assertEqual((done.returncode, done.stderr), (1, b""))
                self.assertIn(b"size/budget", done.stdout)

    def test_output_does_not_depend_on_threads(self):
        for i in range(12):
            self.write(f"{i}.yaml", LARGE * i + b"---\n" + WIDGET + b"---\n[" * (i == 5))
        for command in [["check", "--all"], ["strip"], ["fit", "--max-size", "40Ki", "--diff"]]:
            with self.subTest(command):
                results = {self.crdtrim(*command, ".", "-j", n, status=2) for n in "137"}
                self.assertEqual(len(results), 1)
