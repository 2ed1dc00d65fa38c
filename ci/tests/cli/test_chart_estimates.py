"""A chart gets a verdict without Helm only if it holds whatever crdtrim cannot follow."""

import json
import random
import re

from packing import chart_yaml, packed_chart
from program import WIDGET
from test_charts import Charts
from test_printed_commands import lamps

LIMIT = 1 << 20
# A function that crdtrim does not follow.
WRAPPED = b'{{ .Subcharts.s.Files.Get "big" | wrap 9999 }}'


def noise(share, seed=1):
    """Text that takes this share of the Secret, if it is printed once."""
    return b"# " + random.Random(seed).randbytes(int(LIMIT * share / 1.52)).hex().encode() + b"\n"


class Estimates(Charts):
    def printing(self, template, share, more=None):
        files = {"charts/s/Chart.yaml": chart_yaml("s"), "charts/s/big": noise(share)}
        self.chart(files | {"crds/w.yaml": WIDGET, "templates/a.yaml": template} | (more or {}))

    def verdicts(self):
        findings = self.report("check", "--fail-on=never", "--limits=helm", "c")["findings"]
        return sorted(f"{f['severity']} {f['rule']}" for f in findings if f["severity"] != "note")

    def opaque(self):
        (finding,) = self.findings("input/opaque", "c")
        return finding

    def accept(self, finding):
        (entry,) = re.findall(r"\{rule: .*\}", finding["remedies"][-1]["advice"])
        self.write(".crdtrim.yaml", f"ignore: [{entry}]\n".encode())


class Followed(Estimates):
    def test_what_makes_a_chart_too_big(self):
        read = b'.Subcharts.s.Files.Get "big"'
        templates = [
            b"{{ $a := %s }}{{ $a }}{{ $a }}" % read,
            b"{{ range until 2 }}{{ $%s }}{{ end }}" % read,
            b'{{ .Subcharts.s.Files.Get (printf "%s%s" "b" "ig") | repeat 2 }}',
            b'{{ $_ := set .Values "up" 1 }}{{ if .Values.up }}{{ %s | repeat 2 }}{{ end }}' % read,
        ]
        for template in templates:
            with self.subTest(template=template):
                self.printing(template, 0.6)
                self.assertEqual(self.verdicts(), ["error size/helm-limit"])
                self.crdtrim("fit", "--check", "c", status=1)

    def test_numbers_as_go_prints_them(self):
        template = b'{{ if eq (toString .Values.a) "1.5e+06" }}%s{{ end }}' % noise(1.2)
        self.printing(b"", 0, {"charts/s/templates/a.yaml": template})
        self.write("c/charts/s/values.yaml", b"a: 1500000")
        self.assertEqual(self.verdicts(), ["error size/helm-limit"])

    def test_random_bytes_count_whole(self):
        self.printing(b"# {{ randBytes 900000 }}", 0)
        self.assertEqual(self.verdicts(), ["error size/helm-limit"])

    def test_what_helm_does_not_store(self):
        for events, expected in ((b"crd-install", []), (b"Pre-Install", ["error size/helm-limit"])):
            hook = b"metadata:\n  annotations: {helm.sh/hook: %s}\n" % events
            self.printing(hook + b'{{ .Subcharts.s.Files.Get "big" }}', 1.2)
            self.assertEqual(self.verdicts(), expected)
        self.printing(b"", 0)
        for key, expected in (("unknown", []), ("icon", ["error size/helm-limit"])):
            self.chart({}, f"{key}: {noise(1.2)[2:].decode()}")
            self.assertEqual(self.verdicts(), expected)

    def test_a_switch_that_a_later_file_sets(self):
        template = b'{{ if .Values.up }}{{ .Subcharts.s.Files.Get "big" }}{{ end }}'
        self.printing(template, 1.2, {"templates/z.yaml": b'{{ $_ := set .Values "up" 1 }}'})
        self.assertEqual(self.verdicts(), ["error size/helm-limit"])


