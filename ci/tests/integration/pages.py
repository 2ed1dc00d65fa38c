"""What the tests of the HTML report share: CRDs to report on, and a reader of the page."""

import atexit
import functools
import json

from browser import Browser
from support import ScratchTest, crdtrim, temporary_folder

# It knows the page only by what a reader sees of it.
READER = """
var all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
var text = (each) => each.textContent.replaceAll("\\u00a0", " ");
var texts = (selector) => all(selector).map(text);
var rows = (selector) => all(`${selector} tr`).map((row) => [...row.cells].map(text));
var named = (selector, name) => all(selector).find((each) => text(each) === name);
var tile = (name) => named(".tile > .label > b", name).closest(".tile");
var box = (each) => each.getBoundingClientRect();
"""


def text_field(words):
    return {"type": "string", "description": "word " * words}


def crd(plural, group, fields, versions=("v1",)):
    spec = {"type": "object", "properties": fields}
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    entries = [
        {"name": name, "served": True, "storage": name == "v1", "schema": schema}
        for name in versions
    ]
    names = {"plural": plural, "kind": plural.title()}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {"group": group, "scope": "Namespaced", "names": names, "versions": entries},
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


def around_the_limit():
    """Over the limit of `kubectl apply`, near it, and far below it."""
    return [
        crd(plural, "example.com", {f"text{n}": text_field(words) for n in range(20)})
        for plural, words in (("overs", 3000), ("nears", 2500), ("smalls", 1000))
    ]


def provider():
    """800 CRDs in 160 groups, of which the last is the largest."""
    return [
        crd(f"kind{n}s", f"service{n // 5}.cloud.example.com", {f"field{n}": text_field(n // 5)})
        for n in range(800)
    ]


@functools.cache
def shared_browser():
    browser = Browser(temporary_folder(atexit.register))
    atexit.register(browser.close)
    return browser


class PageTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.browser = shared_browser()

    def write(self, path, crds):
        (self.folder / path).parent.mkdir(exist_ok=True)
        (self.folder / path).write_text("\n".join(map(json.dumps, crds)))

    def write_each(self, folder, crds):
        for one in crds:
            self.write(f"{folder}/{one['spec']['names']['plural']}.json", [one])

    def report(self, *arguments, status=0):
        """Writes the page, and gives the JSON report of the same run."""
        reports = ("--report", "html=page.html", "--report", "json=report.json")
        crdtrim(*arguments, "--no-config", *reports, cwd=self.folder, status=status)
        return json.loads((self.folder / "report.json").read_text())

    def open(self, fragment="", **window):
        self.browser.open((self.folder / "page.html").as_uri() + fragment, **window)

    def show(self, crds, command="size", *flags, status=0, **window):
        """Opens the page of a command on one file."""
        self.write("crds.json", crds)
        report = self.report(command, *flags, "crds.json", status=status)
        self.open(**window)
        return report

    def read(self, expression):
        return self.browser.read(READER + expression)

    def texts(self, selector):
        return self.read(f"texts({json.dumps(selector)})")

    def crumbs(self):
        return self.texts("#crumbs > *")

    def figures(self, section="#figures"):
        """The figures of each label."""
        return {label: figures for label, *figures in self.read(f"rows('{section}')")}

    def listed(self):
        """The rows of the list in their order, each by its name and with its cells by title."""
        titles, *rows = self.read("rows('#list')")
        return {row[0]: dict(zip(titles, row, strict=True)) for row in rows}

    def zoom(self, *names):
        for name in names:
            self.browser.click(f"{READER} tile({json.dumps(name)})")

    def choose(self, name, within="body"):
        self.browser.click(f"{READER} named('{within} button', {json.dumps(name)})")
