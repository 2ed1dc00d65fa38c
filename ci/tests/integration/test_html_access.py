"""The HTML report for every reader: by keyboard, on a phone, and in either colour scheme."""

from pages import PageTest, around_the_limit, crd, provider, two_groups

FOCUSED = "document.activeElement.ariaLabel ?? text(document.activeElement)"

# The colours behind an element are those of the nearest background, and the stops of its gradients.
CONTRAST = r"""
var coloursIn = (css) => [...css.matchAll(/rgb\((\d+), (\d+), (\d+)\)/g)].map((m) => m.slice(1));
var luminance = (rgb) => rgb.map((value) => value / 255)
  .map((value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
  .reduce((sum, value, index) => sum + value * [0.2126, 0.7152, 0.0722][index], 0.05);
var ratio = (a, b) => Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));
var behind = (each) => {
  const style = getComputedStyle(each);
  const colours = coloursIn(style.backgroundColor + style.backgroundImage);
  return colours.length ? colours : behind(each.parentElement);
};
var contrast = (each, css) => Math.min(...behind(each).map((c) => ratio(coloursIn(css)[0], c)));
var textContrasts = () => all("body *").flatMap((each) => {
  const style = getComputedStyle(each, each.matches("input") ? "::placeholder" : null);
  const hasText = [...each.childNodes].some((child) => child.data?.trim()) || each.matches("input");
  if (style.opacity !== "1") return [[0, each.outerHTML]];
  return hasText ? [[contrast(each, style.color), each.outerHTML]] : [];
});
"""

# The texts that stick out of the window or their tile, and the figures that a line break divides.
CUT = r"""
all("#map b, #map p, #map span, th, td, code, button, input").filter((each) => {
  const range = document.createRange();
  range.selectNodeContents(each);
  const [own, around] = [box(range), box(each.closest(".tile, body"))];
  const lines = new Set([...range.getClientRects()].map((line) => line.top)).size;
  return own.right > around.right + 1 ||
    (each.closest(".tile") && own.bottom > around.bottom + 1) ||
    (each.matches("td.figure") && !each.textContent.includes(" ") && lines > 1);
}).map(text)
"""


