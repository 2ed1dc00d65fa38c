"""A List that is read in parts gives what it would give as one document."""

import json
import unittest

from diffing import STRING, Diffing, crd, obj, version

ITEMS = 7
PADDING = 100_000  # two such items make a part


def item(number):
    name = f"Kind{number}"
    if number in (2, 3):
        metadata = {"name": name.lower(), "annotations": {"a": "x" * PADDING}}
        return {"apiVersion": "example.com/v1", "kind": "Kind0", "metadata": metadata, "spec": 1}
    fields = {"a": {**STRING, "description": "x" * PADDING}, "b": {"type": "strin"}}
    return crd(version(obj(fields if number == 5 else {"a": fields["a"]})), kind=name)


def as_yaml(items, api_version="v1"):
    lines = []
    for number, each in enumerate(items):
        entries = [f"{key}: {json.dumps(value)}\n" for key, value in each.items()]
        lines.append(f"# item {number}\n- " + "  ".join(entries))
    return f"apiVersion: {api_version}\nitems:\n{''.join(lines)}kind: List\n"


def as_json(items):
    return json.dumps({"apiVersion": "v1", "items": items, "kind": "List"}, indent=4) + "\n"


class Lists(Diffing):
    items = tuple(item(number) for number in range(ITEMS))

    def save(self, name, text):
        self.write(name, text.encode())

    def read(self, name):
        return (self.folder / name).read_text()

    def use(self, *numbers):
        objects = [
            {"apiVersion": "example.com/v1", "kind": f"Kind{number}", "metadata": {"name": "a"}}
            for number in numbers
        ]
        self.put("use.json", {"apiVersion": "v1", "kind": "List", "items": objects})

    def test_yaml_gives_the_same_in_parts_and_whole(self):
        self.use(1, 6)
        editing = ["strip", "strip --minify", "fit --max-size 9000", "select --used-by use.json"]
        for command in ["check", "validate", "size", *editing]:
            results = []
            # A List with an anchor outside its items is read whole.
            for api_version in ("v1   ", "&a v1"):
                self.save("list.yaml", as_yaml(self.items, api_version))
                words = [*command.split(), "--format", "json", "list.yaml"]
                out, err = self.crdtrim(*words, status=command in ("check", "validate"))
                results.append((out.decode().replace(api_version, "v1", 1), err))
            with self.subTest(command):
                self.assertIn("Kind", results[0][0])
                self.assertEqual(*results)

    def test_json_keeps_its_commas_and_its_layout(self):
        crds = [self.items[number] for number in (0, 1, 4, 5, 6)]
        for kept in ([0], [4], [6], [1, 5], [0, 1, 6]):
            self.save("list.json", as_json(crds))
            self.use(*kept)
            out, _ = self.crdtrim("select", "--used-by", "use.json", "list.json")
            self.assertEqual(out.decode(), as_json([self.items[n] for n in kept]))

    def test_minify_takes_in_the_parts_without_a_crd(self):
        self.save("list.json", as_json(self.items))
        self.crdtrim("strip", "--minify", "--keep-depth", "9", "-i", "list.json")
        line = json.dumps(json.loads(as_json(self.items)), separators=(",", ":"))
        self.assertEqual(self.read("list.json"), line + "\n")

    def test_a_minified_item_counts_with_the_bytes_that_are_written(self):
        crd = item(0)
        crd["metadata"]["annotations"] = {"note": "<a> & <b>"}
        self.save("list.json", as_json([crd]))
        written = json.loads(self.crdtrim("strip", "--minify", "list.json")[0])["items"][0]
        after = self.report("strip", "--minify", "-i", "list.json")["total"]["cost_after"]
        self.assertEqual(after["source_bytes"], len(json.dumps(written, separators=",:")))

    def test_a_list_without_a_crd_is_not_minified(self):
        text = as_yaml(self.items[2:4] * 2)
        self.save("list.yaml", text + "---\n" + json.dumps(self.items[0]) + "\n")
        self.crdtrim("strip", "--minify", "-i", "list.yaml")
        self.assertTrue(self.read("list.yaml").startswith(text + "---\n"))

    def test_a_mistake_in_a_late_item_has_its_line_and_nothing_is_written(self):
        text = as_yaml(self.items).replace("# item 6\n", "# item 6\n- a: b: c\n")
        self.save("list.yaml", text)
        _, err = self.crdtrim("strip", "-i", "list.yaml", status=2)
        line = text.splitlines().index("- a: b: c") + 1
        self.assertIn(f"list.yaml:{line}:7", err)
        self.assertEqual(self.read("list.yaml"), text)

    def test_nothing_counts_of_a_list_with_mistakes_and_only_the_first_is_reported(self):
        for mistake, crds in (("- a: b: c\n", 0), ("- a: no kind\n", 5)):
            text = as_yaml(self.items).replace("# item 1\n", mistake).replace("# item 6\n", mistake)
            self.save("list.yaml", text)
            report = self.report("size", "list.yaml", status=2)
            self.assertEqual(len(report["crds"]), crds)
            first = text.splitlines(keepends=True).index(mistake) + 1
            self.assertEqual([error["line"] for error in report["errors"]], [first])

    def test_no_object_is_emitted_from_a_list_with_a_mistake(self):
        valid = {**self.items[2], "spec": {}}
        self.put("crd.json", self.items[0])
        self.save("list.yaml", as_yaml([valid] * 5))
        words = ["validate", "--emit", "stored", "--crds", "crd.json", "list.yaml"]
        self.assertEqual(self.crdtrim(*words)[0].count(b"kind: Kind0"), 5)
        self.save(
            "list.yaml",
            as_yaml([valid] * 5)
            .replace("# item 0\n", "- a: b: c\n", 1)
            .replace("# item 4\n", "- a: b: c\n"),
        )
        self.assertEqual(self.crdtrim(*words, status=2)[0], b"")

    def test_items_may_end_the_file_with_or_without_a_line_break(self):
        for end in ("", "\n", "\r\n", "\n# end"):
            text = "kind: List\n" + as_yaml(self.items).removesuffix("\nkind: List\n") + end
            self.save("list.yaml", text)
            out, _ = self.crdtrim("strip", "--minify", "--keep-depth", "9", "list.yaml")
            self.assertEqual(json.loads(out)["items"], json.loads(json.dumps(self.items)))


if __name__ == "__main__":
    unittest.main()
