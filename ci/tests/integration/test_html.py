"""The HTML report, opened in headless Chromium and used as a reader would use it."""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1280,900",
]

# Added behind the page's own scripts. It knows the page only by what a reader sees of it.
READER = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((each) => each.textContent);
const tile = (name) => all(".tile").find(
  (each) => each.querySelector(":scope > .label > b")?.textContent === name);
const button = (text) => all("button").find((each) => each.textContent.startsWith(text));
const crumbs = () => texts("#crumbs button");
const area = (box) => box.getBoundingClientRect().width * box.getBoundingClientRect().height;
const share = (name) => area(tile(name)) / area(document.getElementById("map"));
const press = (key, on) => on.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const answer = document.createElement("output");
try {
  answer.textContent = JSON.stringify((() => { STEPS })());
} catch (error) {
  answer.textContent = JSON.stringify({ thrown: String(error) });
}
document.body.replaceChildren(answer);
</script>"""


def text_field(words):
    return {"type": "string", "description": "word " * words}


def crd(plural, group, fields, versions=("v1",)):
    spec = {"type": "object", "properties": fields}
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"plural": plural, "kind": plural.title()},
            "versions": [
                {"name": name, "served": True, "storage": name == "v1", "schema": schema}
                for name in versions
            ],
        },
    }


def two_groups():
    """One that is large in bytes, and one that is large in memory."""
    chapter = {"type": "object", "properties": {"title": text_field(900), "body": text_field(3000)}}
    fields = {"chapters": {"type": "array", "items": chapter}, "isbn": text_field(1500)}
    gears = {f"gear{n}": {"type": "integer"} for n in range(60)}
    return [
        crd("books", "wordy.example.com", fields),
        crd("clocks", "busy.example.com", gears, ("v1", "v2", "v3", "v4")),
    ]


class HtmlTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="crdtrim-html-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def report(self, crds, *arguments, form="html"):
        (self.folder / "crds.json").write_text("\n".join(map(json.dumps, crds)))
        program = os.path.abspath(shutil.which(os.environ["CRDTRIM"]))
        command = [program, *(arguments or ["size"]), "--no-config", "--format", form, "crds.json"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return done.stdout

    def read(self, page, steps):
        """What the JavaScript `steps` return on the loaded page."""
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        self.assertTrue(chromium, "chromium is not on PATH")
        path = self.folder / "page.html"
        path.write_text(page + READER.replace("STEPS", steps), encoding="utf-8")
        flags = [*CHROMIUM_FLAGS, f"--user-data-dir={self.folder / 'profile'}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        done = subprocess.run(
            [chromium, *flags, "--enable-logging=stderr", "--dump-dom", path.as_uri()],
            capture_output=True,
            text=True,
            timeout=120,
            check=True,
        )
        self.assertNotIn(":CONSOLE", done.stderr)
        seen = json.loads(html.unescape(re.search("<output>(.*)</output>", done.stdout, re.S)[1]))
        self.assertNotIn("thrown", seen)
        return seen

    def test_page_needs_nothing_else(self):
        page = self.report(two_groups())
        self.assertIn("default-src 'none'", page)
        self.assertNotRegex(page, r"https?:|\bsrc=|\bhref=|url\(|@import|@include")

    def test_areas_follow_bytes_and_then_memory(self):
        figures = json.loads(self.report(two_groups(), form="json"))
        books, total = figures["crds"][0]["cost"], figures["total"]["cost"]
        seen = self.read(
            self.report(two_groups()),
            """const bytes = share("wordy.example.com");
            button("Memory").click();
            return { bytes, heap: share("wordy.example.com"), cells: texts("#tables td") };""",
        )
        self.assertAlmostEqual(seen["bytes"], books["apply_bytes"] / total["apply_bytes"], 2)
        self.assertAlmostEqual(seen["heap"], books["heap_bytes"] / total["heap_bytes"], 2)
        self.assertGreater(seen["bytes"], seen["heap"] + 0.3)
        self.assertIn(f"{total['apply_bytes']:,}", seen["cells"])

    def test_zooms_down_to_a_field_and_back(self):
        seen = self.read(
            self.report(two_groups()),
            """for (const name of ["books", "spec", "chapters"]) tile(name).click();
            const deep = crumbs(), labels = texts(".label b");
            const shaded = parseFloat(tile("body").style.getPropertyValue("--docs"));
            tile("body").dispatchEvent(new MouseEvent("mousemove", { bubbles: true }));
            const tip = texts("#tip:not([hidden]) :is(b, dd)");
            press("Escape", document.body);
            const escaped = crumbs();
            button("All CRDs").click();
            const top = crumbs();
            press("Enter", tile("busy.example.com"));
            return { deep, labels, shaded, tip, escaped, top, entered: crumbs() };""",
        )
        path = ["All CRDs", "wordy.example.com", "books", "v1", "spec", "chapters"]
        body = len('"body":' + json.dumps(text_field(3000), separators=(",", ":")))
        self.assertEqual(seen["deep"], path)
        self.assertEqual(seen["labels"], ["body", "title"])
        self.assertAlmostEqual(seen["shaded"], 100 - 100 * len('"body":{"type":"string"}') / body)
        self.assertEqual(
            seen["tip"][:2], ["books.wordy.example.com v1 spec.chapters.body", f"{body:,}"]
        )
        self.assertEqual(seen["escaped"], path[:-1])
        self.assertEqual(seen["top"], path[:1])
        self.assertEqual(seen["entered"], ["All CRDs", "busy.example.com"])

    def test_findings_follow_the_zoom(self):
        crds = [crd(name, "example.com", {"text": text_field(60_000)}) for name in ("as", "bs")]
        seen = self.read(
            self.report(crds, "check"),
            """const before = texts("li.error .message");
            tile("bs").click();
            return { before, after: texts("li.error .message"), code: texts("li.error code") };""",
        )
        self.assertEqual(len(seen["before"]), 2)
        self.assertEqual(len(seen["after"]), 1)
        self.assertRegex(seen["after"][0], r"^error\[size/apply-limit\] .*bs\.example\.com")
        self.assertIn("crdtrim fit --no-config -i crds.json", seen["code"])

    def test_names_stay_text(self):
        name = "</script><!--<script>document.title='ran'</script><img src=x>&amp;"
        crds = [crd(name, "example.com", {name: text_field(60_000)})]
        seen = self.read(
            self.report(crds, "check"),
            """tile("spec").click();
            return { crumbs: crumbs(), labels: texts(".label b"), title: document.title,
                     images: all("img").length, findings: texts("#findings").join() };""",
        )
        self.assertEqual(seen["crumbs"], ["All CRDs", "example.com", name, "v1", "spec"])
        self.assertEqual(seen["labels"], [name])
        self.assertEqual((seen["title"], seen["images"]), ("crdtrim check", 0))
        self.assertIn(name, seen["findings"])

    def test_large_set_draws_few_tiles_and_reaches_the_smallest(self):
        fields = {f"field{n}": text_field(n) for n in range(60)}
        crds = [crd(f"kind{n}s", f"group{n % 100}.example.com", fields) for n in range(2100)]
        crds += [crd("specks", f"tiny{n}.example.com", {}) for n in range(200)]
        page = self.report(crds)
        seen = self.read(
            page,
            """const tiles = all(".tile").length;
            all("#map > .tile").find((each) => each.ariaLabel.endsWith("200 smaller")).click();
            return { tiles, inside: all("#map > .tile").length, legend: texts("#legend")[0] };""",
        )
        self.assertLess(len(page), 3_000_000)
        self.assertLess(seen["tiles"], 4000)
        self.assertEqual(seen["inside"], 200)
        self.assertRegex(seen["legend"], r"Fields under \d+ B count in their parent")

    def test_no_crds(self):
        other = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a"}}
        seen = self.read(
            self.report([other]),
            'return { outcome: texts("#outcome"), maps: all("#map:not([hidden])").length };',
        )
        self.assertEqual(seen, {"outcome": ["Found no CRDs in 1 file"], "maps": 0})