class HtmlAccessTest(PageTest):
    def tab_to(self, selector):
        """Gives the number of stops on the way."""
        for stops in range(1, 40):
            self.browser.press("Tab")
            if self.read(f"document.activeElement.matches('{selector}')"):
                return stops
        self.fail(f"Tab does not reach {selector}")

    def test_map_and_list_are_one_tab_stop_each(self):
        self.show(provider())
        self.assertGreater(self.read("all('#map > .tile').length"), 50)
        self.assertLess(self.tab_to(".tile"), 6)
        self.browser.press("Tab")
        self.assertEqual(self.read(FOCUSED), "CRDs")
        self.tab_to("#list tbody *")
        self.browser.press("ArrowDown", "ArrowDown", "ArrowUp")
        self.assertEqual(self.read(FOCUSED), list(self.listed())[1])
        self.browser.press("Tab", "Enter")
        self.assertEqual(self.read(FOCUSED), list(self.listed())[25])

    def test_arrows_go_their_way_and_reach_every_tile(self):
        self.show(provider())
        self.tab_to(".tile")
        steps = {"ArrowRight": (1, 0), "ArrowDown": (0, 1), "ArrowLeft": (-1, 0)}
        corner = "[box(document.activeElement).x, box(document.activeElement).y]"
        for key, (dx, dy) in steps.items():
            x, y = self.read(corner)
            self.browser.press(key)
            to_x, to_y = self.read(corner)
            self.assertGreater(dx * (to_x - x) + dy * (to_y - y), 0, key)
        unreached = self.read("""{
            const reached = new Set([document.activeElement]);
            for (const from of reached) {
              for (const way of ["Left", "Right", "Up", "Down"]) {
                from.focus();
                const key = `Arrow${way}`;
                from.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
                reached.add(document.activeElement);
              }
            }
            all("#map > .tile").filter((each) => !reached.has(each)).map(text) }""")
        self.assertEqual(unreached, [])

    def test_focus_names_a_tile_and_survives_zooming(self):
        report = self.show(two_groups())
        self.tab_to(".tile")
        self.browser.press("End")
        busy = self.read(FOCUSED)
        self.assertRegex(busy, r"^busy\.example\.com, [\d.]+\sKiB$")
        self.assertEqual(self.texts("#tip h2"), ["busy.example.com"])
        size = report["crds"][1]["cost"]["apply_bytes"]
        self.assertEqual(self.figures("#tip")["bytes"], [f"{size:,}"])
        self.browser.press("Enter", " ", "ArrowRight")
        version = self.read(FOCUSED)
        self.assertRegex(version, r"^clocks\.busy\.example\.com v[234],")
        self.browser.press("Enter", "Escape")
        self.assertEqual(self.read(FOCUSED), version)
        self.browser.press("Escape", "Escape")
        self.assertEqual((self.crumbs(), self.read(FOCUSED)), (["All CRDs"], busy))
        self.tab_to("#list th *")
        self.browser.press("Enter")
        self.assertEqual(self.read(FOCUSED), "name")

    def each_page(self):
        """Writes pages that have every tone, severity, table and kind of tile among them."""
        self.write_each("crds", [*around_the_limit(), *two_groups()])
        self.write("crds/provider.json", provider())
        self.write("used.json", [{"apiVersion": "example.com/v1", "kind": "Smalls"}])
        self.write(
            "old.json", [crd("overs", "example.com", {"gone": {}, "text1": {}}), *provider()]
        )
        for *command, status in (
            ("diff", "old.json", 1),
            ("size", 0),
            ("check", 1),
            ("fit", "--check", 1),
            ("select", "--check", "--used-by", "used.json", 1),
        ):
            self.report(*command, "crds", status=status)
            yield command[0]

    def test_text_and_focus_ring_have_contrast(self):
        ring = """{ const tile = document.activeElement, style = getComputedStyle(tile, "::after");
                    [parseFloat(style.borderTopWidth),
                     ratio(...coloursIn(style.borderTopColor + style.boxShadow))] }"""
        for command in self.each_page():
            for scheme in ("light", "dark"):
                for address in ("", "#crd=overs.example.com&version=v1&field=spec.text1"):
                    with self.subTest(command=command, scheme=scheme, address=address):
                        self.open(address, scheme=scheme)
                        self.tab_to(".tile")
                        contrasts = self.read(f"{CONTRAST} textContrasts()")
                        self.assertGreater(len(contrasts), 100)
                        self.assertEqual([each for each in contrasts if each[0] < 4.5], [])
                        width, between_its_colours = self.read(ring)
                        self.assertGreaterEqual(width, 2)
                        # Then one of the two has 3:1 on any colour.
                        self.assertGreaterEqual(between_its_colours, 9)

    def test_nothing_is_cut_and_findings_are_on_the_first_screen(self):
        for command in self.each_page():
            for width in (390, 1280):
                for address in ("", "#skip=3", "#crd=overs.example.com"):
                    with self.subTest(command=command, width=width, address=address):
                        self.open(address, width=width, height=700)
                        self.assertLessEqual(self.read("document.body.scrollWidth"), width)
                        self.assertEqual(self.read(CUT), [])
                        names = self.texts("#map > .tile > .label > b")
                        self.assertEqual(len(names), self.read("all('#map > .tile').length"))
                        if command != "size" and "skip" not in address:
                            top = self.read("box(all('.finding')[0].firstChild).bottom")
                            self.assertLess(top, 700)

    def test_tile_can_be_read_on_a_phone(self):
        self.show(two_groups(), width=390, height=600)
        self.zoom("books", "isbn")
        self.assertEqual(self.texts("#figures h2"), ["books.wordy.example.com v1 spec.isbn"])
        for selector in ("#figures table", "#crumbs"):
            top, bottom = self.read(f"['top', 'bottom'].map((e) => box(all('{selector}')[0])[e])")
            self.assertTrue(0 <= top < bottom <= 600, selector)
