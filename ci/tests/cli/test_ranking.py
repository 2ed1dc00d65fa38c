"""`size --sort` orders every breakdown, and a shortened list is the start of the whole one."""

from program import LARGE, WIDGET, InFolder
from test_printed_commands import crd_of, lamps, record


class Ranking(InFolder):
    def setUp(self):
        super().setUp()
        self.write("wordy.yaml", lamps(200).replace(b"example.com", b"wordy.example.com"))
        self.write("nested.json", crd_of(a=record(40, record(30))))
        self.write("w.yaml", WIDGET)
        self.write("l.yaml", LARGE)

    def rows(self, *args):
        return self.report("size", *args)["breakdown"]

    def test_each_breakdown_in_each_order(self):
        for by in ("crd", "group", "version", "field"):
            for sort, key in (("bytes", "bytes"), ("memory", "heap_bytes")):
                with self.subTest(by=by, sort=sort):
                    whole = self.rows("--by", by, "--sort", sort, "--all")
                    sizes = [row[key] for row in whole]
                    self.assertEqual(sizes, sorted(sizes, reverse=True))
                    self.assertEqual(self.rows("--by", by, "--sort", sort), whole[:1000])
            self.assertNotEqual(self.rows("--by", by), self.rows("--by", by, "--sort=memory"))

    def test_other_formats_follow(self):
        for form in ("text", "markdown"):
            text, _ = self.crdtrim("size", "--by=field", "--sort=memory", "--format", form)
            self.assertIn(b"Largest fields by memory", text)
            self.assertRegex(text, rb"field[ |]*\n(\|-.*\n)?.* v1 a[ |]*\n")  # its first row
        page, _ = self.crdtrim("size", "--sort=memory", "--format=html")
        self.assertIn(b'"metric":"heap"', page)
