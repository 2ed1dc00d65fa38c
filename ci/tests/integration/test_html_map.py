"""The HTML report: its map, its list, and the ways to get about in them."""

import json

from pages import READER, PageTest, crd, provider, text_field, two_groups

BOOKS = ["All CRDs", "wordy.example.com", "books"]


class HtmlMapTest(PageTest):
    def test_page_needs_nothing_else(self):
        self.show(two_groups())
        page = (self.folder / "page.html").read_text()
        self.assertIn("default-src 'none'", page)
        self.assertNotRegex(page, r"https?:|\bsrc=|\bhref=|url\(|@import|@include")

    def test_areas_follow_bytes_and_then_memory(self):
        report = self.show(two_groups())
        books, total = report["crds"][0]["cost"], report["total"]["cost"]
        area = "(each) => box(each).width * box(each).height"
        share = f"({area})(tile('wordy')) / ({area})(all('#map')[0])"
        self.assertAlmostEqual(self.read(share), books["apply_bytes"] / total["apply_bytes"], 2)
        self.choose("Memory")
        self.assertAlmostEqual(self.read(share), books["heap_bytes"] / total["heap_bytes"], 2)
        self.assertIn(f"{total['apply_bytes']:,}", self.texts("#tables td"))

    def test_zooms_down_to_a_field_and_back(self):
        self.show(two_groups())
        self.zoom("books", "spec", "chapters")
        self.assertEqual(self.crumbs(), [*BOOKS, "v1", "spec", "chapters"])
        self.assertEqual(self.texts(".label b"), ["body", "title", "the rest"])
        body = len('"body":' + json.dumps(text_field(3000), separators=(",", ":")))
        hatched = self.read("parseFloat(tile('body').style.getPropertyValue('--hatched'))")
        self.assertAlmostEqual(hatched, 100 - 100 * len('"body":{"type":"string"}') / body)
        self.browser.point(f"{READER} tile('body')")
        self.assertEqual(self.texts("#tip h2"), ["books.wordy.example.com v1 spec.chapters.body"])
        self.assertEqual(self.figures("#tip")["bytes"], [f"{body:,}"])
        self.browser.press("Escape")
        self.assertEqual(self.crumbs(), [*BOOKS, "v1", "spec"])
        self.choose("All CRDs")
        self.assertEqual(self.crumbs(), ["All CRDs"])

    def test_address_holds_the_view_and_the_metric(self):
        self.show(two_groups())
        self.zoom("books", "spec")
        self.choose("Memory")
        self.zoom("chapters")
        deep = [*BOOKS, "v1", "spec", "chapters"]
        shared = self.read("location.hash")

        def seen():
            return self.crumbs(), self.texts("header [aria-pressed=true]")

        self.browser.reload()
        self.assertEqual(seen(), (deep, ["Memory"]))
        for expected in ((deep[:-1], ["Memory"]), (deep[:-1], ["Bytes"]), (BOOKS, ["Bytes"])):
            self.browser.back()
            self.assertEqual(seen(), expected)
        self.open(shared, width=390)
        self.assertEqual(seen(), (deep, ["Memory"]))

    def test_address_of_another_report_leads_as_far_as_it_can(self):
        self.show(two_groups())
        self.open("#crd=books.wordy.example.com&version=v1&field=spec.gone.x&metric=y&skip=99")
        self.assertEqual(self.crumbs(), [*BOOKS, "v1", "spec"])
        self.assertEqual(list(self.listed()), ["chapters", "isbn", "the rest"])
        self.open("#crd=%ZZ&sort=constructor&side=after&skip=-1")
        self.assertEqual(self.crumbs(), ["All CRDs"])
        self.assertEqual(len(self.listed()), 2)

    def test_field_with_a_dot_is_written_as_a_flag_takes_it(self):
        dotted = {"type": "object", "properties": {"c": text_field(50)}}
        plain = {"type": "object", "properties": {"b": text_field(50)}}
        self.show([crd("dots", "example.com", {"a.b": dotted, "a": plain})])
        self.zoom("spec", r"a\.b")
        self.browser.reload()
        self.assertEqual(self.crumbs(), ["All CRDs", "dots", "v1", "spec", r"a\.b"])
        self.assertEqual(self.texts("#figures h2"), [r"dots.example.com v1 spec.a\.b"])

    def test_search_finds_crds_and_fields(self):
        self.show([*provider(), crd("policies", "example.com", {"kind417s": text_field(900)})])
        self.browser.press("/", *"KIND417")
        found = ["kind417s.service83.cloud.example.com", "policies.example.com v1 spec.kind417s"]
        self.assertEqual(list(self.listed()), found)
        self.assertEqual(self.texts("#listed"), ["Found 1 CRD, 1 field"])
        self.browser.press("Enter", "ArrowDown", "Enter")
        self.assertEqual(self.texts("#figures h2"), found[1:])
        self.browser.back()
        self.assertEqual(list(self.listed()), found)
        self.browser.press("Escape", "/", *"service7. spec.field3")
        self.assertEqual(
            sorted(self.listed()),
            [f"kind{n}s.service7.cloud.example.com v1 spec.field{n}" for n in range(35, 40)],
        )
        self.browser.press("x")
        self.assertEqual(self.texts("#listed"), ["Found nothing"])

    def test_list_ranks_what_is_in_view_by_any_column(self):
        self.show(two_groups())
        books, clocks = "books.wordy.example.com", "clocks.busy.example.com"
        self.assertEqual(list(self.listed()), [books, clocks])
        for column, order in (("memory", [clocks, books]), ("name", [books, clocks])):
            self.choose(column, "#list")
            self.assertEqual(list(self.listed()), order)
            self.choose(column, "#list")
            self.assertEqual(list(self.listed()), order[::-1])
        self.choose("API groups")
        self.assertEqual(list(self.listed()), ["wordy.example.com", "busy.example.com"])
        self.choose("busy.example.com", "#list")
        self.choose("clocks", "#list")
        self.browser.reload()
        self.assertEqual(list(self.listed()), ["v4", "v3", "v2", "v1", "the rest"])

    def test_leaf_among_the_smaller_shows_its_figures(self):
        fields = {f"field{n}": text_field(1) for n in range(77)}
        self.show([crd("things", "example.com", {"large": text_field(40_000), **fields})])
        self.zoom("spec", "78 smaller", "field5")
        size = len('"field5":' + json.dumps(text_field(1), separators=(",", ":")))
        for _ in ("as clicked", "as reloaded"):
            self.assertEqual(self.texts("#figures h2"), ["things.example.com v1 spec.field5"])
            self.assertEqual(self.figures()["bytes"], [str(size)])
            self.assertEqual(self.texts(".tile[aria-current] b"), ["field5"])
            self.assertNotIn("large", self.texts(".label b"))
            self.browser.reload()
        self.browser.press("Escape")
        self.assertEqual(self.crumbs()[-2:], ["spec", "78 smaller"])
        self.open("#crd=things.example.com&version=v1&field=spec.field76")
        self.assertEqual(self.texts(".tile[aria-current] b"), ["field76"])

    def test_large_set_draws_few_tiles_and_reaches_the_smallest(self):
        fields = {f"field{n}": text_field(n) for n in range(60)}
        crds = [crd(f"kind{n}s", f"group{n % 100}.example.com", fields) for n in range(2100)]
        self.show([*crds, *(crd("specks", f"tiny{n}.example.com", {}) for n in range(200))])
        self.assertLess((self.folder / "page.html").stat().st_size, 3_000_000)
        self.assertLess(self.read("all('.tile').length"), 4000)
        names = []
        while not names or names[-1].endswith(" smaller"):
            self.zoom(*names[-1:])
            names += self.texts("#map > .tile > .label > b")
        self.assertEqual(len({name for name in names if not name.endswith(" smaller")}), 300)
        self.open("#crd=kind0s.group0.example.com")
        self.assertRegex(self.texts("#legend")[0], r"Fields under \d+ B count in their parent")

    def test_no_crds(self):
        self.show([{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a"}}])
        self.assertEqual(self.texts("#outcome"), ["Found no CRDs in 1 file"])
        self.assertEqual(self.texts("#map, #search, #figures"), [])
