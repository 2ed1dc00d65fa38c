"""What `--loosen`, `--loosen-unused` and `fit --allow` choose, and how they write it.

ci/tests/cluster asks a real server whether the results store and merge as before.
"""

import json
import re
import subprocess

from program import HEAD, InFolder

PRESERVE = "x-kubernetes-preserve-unknown-fields"
OPEN = {"type": "object", PRESERVE: True}
NAME = {"type": "string", "description": "A name, at some length. " * 5, "maxLength": 63}


def record(keywords=None, /, **fields):
    return {"type": "object", **(keywords or {}), "properties": fields}


def rows(name, count=30):
    """A list whose items have fields that no other list has."""
    return {"type": "array", "items": record(**{f"{name}{n}": NAME for n in range(count)})}


def rules(*texts):
    return {"x-kubernetes-validations": [{"rule": text} for text in texts]}


def crd(*roots, plural="lamps", served=None):
    versions = [
        {
            "name": f"v{index + 1}",
            "served": served is None or index in served,
            "storage": index == 0,
            "schema": {"openAPIV3Schema": root},
        }
        for index, root in enumerate(roots)
    ]
    names = {"plural": plural, "kind": plural[:-1].title()}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.example.com"},
        "spec": {"group": "example.com", "scope": "Cluster", "names": names, "versions": versions},
    }


def roots_of(manifest):
    return [version["schema"]["openAPIV3Schema"] for version in manifest["spec"]["versions"]]


def loosened_fields(node, path=""):
    """The paths of the outermost objects that preserve unknown fields."""
    node = node.get("items", node)
    if node.get(PRESERVE):
        return {path}
    fields = node.get("properties", {}).items()
    return {each for name, child in fields for each in loosened_fields(child, f"{path}.{name}")}


class Loosening(InFolder):
    def run_on(self, manifest, *args, **options):
        out, err = self.crdtrim(*args, "-", given=json.dumps(manifest).encode(), **options)
        return json.loads(out), err

    def loosen(self, spec, field, *flags):
        result, _ = self.run_on(crd(record(spec=spec)), "strip", f"--loosen={field}", *flags)
        return roots_of(result)[0]["properties"]["spec"]


