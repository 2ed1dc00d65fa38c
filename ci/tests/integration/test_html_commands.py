"""The HTML report: what the page of each command says of a CRD."""

import json
import shutil

from lib.cluster import wait_until
from pages import PageTest, around_the_limit, crd, text_field
from support import APPLY_LIMIT, CRDTRIM, path_with, run


def costs(report, plural):
    row = next(row for row in report["crds"] if row["name"].startswith(f"{plural}."))
    return row["cost"], row.get("cost_after")


def kib(size):
    return f"{size / 1024:.{int(size < 102_400)}f} KiB"


def two_releases():
    """They have a change of each class, one that two CRDs share, and a CRD that is as it was."""
    plain = {"type": "string"}
    old = {
        "lamps": {"old": plain, "code": {**plain, "pattern": "^a"}},
        "desks": {"old": plain},
        "relics": {},
        "notes": {"text": text_field(1)},
        "rocks": {},
    }
    new = {
        "lamps": {"code": {**plain, "pattern": "^b"}, "added": text_field(900)},
        "desks": {},
        "novels": {},
        "notes": {"text": text_field(2)},
        "rocks": {},
    }
    return [
        [
            crd(plural, "example.com", fields, ("v1", "v2") if plural == "lamps" else ("v1",))
            for plural, fields in side.items()
        ]
        for side in (old, new)
    ]