class NotFollowed(Estimates):
    def test_no_word_where_it_cannot_matter(self):
        self.printing(WRAPPED, 0.3)
        self.assertEqual(self.verdicts(), [])
        self.crdtrim("fit", "--check", "c")

    def test_size_says_that_its_figure_is_rough(self):
        self.printing(WRAPPED, 0.3)
        (finding,) = self.report("size", "c")["findings"]
        self.assertIn("cannot tell the size", finding["message"])
        self.printing(WRAPPED, 0.001)
        self.assertEqual(self.report("size", "c")["findings"], [])

    def test_no_pass_until_the_user_accepts_it(self):
        self.printing(b"\n" + WRAPPED, 0.7)
        self.assertEqual(self.verdicts(), ["warning input/opaque"])
        finding = self.opaque()
        self.assertEqual((finding["file"], finding["line"]), ("c/templates/a.yaml", 2))
        self.assertIn("`wrap`", finding["message"])
        self.assertIn("--render", finding["remedies"][0]["advice"])
        for mode in ("--check", "-i"):
            self.assertIn(b"`wrap`", self.crdtrim("fit", mode, "c", status=1)[0])
        self.assertEqual((self.folder / "c/crds/w.yaml").read_bytes(), WIDGET)
        self.crdtrim("fit", "--limits=apply", "--check", "c")
        self.accept(finding)
        self.assertEqual(self.verdicts(), [])
        self.crdtrim("fit", "--check", "c")

    def test_no_error_that_rests_on_it(self):
        maybe = b'{{ if .Capabilities.APIVersions.Has "example.com/v1" }}'
        for template in (WRAPPED, maybe + b'{{ .Subcharts.s.Files.Get "big" }}{{ end }}'):
            with self.subTest(template=template):
                self.printing(template, 1.2)
                self.assertEqual(
                    self.verdicts(), ["warning input/opaque", "warning size/helm-limit"]
                )
                findings = self.report("fit", "--check", "c", status=1)["findings"]
                self.assertEqual({finding["rule"] for finding in findings}, {"input/opaque"})

    def test_conditions_on_the_cluster_and_the_release(self):
        conditions = [
            b'lookup "v1" "Namespace" "" "kube-system"',
            b'ne .Release.Namespace "default"',
            b'hasPrefix "prod" (printf "%s-a" .Release.Name)',
        ]
        for condition in conditions:
            with self.subTest(condition=condition):
                template = b'{{ if %s }}{{ .Subcharts.s.Files.Get "big" }}{{ end }}' % condition
                self.printing(template, 1.2)
                self.assertEqual(
                    self.verdicts(), ["warning input/opaque", "warning size/helm-limit"]
                )

    def test_a_function_that_makes_much_of_little(self):
        for call, expected in (
            (b"seq 500000", ["warning input/opaque"]),
            (b'repeat 700000 "a" | encryptAES "k"', ["warning input/opaque"]),
            (b'repeat 400000 "ab" | shuffle', ["warning input/opaque"]),
            (b"seq 5", []),
            (b"randAlpha 20 | shuffle", []),
        ):
            with self.subTest(call=call):
                self.printing(b"# {{ %s }}" % call, 0)
                self.assertEqual(self.verdicts(), expected)

    def test_too_much_work(self):
        self.printing(b'{{ $a := repeat 15000 "a" }}{{ replace "a" $a $a | len }}', 0)
        self.assertIn("128 MiB", self.opaque()["message"])

    def test_an_error_that_holds_without_it(self):
        self.printing(WRAPPED, 0.2, {"charts/s/templates/b.yaml": noise(1.1, seed=2)})
        self.assertEqual(self.verdicts(), ["error size/helm-limit"])

    def test_fit_leaves_room_for_a_small_doubt(self):
        self.printing(WRAPPED, 0.03, {"templates/b.yaml": lamps(700)})
        (package,) = self.report("fit", "--limits=helm", "-i", "c")["packages"]
        self.assertAlmostEqual(package["cost_after"]["packed_bytes"] / LIMIT, 0.95, delta=0.01)
        self.assertNotIn("warning input/opaque", self.verdicts())

    def test_a_missing_dependency_at_any_size(self):
        self.chart({"crds/w.yaml": WIDGET}, "dependencies: [{name: gone, condition: up}]\n")
        finding = self.opaque()
        self.assertIn("`gone` is not in charts/", finding["message"])
        self.crdtrim("fit", "--check", "c", status=1)
        self.write("c/values.yaml", b"up: false\n")
        self.assertEqual(self.verdicts(), [])
        self.write("c/values.yaml", b"up: true\n")
        self.accept(finding)
        self.crdtrim("fit", "--check", "c")

    def test_a_chart_without_crds_that_is_not_named_is_passed_over(self):
        self.chart({}, "dependencies: [{name: gone}]\n")
        self.write("w.yaml", WIDGET)
        self.assertEqual(self.findings("input/opaque", "."), [])
        self.crdtrim("fit", "--check", ".")
        self.crdtrim("fit", "--check", "c", status=1)
        self.assertEqual(self.verdicts(), ["warning input/opaque"])

    def test_a_null_on_which_helm_3_and_4_differ(self):
        sub = packed_chart("s", {"values.yaml": b"enabled: false", "templates/a.yaml": noise(1.2)})
        files = {"charts/s.tgz": sub, "values.yaml": b"s: {enabled: null}"}
        self.chart(files, "dependencies: [{name: s, condition: s.enabled}]\n")
        self.assertEqual(self.verdicts(), ["warning input/opaque"])
        self.assertEqual(self.opaque()["file"], "c/values.yaml")

    def test_a_subchart_that_is_there_twice(self):
        for listed in ("", "dependencies: [{name: s, version: 1.0.0}]\n"):
            files = {
                "charts/s/Chart.yaml": chart_yaml("s"),
                "charts/s/templates/a.yaml": noise(0.6),
            }
            self.chart(files, listed)
            self.write("c/charts/s-1.0.0.tgz", packed_chart("s", {"templates/a.yaml": noise(0.6)}))
            self.assertEqual(self.verdicts(), [])
            self.write("c/charts/s-1.0.0.tgz", packed_chart("s", {"templates/a.yaml": noise(1.2)}))
            self.assertIn("Helm may take either", self.opaque()["message"])

    def test_fit_shrinks_both_copies_of_a_subchart(self):
        files = {"templates/a.yaml": lamps(1500)}
        self.write("c/charts/s-1.0.0.tgz", packed_chart("s", files))
        self.chart(
            {"charts/s/Chart.yaml": chart_yaml("s"), "charts/s/templates/a.yaml": lamps(1500)}
        )
        self.crdtrim("fit", "--limits=helm", "-i", "c")
        (self.folder / "c/charts/s/Chart.yaml").unlink()
        self.assertLess(self.packed_bytes(), LIMIT)