class Strip(Loosening):
    def test_what_stays(self):
        keyed = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["id"]}
        item = record({"required": ["id", "name"]}, id=NAME, name=NAME)
        box = record(
            {"description": "A box.", "required": ["name"], **rules("has(self.name)")},
            name=NAME,
            size={"type": "integer", "default": 1, "minimum": 0, "description": "Its size."},
            parts={"type": "array", "items": item, **keyed},
            shared=record(name=NAME),
            anything={PRESERVE: True, "description": "Any value."},
            port={"x-kubernetes-int-or-string": True},
            whole={"type": "array", "items": record(inner=record(name=NAME))},
        )
        item = {**OPEN, "required": ["id"], "properties": {"id": {"type": "string"}}}
        expected = {
            "size": {"type": "integer", "default": 1},
            "parts": {"type": "array", "items": item, **keyed},
            "shared": OPEN,
            "anything": {PRESERVE: True},
        }
        self.assertEqual(
            self.loosen(record(box=box), "spec.box")["properties"]["box"],
            {**OPEN, "description": "A box.", "properties": expected},
        )

    def test_a_rule_above_keeps_what_it_reads_and_its_cost(self):
        item = record({"required": ["id"]}, id=NAME, name=NAME, other=NAME)
        rule = rules("self.parts.all(p, p.name.startsWith('a'))")
        manifest = crd(record(spec=record(rule, parts={"type": "array", "items": item})))
        result, _ = self.run_on(manifest, "strip", "--loosen=spec.parts")
        item = roots_of(result)[0]["properties"]["spec"]["properties"]["parts"]["items"]
        self.assertEqual((list(item["properties"]), item["required"]), (["id", "name"], ["id"]))
        costs = [
            self.report("check", "-", given=json.dumps(each).encode())["total"]["cost"]["cel_cost"]
            for each in (manifest, result)
        ]
        self.assertEqual(costs[0], costs[1])

    def test_a_time_keeps_its_format_only_where_a_rule_sees_it(self):
        times = {"type": "array", "maxItems": 5}
        times["items"] = record(name=NAME, at={"type": "string", "format": "date-time"})
        for rule, stays in (
            ("self.box.times == oldSelf.box.times", True),
            ("self.box.times.all(t, t.name == 'at') && 'a' in self.names", False),
        ):
            names = {"type": "array", "items": NAME}
            box = self.loosen(record(rules(rule), box=record(times=times), names=names), "spec.box")
            fields = box["properties"]["box"]["properties"]["times"]["items"]["properties"]
            self.assertEqual(fields.get("at") == times["items"]["properties"]["at"], stays, rule)

    def test_a_rule_that_is_not_understood_is_a_refusal(self):
        manifest = crd(record(spec=record(rules("self.novel()"), box=record(name=NAME))))
        result, err = self.run_on(manifest, "strip", "--loosen=spec.box", status=1)
        self.assertEqual(result, manifest)
        self.assertIn("cannot be loosened: a CEL rule above it cannot be compiled", err)

    def test_a_kept_field_stays_whole(self):
        spec = record(a=rows("a"), b=rows("b"))
        result = self.loosen(spec, "spec", "--keep=spec.a")
        self.assertEqual(result["properties"]["a"], spec["properties"]["a"])
        self.assertEqual(loosened_fields(result), {".b"})
        _, err = self.run_on(crd(record(spec=spec)), "strip", "--loosen=spec.a", "--keep=**.a1")
        self.assertIn("`spec.a` of v1 is not loosened", err)

    def test_one_versions_selectable_field_stays_in_its_twin(self):
        root = record(spec=record(name=NAME, other=NAME))
        manifest = crd(root, root, record(spec=record(other=NAME)))
        manifest["spec"]["versions"][0]["selectableFields"] = [{"jsonPath": ".spec.name"}]
        first, second, _ = roots_of(self.run_on(manifest, "strip", "--loosen=spec")[0])
        self.assertEqual(first, second)
        self.assertEqual(list(first["properties"]["spec"]["properties"]), ["name"])

    def test_the_root_keeps_its_metadata_closed(self):
        manifest = crd(record(metadata={"type": "object"}, name=NAME))
        result, _ = self.run_on(manifest, "strip", "--loosen=.")
        self.assertEqual(
            roots_of(result), [{**OPEN, "properties": {"metadata": {"type": "object"}}}]
        )

    def test_a_dropped_version_counts_for_no_share(self):
        root = record(spec=record(name=NAME), status=rows("s", 2))
        _, err = self.run_on(
            crd(root, root, served={0}), "strip", "--loosen=status", "--drop-version=v2"
        )
        self.assertIn("still validates 40% of its 5 fields", err)

    def test_verify_knows_what_another_tool_has_lost(self):
        def verify(before, after):
            for name, spec in (("a.json", before), ("b.json", after)):
                self.write(name, json.dumps(crd(record(spec=spec))).encode())
            return self.crdtrim("verify", "a.json", "b.json", status=1)[0].decode()

        undeclared = verify(record(box=record(name=NAME)), OPEN)
        self.assertRegex(
            undeclared, r"verify/changed.*`spec.box` is gone\n.*\n.*apply deletes other"
        )
        self.assertNotIn("withdraws", verify(record(name=NAME), OPEN))
        items = (record(every={"type": "string", "format": "duration"}), OPEN)
        rule = rules("self.l[0] == self.l[1]")
        pair = [record(rule, l={"type": "array", "maxItems": 5, "items": each}) for each in items]
        self.assertIn("verify/changed", verify(*pair))

    def test_layouts_keep_their_form(self):
        fields = "{a: {type: string}}"
        layouts = {
            f"spec:\n  type: object # why\n  properties: {fields}\n": (
                f"spec:\n  type: object # why\n  {PRESERVE}: true\n"
            ),
            f"spec:\n    properties: {fields}\n    type: object": (
                f"spec:\n    type: object\n    {PRESERVE}: true"
            ),
            f"spec: {{type: object, properties: {fields}}}\n": (
                f"spec: {{type: object, {PRESERVE}: true}}\n"
            ),
            f"spec: &s\n  type: object\n  properties: {fields}\nstatus: *s\n": (
                f"spec: &s\n  type: object\n  {PRESERVE}: true\n"
                'status: {"type":"object","properties":{"a":{"type":"string"}}}\n'
            ),
        }
        for newline in ("\n", "\r\n"):
            for pair in layouts.items():
                before, after = (
                    (HEAD + re.sub(r"(?m)^(?=.)", " " * 10, text)).replace("\n", newline).encode()
                    for text in pair
                )
                self.assertEqual(
                    self.crdtrim("strip", "--loosen=spec", "-", given=before)[0], after
                )

    def test_a_line_added_at_the_end_reaches_every_destination(self):
        spec = (
            "          spec:\n            properties: {a: {type: string}}\n            type: object"
        )
        for end in ("", "\n", "\n---\n", "\n---\nkind: Other\n"):
            path = self.write("a.yaml", (HEAD + spec + end).encode())
            out, _ = self.crdtrim("strip", "--loosen=spec", "a.yaml")
            self.assertTrue(out.decode().endswith(f"{PRESERVE}: true{end}"), end)
            joined, _ = self.crdtrim("strip", "--loosen=spec", "a.yaml", "-", given=b"kind: B\n")
            self.assertTrue(joined.startswith(out), end)
            patch, _ = self.crdtrim("strip", "--loosen=spec", "--diff", "a.yaml")
            subprocess.run(["git", "apply"], input=patch, cwd=path.parent, check=True)
            self.assertEqual(path.read_bytes(), out)
            self.write("a.yaml", (HEAD + spec + end).encode())
            self.crdtrim("strip", "--loosen=spec", "-i", "a.yaml")
            self.assertEqual(path.read_bytes(), out)

    def test_indented_json_stays_so(self):
        before, after = (crd(record(spec=spec)) for spec in (record(name=NAME), OPEN))
        for indent in (2, "\t"):
            given = json.dumps(before, indent=indent).encode()
            out, _ = self.crdtrim("strip", "--loosen=spec", "-", given=given)
            self.assertEqual(out.decode(), json.dumps(after, indent=indent))

    def test_nothing_is_loosened_around_a_part_that_helm_prints(self):
        self.write("chart/Chart.yaml", b"apiVersion: v2\nname: lamps\nversion: 1.0.0\n")
        body = """\
          spec:
            properties:
              name: {type: string}
            type: object
            {{- include "rules" . | nindent 12 }}
"""
        path = self.write("chart/templates/crd.yaml", (HEAD + body).encode())
        out, _ = self.crdtrim("strip", "--loosen=spec", "-i", "chart", status=1)
        self.assertIn(b"a Helm action may print a part of it", out)
        self.assertEqual(path.read_text(), HEAD + body)

    def test_a_template_is_loosened_around_its_actions(self):
        body = """\
          spec:
            type: object
            properties:
              list:
                type: array
                items:
                  type: string
                  {{- if .Values.strict }}
                  maxLength: 5
                  {{- end }}
              box:
                type: object
                properties:
                  name: {type: string}
"""
        self.write("chart/Chart.yaml", b"apiVersion: v2\nname: lamps\nversion: 1.0.0\n")
        path = self.write("chart/templates/crd.yaml", (HEAD + body).encode())
        out, _ = self.crdtrim("strip", "--loosen=spec", "-i", "chart", status=1)
        self.assertIn(b"`spec` of v1 cannot be loosened", out)
        self.crdtrim("strip", "--loosen=*", "-i", "chart")
        kept = body[: body.index("                properties")]
        self.assertEqual(path.read_text(), f"{HEAD}{kept}                {PRESERVE}: true\n")