class HtmlCommandsTest(PageTest):
    def colour(self, name):
        return self.read(f"getComputedStyle(tile('{name}')).getPropertyValue('--tone')")

    def statuses(self):
        names = self.texts("#list tbody .name")
        marks = self.read(
            "all('#list tbody tr').map((row) => [...row.querySelectorAll('.mark')].map(text))"
        )
        return dict(zip(names, marks, strict=True))

    def test_size_marks_what_is_over_a_limit_and_by_how_much(self):
        report = self.show(around_the_limit())
        excess = kib(costs(report, "overs")[0]["apply_bytes"] - APPLY_LIMIT)
        over = f"{excess} over the apply limit"
        self.assertEqual(
            self.statuses(), {"overs": [over], "nears": ["96% of the apply limit"], "smalls": []}
        )
        self.assertIn(over, self.read("text(tile('overs').firstChild)"))
        self.assertEqual(self.texts("#key .mark"), ["1 over a limit", "1 near a limit"])
        self.assertEqual(len({self.colour(name) for name in ("overs", "nears", "smalls")}), 3)
        self.show(around_the_limit(), "size", "--limits", "etcd")
        self.assertEqual(self.texts(".mark"), [])
        self.assertEqual(self.colour("overs"), self.colour("smalls"))

    def test_crd_has_its_own_commands_which_copy_and_run(self):
        folder = "it's  $mine"
        self.write_each("kept", around_the_limit())
        shutil.copytree(self.folder / "kept", self.folder / folder)
        before, _ = costs(self.report("size", folder), "overs")
        self.open()
        self.zoom("overs")
        commands, savings = self.texts(".lever code"), self.texts(".lever .saving")
        self.assertEqual(self.texts(".lever b")[:2], ["fit the limits", "remove documentation"])
        self.choose("Copy")
        # The page writes to the clipboard after the click has returned.
        wait_until(lambda: "Copied" in self.texts(".lever button"), "the copy")
        self.browser.call("Browser.grantPermissions", permissions=["clipboardReadWrite"])
        self.assertEqual(self.read("navigator.clipboard.readText()"), commands[0])
        for command, saving in zip(commands, savings, strict=True):
            shutil.copytree(self.folder / "kept", self.folder / folder, dirs_exist_ok=True)
            run("sh", "-c", command, cwd=self.folder, env=path_with(CRDTRIM.parent))
            report = self.report("size", folder)
            saved = before["apply_bytes"] - costs(report, "overs")[0]["apply_bytes"]
            self.assertIn(f"saves {kib(saved)} ", saving)
            self.assertGreater(costs(report, "nears")[0]["doc_bytes"], 250_000)

    def test_what_a_command_gives_up_stands_beside_it(self):
        values = {f"field{n}": {"type": "string", "maxLength": 9} for n in range(8000)}
        crds = [crd("bigs", "example.com", {"part": {"type": "object", "properties": values}})]
        self.show(crds, "check", status=1)
        self.assertIn(
            "or, giving up some validation: crdtrim fit --no-config --allow loosen -i crds.json",
            " ".join(each.strip() for each in self.texts(".finding .loss, .finding .command code")),
        )
        self.show(crds)
        self.assertEqual(self.texts(".lever b")[0], "fit the limits")
        self.assertEqual(self.texts(".lever .loss")[0], "gives up some validation")

    def test_no_command_is_offered_that_its_file_would_refuse(self):
        values = {"type": "string", "default": "x" * APPLY_LIMIT}  # which no loosening takes
        overs = around_the_limit()[0]
        self.show([overs, crd("enums", "example.com", {"value": values})])
        self.zoom("overs")
        self.assertIn("remove documentation", self.texts(".lever b"))
        self.assertNotIn("fit the limits", self.texts(".lever b"))
        (self.folder / "crds.json").write_text(json.dumps(overs) + '\n{"kind": [')
        self.report("size", "crds.json", status=2)
        self.open("#crd=overs.example.com")
        self.assertEqual((self.crumbs()[-1], self.texts(".command")), ("overs", []))

    def test_findings_follow_the_zoom(self):
        crds = [crd(name, "example.com", {"text": text_field(60_000)}) for name in ("as", "bs")]
        self.show(crds, "check", status=1)
        self.assertEqual(len(self.texts(".finding.red")), 2)
        self.zoom("bs")
        (finding,) = self.texts(".finding.red summary")
        self.assertRegex(finding, r"^error\[size/apply-limit\] bs\.example\.com")
        self.assertIn("crdtrim fit --no-config -i crds.json", self.texts(".finding .command code"))

    def test_findings_about_a_file_stay_with_its_crds(self):
        self.write_each("crds", around_the_limit())
        self.write("crds/copy.json", around_the_limit()[:1])
        self.report("strip", "--check", "crds", status=1)
        self.open()
        self.assertEqual(len(self.texts(".finding")), 4)
        self.zoom("overs", "spec")
        self.assertEqual(self.texts(".finding .place"), ["crds/copy.json", "crds/overs.json"])

    def test_strip_and_fit_show_before_and_after(self):
        for command in ("strip", "fit"):
            before, after = costs(self.show(around_the_limit(), command), "overs")
            sizes = [before["apply_bytes"], after["apply_bytes"]]
            row = self.listed()["overs"]
            self.assertEqual(row["before"], kib(sizes[0]))
            self.assertEqual(row["change"], f"-{kib(sizes[0] - sizes[1])}")
            hatched = self.read("parseFloat(tile('overs').style.getPropertyValue('--hatched'))")
            self.assertAlmostEqual(hatched, 100 - 100 * sizes[1] / sizes[0])
            share = f"{after['doc_bytes'] / before['doc_bytes']:.0%}".replace("0%", "none")
            self.assertEqual(self.statuses()["overs"], ["now fits", f"keeps {share} of its docs"])
            self.zoom("overs")
            self.assertEqual(self.figures()["bytes"][:2], [f"{size:,}" for size in sizes])
        self.browser.back()
        self.assertEqual(self.statuses()["smalls"], ["unchanged"])

    def test_select_shows_what_is_kept_and_why(self):
        self.write_each("crds", around_the_limit())
        self.write("used.json", [{"apiVersion": "example.com/v1", "kind": "Smalls"}])
        self.report("select", "--check", "--used-by", "used.json", "crds", status=1)
        self.open()
        self.assertEqual(
            list(self.statuses().items()),
            [("smalls", ["kept: used"]), ("overs", ["left out"]), ("nears", ["left out"])],
        )
        self.assertEqual(self.figures()["CRDs"][:2], ["3", "1"])
        self.assertEqual(len(self.texts(".finding")), 2)
        for finding in self.texts(".finding"):
            self.assertIn("crdtrim select would leave out this file", finding)
        self.choose("after", "header")
        self.assertEqual(self.texts(".label b"), ["smalls"])
        self.zoom("smalls")
        self.assertIn("Kept because of used.json:1", self.texts("#figures")[0])

    def test_a_policy_leaves_the_memory_of_definitions(self):
        self.write("crds.json", around_the_limit())
        policy = ("--match=smalls.*", "--emit=activation-policy")
        report = self.report("select", *policy, "crds.json")
        self.open()
        self.assertEqual(self.figures()["CRDs"][:2], ["3", "1"])
        self.assertEqual(self.statuses()["overs"], ["left out"])
        self.zoom("overs")
        heap = costs(report, "overs")[1]["heap_bytes"]
        self.assertEqual(self.figures()["memory"][1], f"~{kib(heap)}")

    def test_verify_shows_both_sides(self):
        overs, nears, smalls = around_the_limit()
        shorter = crd("nears", "example.com", {f"text{n}": text_field(9) for n in range(20)})
        self.write("old.json", [overs, nears])
        self.write("new.json", [shorter, smalls])
        report = self.report("verify", "old.json", "new.json", status=1)
        self.open()
        outcomes = {name: marks[-1] for name, marks in self.statuses().items()}
        self.assertEqual(outcomes, {"overs": "gone", "nears": "changed", "smalls": "new"})
        totals = [f"{report['total'][side]['apply_bytes']:,}" for side in ("cost", "cost_after")]
        self.assertEqual(self.figures()["bytes"][:2], totals)

    def show_diff(self, old, new, *flags, status=1):
        self.write("old.json", old)
        self.write("new.json", new)
        report = self.report("diff", *flags, "old.json", "new.json", status=status)
        self.open()
        return report

    def test_diff_shows_both_sides_and_the_changes_in_view_by_class(self):
        report = self.show_diff(*two_releases())
        self.assertEqual(
            self.statuses(),
            {
                "lamps": ["2 breaking", "2 risky", "2 compatible"],
                "relics": ["1 breaking", "gone"],
                "desks": ["1 breaking"],
                "novels": ["new"],
                "notes": ["1 in documentation"],
                "rocks": ["unchanged"],
            },
        )
        self.assertEqual(list(self.listed())[3:], ["novels", "notes", "rocks"])
        self.assertEqual(list(self.listed())[0], "lamps")
        totals = [f"{report['total'][side]['apply_bytes']:,}" for side in ("cost", "cost_after")]
        self.assertEqual(self.figures()["bytes"][:2], totals)
        self.assertIn("in 2 CRDs, spec.old is gone", self.texts("#findings")[0])
        self.choose("lamps", "#list")
        sizes = [f"{cost['apply_bytes']:,}" for cost in costs(report, "lamps")]
        self.assertEqual(self.figures()["bytes"][:2], sizes)
        self.assertRegex(self.figures(".causes")["spec.added"][0], r"^\+[\d.]+ KiB$")
        self.assertEqual(self.statuses()["v1"], ["1 breaking", "1 risky", "1 compatible"])
        self.assertEqual(len({self.colour(name) for name in ("spec", "added", "the rest")}), 3)
        classes = ["breaking (2)", "risky (2)", "compatible (2)"]
        self.assertEqual(self.texts("#changes summary"), classes)
        self.assertEqual(self.texts(".change")[0], "spec.old is gone in v1, v2")
        self.zoom("added")
        self.assertRegex(self.texts(".change")[0], r"^spec\.added is new in v[12]$")
        self.assertEqual(self.texts("#changes summary"), ["compatible (1)"])
        self.assertEqual(self.texts("#figures .mark"), ["new"])
        self.open("#crd=desks.example.com")
        self.assertEqual(self.texts(".change"), ["spec.old is gone in v1"])

    def test_diff_marks_only_the_breaks_that_count(self):
        self.write(
            "used.json", [{"apiVersion": "example.com/v1", "kind": "Desks", "spec": {"old": ""}}]
        )
        self.show_diff(*two_releases(), "--used-by", "used.json")
        self.assertEqual(self.statuses()["desks"], ["1 breaking"])
        self.assertEqual(self.statuses()["lamps"], ["4 accepted or not in use", "2 compatible"])
        self.choose("desks", "#list")
        self.assertIn("it touches used.json:1", self.texts(".change")[0])

    def test_diff_only_counts_the_least_of_very_many_changes(self):
        fields = {f"field{n}": {"type": "string"} for n in range(101)}
        old = [crd(f"kind{n}s", "example.com", {"old": text_field(1)}) for n in range(100)]
        new = [crd(f"kind{n}s", "example.com", fields) for n in range(100)]
        for flags, unlisted in (((), ["--all lists 101 more."]), (("--all",), [])):
            self.show_diff(old, new, *flags)
            self.open("#crd=kind99s.example.com")
            self.assertEqual(self.texts("#changes summary"), ["breaking (1)", "compatible (101)"])
            self.assertEqual(self.texts("#changes p.faint"), unlisted)

    def test_validate_shows_each_finding_open_with_its_place_and_as_text(self):
        odd = "</script><img src=x>"
        head = {"apiVersion": "example.com/v1", "kind": "Lamps"}
        lamps = [{**head, "metadata": {"name": f"n{n}"}, "spec": {odd: n}} for n in range(12)]
        built_in = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a"}}
        report = self.show(
            [crd("lamps", "example.com", {}), *lamps, built_in], "validate", status=1
        )
        self.assertIn("(12 invalid, 1 without a CRD)", self.texts("#outcome")[0])
        self.assertEqual(self.texts("#map, #search, #figures"), [])
        self.assertEqual(len(report["findings"]), 13)
        self.assertEqual(self.texts(".place"), [f"crds.json:{n}" for n in range(2, 14)])
        self.assertIn(odd, self.texts(".finding")[0])
        self.assertEqual(self.texts("details.finding > p"), ["by API group: 1 of core"])
        self.assertEqual(self.read("document.querySelectorAll('img, script').length"), 2)

    def test_names_stay_text(self):
        name = "</script><!--<script>document.title='ran'</script><img src=x>&amp;#%"
        field = name.replace(".", r"\.")
        path = "<img src=x>.json"
        self.write(path, [crd(name, "example.com", {name: text_field(60_000)})])
        for command, status in (("size", 0), ("check", 1)):
            self.report(command, path, status=status)
            self.open()
            self.zoom("spec", field)
            self.browser.reload()
            self.assertEqual(self.crumbs(), ["All CRDs", name, "v1", "spec", field])
            self.assertIn(field, self.listed())
            self.assertIn(f"'{path}'" if command == "size" else name, self.texts("aside")[0])
            self.browser.press("/", *"<img")
            self.assertEqual(list(self.listed()), [f"{name}.example.com"])
            self.assertEqual(self.read("document.querySelectorAll('img, script').length"), 2)
            self.assertRegex(self.read("document.title"), f"crdtrim {command}$")
        self.show_diff([crd(name, "example.com", {name: {}})], [crd(name, "example.com", {})])
        self.choose(name, "#list")
        self.assertEqual(self.texts(".change"), [f"spec.{field} is gone in v1"])
        self.assertEqual(self.read("document.querySelectorAll('img, script').length"), 2)