class SavedOutput(Estimates):
    def fit(self, function, status):
        crd = json.loads(self.crdtrim("strip", "--minify", "-", given=lamps(700))[0])
        template = b'{{ .Files.Get "l.yaml" | fromYaml | %s }}' % function
        self.chart({"l.yaml": lamps(700), "templates/a.yaml": template})
        printed = json.dumps(crd, sort_keys=True, separators=(",", ":")).encode()
        self.write("out.txt", b"---\n# Source: c/templates/a.yaml\n" + printed)
        return self.report("fit", "--limits=helm", "--rendered=out.txt", "-i", "c", status=status)

    def test_a_crd_that_a_template_reformats_shrinks_with_its_file(self):
        (package,) = self.fit(b"toJson", 0)["packages"]
        self.assertAlmostEqual(
            package["cost_after"]["packed_bytes"], self.packed_bytes(), delta=500
        )

    def test_one_that_cannot_be_traced_is_left_alone(self):
        self.assertIn("--render in place", json.dumps(self.fit(b"toToml", 1)["findings"]))
        self.assertEqual((self.folder / "c/l.yaml").read_bytes(), lamps(700))


class Unloadable(Estimates):
    def test_each_file_is_named_and_no_value(self):
        cases = [
            ("values.yaml", b"a: 1\nb: *hunter2\n", 2),
            ("values.yaml", b"a: 1\n---\n- hunter2\n", 3),
            ("charts/s/values.yaml", b"hunter2: [\n", 2),
            ("Chart.yaml", b"name: c\nversion: [hunter2\n", 2),
            ("Chart.yaml", b"name: c\nversion: hunter2\n", 0),
            ("Chart.yaml", b"version: 1.0.0\n", 0),
            ("charts/s/Chart.yaml", chart_yaml("s", "keywords: hunter2\n"), 0),
        ]
        for name, text, line in cases:
            with self.subTest(name=name, text=text):
                self.printing(b"", 0, {"values.yaml": b"", "charts/s/values.yaml": b"", name: text})
                finding = self.opaque()
                self.assertIn(f"Helm cannot load c/{name}", finding["message"])
                self.assertEqual(finding["line"], line)
                out, err = self.crdtrim("fit", "--check", "c", status=1)
                self.assertNotIn("hunter2", out.decode() + err)