class Unused(Loosening):
    MANIFEST = crd(record(spec=record(a=rows("a"), b=record(c=rows("c"), name=NAME))))

    def shake(self, evidence, **options):
        self.write("used/lamp.yaml", evidence.encode())
        return self.run_on(self.MANIFEST, "strip", "--loosen-unused", "--used-by=used", **options)

    def test_only_what_no_object_sets_is_loosened(self):
        result, err = self.shake("apiVersion: example.com/v1\nkind: Lamp\nspec: {b: {name: x}}\n")
        self.assertEqual(loosened_fields(roots_of(result)[0]), {".spec.a", ".spec.b.c"})
        self.assertIn("still validates 4% of its 65 fields", err)
        self.assertEqual(err.count("OLM v1"), 1)

    def test_a_kind_in_a_template_is_left_whole(self):
        result, err = self.shake(
            "apiVersion: example.com/v1\nkind: Lamp\nspec:\n{{ .Values.x }}\n", status=1
        )
        self.assertEqual(result, self.MANIFEST)
        self.assertIn("lamps.example.com cannot be loosened", err)

    def test_a_use_counts_under_any_name_and_in_any_form(self):
        head = "apiVersion: example.com/v1\nkind: Lamp\n"
        lamp = {"apiVersion": "example.com/v1", "kind": "Lamp"}
        fields = {"spec": {"a": [{"a0": "x"}]}}
        spec = {"kind": "Lamp", "path": "spec/a", "create": True}
        forms = {
            "dump": f"# saved\n{head}spec: {{a: [{{a0: x}}]}}\n",
            "dump.txt": json.dumps(lamp | fields, indent=4),
            "dump.jsonl": f"{json.dumps(lamp)}\n{json.dumps(lamp | fields)}\n",
            "lamp.j2": f"{{% if on %}}\n{head}spec:\n  a: []\n{{% endif %}}\n",
            "lamp.yaml.in": f"metadata: {{name: $NAME}}\n{head}spec: {{a: [{{a0: x}}]}}\n",
            "Kustomization": "patches:\n- target: {kind: Lamp}\n  path: patch\n",
            "kustomization.yaml": json.dumps({"labels": [{"fields": [spec]}]}),
            "policy.yaml": json.dumps({"rules": [{"generate": lamp | {"data": fields}}]}),
            "README.md": f"An example:\n\n{head}spec: {{a: [{{a0: x}}]}}\n",
        }
        for name, text in forms.items():
            path = self.write(f"used/{name}", text.encode())
            is_unseen = name in ("lamp.j2", "Kustomization", "kustomization.yaml")
            result, _ = self.shake(f"{head}spec: {{b: {{name: x}}}}\n", status=int(is_unseen))
            is_loosened = ".spec.a" in loosened_fields(roots_of(result)[0])
            self.assertEqual(is_loosened, name == "README.md", name)
            path.unlink()

    def test_a_crd_whose_group_is_computed_is_left_whole(self):
        body = "          spec: {type: object, properties: {a: {type: string}}}\n"
        self.write("used/lamp.yaml", b"apiVersion: example.com/v1\nkind: Lamp\nspec: {a: x}\n")
        self.write("chart/Chart.yaml", b"apiVersion: v2\nname: lamps\nversion: 1.0.0\n")
        for old, new in (
            ("group: example.com", "group: {{ .Values.g }}"),
            ("Lamp", '"{{ .Values.k }}"'),
        ):
            text = (HEAD.replace(old, new) + body).encode()
            path = self.write("chart/templates/crd.yaml", text)
            out, _ = self.crdtrim("strip", "--loosen-unused", "--used-by=used", "-i", "chart")
            self.assertIn(b"its group or kind depends on a chart's values", out)
            self.assertEqual(path.read_bytes(), text)

    def test_a_saved_error_of_kubectl_is_no_evidence(self):
        self.write("used/lamp.yaml", b"apiVersion: example.com/v1\nkind: Lamp\n")
        self.write("used/b.txt", b"Error from server (Forbidden): forbidden\n")
        self.write("crd.json", json.dumps(self.MANIFEST).encode())
        strip = ("strip", "--loosen-unused", "crd.json")
        self.assertIn("used/b.txt:1:1", self.crdtrim(*strip, "--used-by=used", status=1)[1])
        _, err = self.crdtrim(*strip, "--used-by=used/b.txt", status=2)
        self.assertIn("b.txt:1:1: error: this is the error message of a failed command", err)

    def test_evidence_of_nothing_is_an_error(self):
        self.write("used/empty.yaml", b"# no objects\n")
        self.write("crd.json", json.dumps(self.MANIFEST).encode())
        self.crdtrim("strip", "--loosen-unused", "--used-by=used", "-i", "crd.json", status=2)


class Fit(Loosening):
    SELECTOR = record(matchExpressions=rows("m"), matchLabels=rows("l"))
    SPEC = record(
        plain=rows("p"),
        deep=record(deeper=rows("d"), name=NAME),
        first=rows("r"),
        holder=record(again=rows("r"), name=NAME),
        selector=SELECTOR,
    )
    MANIFEST = crd(record(spec=SPEC, status=rows("s")), record(old=rows("o")), served={0})

    def cost(self, manifest):
        return self.report("size", "-", given=json.dumps(manifest).encode())["total"]["cost"]

    def test_the_smallest_size_need_not_come_with_the_last_loosening(self):
        # A loosened parent must keep its atomic maps, and each marker on the way to them.
        atomic = record({"x-kubernetes-map-type": "atomic"}, **rows("a")["items"]["properties"])
        manifest = crd(record(spec=record(outer=record(inner=atomic))))
        inner_only, _ = self.run_on(manifest, "strip", "--loosen=spec.outer.inner")
        least = self.cost(inner_only)["apply_bytes"]
        words = ["fit", "--allow=loosen", "--headroom=0"]
        self.assertEqual(self.run_on(manifest, *words, f"--max-size={least}")[0], inner_only)
        given = json.dumps(manifest).encode()
        _, err = self.crdtrim(*words, f"--max-size={least - 1}", "-", given=given, status=1)
        self.assertIn(f"reaches is {least:,} bytes", err)

    def test_no_stub_ends_the_sharing_of_schemas_that_would_fit(self):
        first, second = (record({"description": text}, spec=rows("p")) for text in "ab")
        manifest = crd(first, second, served={0})
        bare, _ = self.run_on(manifest, "strip")
        headroom = f"--headroom={1_570_816 - self.cost(bare)['etcd_bytes']}"
        words = ["fit", "--allow=stub,loosen", "--limits=etcd", headroom]
        self.assertEqual(self.run_on(manifest, *words)[0], bare)

    def test_documentation_still_goes_from_the_equal_schema_that_stays(self):
        root = record(spec=rows("p"))
        manifest = crd(root, root)
        first, second = manifest["spec"]["versions"]
        first["storage"], second["storage"] = False, True
        self.write("lamp.yaml", b"apiVersion: example.com/v2\nkind: Lamp\nmetadata: {name: a}\n")
        words = ["fit", "--allow=unused-versions", "--used-by=lamp.yaml", "--max-size=2500"]
        result, _ = self.run_on(manifest, *words)
        self.assertEqual([version["name"] for version in result["spec"]["versions"]], ["v2"])
        self.assertLessEqual(self.cost(result)["apply_bytes"], 2500)

    def test_validation_goes_least_missed_first(self):
        order = []
        for size in range(self.cost(self.MANIFEST)["apply_bytes"] // 4, 2000, -200):
            result, _ = self.run_on(self.MANIFEST, "fit", "--allow=loosen", f"--max-size={size}")
            self.assertLessEqual(self.cost(result)["apply_bytes"], size)
            found = set().union(*map(loosened_fields, roots_of(result)))
            order += sorted(found - set(order))
        wanted = [".old", ".status", ".spec.selector", ".spec.holder.again", ".spec.deep.deeper"]
        self.assertEqual([each for each in order if each in wanted], wanted)
        self.assertLess(order.index(".spec.deep.deeper"), order.index(".spec.first"))

    def test_nothing_but_documentation_goes_unless_allowed(self):
        result, err = self.run_on(self.MANIFEST, "fit", "--max-size=5000", status=1)
        self.assertEqual(result, self.MANIFEST)
        self.assertIn("add `--allow loosen`", err)
        size = self.cost(self.MANIFEST)["apply_bytes"] // 2
        result, _ = self.run_on(self.MANIFEST, "fit", "--allow=stub,loosen", f"--max-size={size}")
        self.assertNotIn(PRESERVE, json.dumps(result))

    def test_what_is_in_use_or_kept_is_never_loosened(self):
        lamp = {"apiVersion": "example.com/v1", "kind": "Lamp", "status": [{"s1": "x"}]}
        self.write("lamp.json", json.dumps(lamp).encode())
        flags = ["--allow=loosen", "--used-by=lamp.json", "--keep=spec.holder.again"]
        result, _ = self.run_on(self.MANIFEST, "fit", *flags, "--max-size=11000")
        found = loosened_fields(roots_of(result)[0])
        self.assertIn(".spec.deep.deeper", found)
        self.assertFalse(found & {".status", ".spec", ".spec.holder", ".spec.holder.again"})

    def test_a_memory_budget_is_met_closely(self):
        for number in range(8):
            fields = {f"f{n}": rows(f"f{n}x", 5 + n) for n in range(25)}
            for name, field in fields.items():
                item = field["items"]["properties"]
                item.update({key: {**NAME, "description": f"{name} {key}. " * 12} for key in item})
            root = record(spec=record(**fields))
            self.write(f"crds/{number}.json", json.dumps(crd(root, plural=f"k{number}s")).encode())
        whole = self.report("size", "crds")["total"]["cost"]["heap_bytes"]
        for share in (0.99, 0.9, 0.7, 0.5):
            budget = int(whole * share)
            flags = ["--allow=loosen", "--headroom=0", f"--max-memory={budget}"]
            self.crdtrim("fit", *flags, "-o", f"out{share}", "crds")
            heap = self.report("size", f"out{share}")["total"]["cost"]["heap_bytes"]
            self.assertTrue(budget * 0.99 < heap <= budget, (share, heap / budget))
            self.crdtrim("fit", *flags, "--check", f"out{share}")

    def test_a_budget_out_of_reach_says_what_would_reach_it(self):
        result, err = self.run_on(self.MANIFEST, "fit", "--max-memory=1Mi", status=1)
        self.assertEqual(result, self.MANIFEST)
        self.assertIn("the least that removing documentation reaches is an estimated", err)
        self.assertIn("add `--allow stub,loosen`", err)
        self.assertIn("`strip --drop-version`", err)
