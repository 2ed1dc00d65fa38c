"""`packed_bytes` of a chart against the release Secret that Helm writes."""

import base64
import itertools
import os
import re

from generated import STRING, Author, crd_of, record, to_json, to_yaml
from harness import SECRET_LIMIT, ClusterCase
from lib.cluster import BIN, HELM3_BIN, load_manifests

TOLERANCE = 0.03
SECRETS = "/api/v1/namespaces/default/secrets"
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {}\n"

releases = (f"chart{number}" for number in itertools.count())


def undocumented(value):
    if isinstance(value, list):
        return [undocumented(item) for item in value]
    if not isinstance(value, dict):
        return value
    texts = {key for key in ("description", "title") if isinstance(value.get(key), str)}
    return {key: undocumented(item) for key, item in value.items() if key not in texts}


class HelmCase(ClusterCase):
    def setUp(self):
        super().setUp()
        self.new_chart()

    def new_chart(self):
        self.name = next(releases)
        self.chart = self.folder / self.name
        self.describe("", self.name)

    def add(self, name, content):
        return self.write(f"{self.name}/{name}", content)

    def describe(self, folder, name, more=""):
        self.add(f"{folder}Chart.yaml", f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n{more}")

    def add_crds(self, folder, manifests, spell=to_yaml):
        if folder.startswith("charts/"):
            self.describe("charts/sub/", "sub")
        for number, manifest in enumerate(manifests):
            self.add(f"{folder}/crd{number}.yaml", spell(manifest))

    def render(self, *flags):
        output = self.cluster.helm("template", self.name, self.chart, *flags, check=True).stdout
        return f"--rendered={self.write('rendered.txt', output)}"

    def predicted(self, *flags):
        (package,) = self.report("size", self.chart, *flags)["packages"]
        return package["cost"]["packed_bytes"]

    def install(self, *flags):
        """Gives the size of the Secret."""
        arguments = ("install", self.name, self.chart, *flags)
        self.cluster.helm(*arguments, check=True, folder=self.helm_folder)
        secret = self.cluster.request("GET", f"{SECRETS}/sh.helm.release.v1.{self.name}.v1").json()
        return len(base64.b64decode(secret["data"]["release"]))

    def assert_near(self, predicted, real):
        self.assertAlmostEqual(predicted, real, delta=real * TOLERANCE)


class Prediction(HelmCase):
    def assert_predicted(self, *flags):
        self.assert_near(self.predicted(*flags), self.install())

    def test_each_place_for_crds(self):
        shapes = {
            "small": (lambda: [Author(1).crd(8)], to_yaml),
            "deep and repetitive": (lambda: [Author(2, repeats=0.9).crd(300, width=2)], to_yaml),
            "several wide": (lambda: [Author(n).crd(150, width=40) for n in (3, 4)], to_yaml),
            "one-line JSON": (lambda: [Author(5).crd(200)], to_json),
        }
        for folder in ("crds", "templates", "charts/sub/templates"):
            for shape, (make, spell) in shapes.items():
                with self.subTest(folder=folder, shape=shape):
                    self.new_chart()
                    self.add_crds(folder, make(), spell)
                    self.assert_predicted()

    def test_text_that_repeats_at_the_far_end_of_the_window(self):
        # Go's gzip reaches 32,768 bytes back, and zlib only 32,506.
        words = to_json(Author(16, repeats=0).schema(200)).encode()
        period = re.sub(rb"[^a-z ]", b"", words)[:32_700].decode()
        self.assertEqual(len(period), 32_700)
        self.add_crds("charts/sub/templates", [crd_of(record({"description": period * 3}))])
        self.assert_predicted()

    def test_the_crds_folder_of_a_subchart_costs_nothing(self):
        self.add("values.yaml", Author(6).schema(4))
        self.add_crds("charts/sub/crds", [Author(6).crd(200)])
        real = self.install()
        self.assertLess(real, 3000)
        self.assert_near(self.predicted(), real)

    def test_all_that_a_small_chart_holds(self):
        author = Author(7, repeats=0)
        dependency = "dependencies:\n- {name: sub, version: 1.0.0, alias: other}\n"
        self.describe("", self.name, dependency)
        self.add_crds("charts/sub/templates", [author.crd(4)])
        self.add("charts/sub/values.yaml", author.schema(4))
        self.add("charts/sub/README.md", to_yaml(author.schema(4)))
        comments = "".join(f"# {line}\n" for line in to_yaml(author.schema(4)).splitlines())
        self.add("values.yaml", comments + to_yaml(author.schema(4)))
        self.add("values.schema.json", to_json({"description": author.text()}))
        self.add("README.md", to_yaml(author.schema(4)))
        self.add("templates/NOTES.txt", author.text())
        self.add("templates/_helpers.tpl", '{{ define "a" }}' + author.text() + "{{ end }}")
        hook = "  annotations:\n    helm.sh/hook: pre-install\n"
        self.add("templates/hook.yaml", CONFIG_MAP.format(self.name) + hook)
        self.assert_predicted()

    def test_helmignore(self):
        self.add_crds("crds", [Author(8).crd(20)])
        self.add(".helmignore", "\ufeff# Notes.\r\n*.bak\r\n/top.txt\r\nhack/\r\n docs/*.md \r\n")
        hidden = ["a.bak", "x/b.bak", "top.txt", "x/hack/c", "docs/d.md", "templates/.e"]
        kept = ["x/top.txt", "hack", "docs/x/f.md", "x/docs/g.md"]
        # Any one of these, on the wrong side, would be an error of over 10%.
        for seed, name in enumerate(hidden + kept):
            self.add(name, to_yaml(Author(100 + seed).schema(20)))
        self.assert_predicted()

    def test_a_negated_rule_hides_all_that_it_does_not_match(self):
        self.add_crds("crds", [Author(9).crd(20)])
        self.add(".helmignore", "![Cc]*\n")
        self.add("other.txt", to_yaml(Author(10).schema(20)))
        self.assert_predicted()

    def test_links_are_followed(self):
        outside = self.write("elsewhere/crd.yaml", Author(11).crd(20))
        (self.chart / "templates").symlink_to(outside.parent)
        self.assert_predicted()

    def test_literal_actions_and_conditions(self):
        text = to_yaml(Author(12).crd(60)).replace(" é", " {{`{{ .x }}`}}")
        self.add("templates/crd.yaml", "{{- if true -}}\n{{/* A note. */}}\n" + text + "{{- end }}")
        self.assert_predicted()

    def test_a_file_that_a_template_prints(self):
        self.add_crds("crds", [Author(13).crd(40)])
        self.add_crds("files", [Author(14).crd(100)])
        self.add("templates/crds.yaml", '{{ .Files.Get "files/crd0.yaml" }}')
        real = self.install()
        self.assert_near(self.predicted(), real)
        self.assert_near(self.predicted(self.render()), real)
        self.assert_near(self.predicted(self.render("--include-crds")), real)

    def test_what_templates_compute(self):
        reformat = (
            "{{ range $k, $v := fromYaml (.Files.Get $path) }}\n{{ $k }}: {{ toJson $v }}{{ end }}"
        )
        templates = [
            "{{ .Files.Get .Values.path }}",
            '{{ $_ := set .Values "up" 1 }}{{ if .Values.up }}{{ .Files.Get $path }}{{ end }}',
            "{{ .Files.Get $path | fromYaml | toYaml }}",
            reformat,
            '{{ .Subcharts.sub.Files.Get "files/crd0.yaml" }}',
        ]
        for self.helm_folder, template in itertools.product((BIN, HELM3_BIN), templates):
            with self.subTest(helm=self.helm_folder, template=template):
                self.new_chart()
                folder = "charts/sub/files" if "Subcharts" in template else "files"
                self.add_crds(folder, [Author(15).crd(100)])
                self.add("values.yaml", "path: files/crd0.yaml\n")
                self.add("templates/crds.yaml", "{{ $path := .Values.path }}" + template)
                self.assert_predicted()

    def test_given_values_are_stored_once(self):
        for self.helm_folder in (BIN, HELM3_BIN):
            self.new_chart()
            self.describe("", self.name, "dependencies:\n- {name: sub, version: 1.0.0}\n")
            self.add_crds("charts/sub/crds", [Author(17).crd(2)])
            given = {"own": Author(17).schema(200), "sub": Author(18).schema(200)}
            flag = f"--values={self.write('given.yaml', given)}"
            self.assert_near(self.predicted("--render", flag), self.install(flag))

    def test_a_subchart_that_is_both_packed_and_unpacked(self):
        for self.helm_folder, is_packed in itertools.product((BIN, HELM3_BIN), (False, True)):
            with self.subTest(helm=self.helm_folder, is_packed=is_packed):
                self.new_chart()
                self.add_crds("charts/sub/templates", [Author(19).crd(100)])
                subcharts = self.chart / "charts"
                self.cluster.helm("package", subcharts / "sub", "-d", subcharts, check=True)
                if is_packed:
                    self.cluster.helm("package", self.chart, "-d", self.folder, check=True)
                    self.chart = self.folder / f"{self.name}-1.0.0.tgz"
                self.assert_predicted()

    def test_a_null_over_a_subcharts_default_depends_on_the_helm(self):
        sizes = []
        for self.helm_folder in (BIN, HELM3_BIN):
            self.new_chart()
            dependency = "- {name: sub, version: 1.0.0, condition: sub.enabled}\n"
            self.describe("", self.name, "dependencies:\n" + dependency)
            self.add_crds("charts/sub/templates", [Author(20).crd(400)])
            self.add("charts/sub/values.yaml", "enabled: false\n")
            self.add("values.yaml", "sub: {enabled: null}\n")
            sizes.append(self.install())
        (finding,) = self.report("size", self.chart)["findings"]
        least, most = (
            int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", finding["details"][0])[:2]
        )
        self.assertAlmostEqual(least, sizes[0], delta=100)
        self.assert_near(most, sizes[1])


class Umbrellas(HelmCase):
    """A packed subchart under two names, one of them off, with another packed inside."""

    def pack(self, name, into):
        self.cluster.helm("package", self.folder / name, "-d", into, check=True)

    def build(self, leaves):
        self.new_chart()
        inner, outer = f"{self.name}a", f"{self.name}b"
        for seed, name in enumerate((inner, outer)):
            self.write(f"{name}/Chart.yaml", f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n")
            self.write(f"{name}/values.yaml", {"crds": True, "more": Author(seed).schema(10)})
            crds = "---\n".join(to_yaml(Author(20 + 4 * seed + n).crd(leaves)) for n in range(4))
            self.write(f"{name}/templates/a.yaml", "{{- if .Values.crds }}\n" + crds + "{{- end }}")
        self.pack(inner, self.folder / outer / "charts")
        self.pack(outer, self.chart / "charts")
        entry = f"- {{name: {outer}, version: 1.0.0, alias: %s, condition: %s.enabled}}\n"
        self.describe("", self.name, "dependencies:\n" + entry % ("a", "a") + entry % ("b", "b"))
        self.add("values.yaml", "b: {enabled: false}\n")

    def test_the_figure_with_and_without_helm(self):
        for self.helm_folder in (BIN, HELM3_BIN):
            self.build(30)
            real = self.install()
            self.assert_near(self.predicted(), real)
            self.assertAlmostEqual(self.predicted("--render"), real, delta=real / 100)

    def rendered(self):
        text = self.cluster.helm("template", self.chart, check=True, folder=self.helm_folder).stdout
        return load_manifests(stdin=text.encode())

    def test_a_packed_chart_installs_after_fit(self):
        for self.helm_folder, flags in ((BIN, []), (HELM3_BIN, ["--render"])):
            self.build(1400)
            self.pack(self.name, self.folder)
            self.chart = self.folder / f"{self.name}-1.0.0.tgz"
            refusal = self.cluster.helm("install", self.name, self.chart, folder=self.helm_folder)
            self.assertIn(str(SECRET_LIMIT), refusal.stderr)
            self.assertIn("size/helm-limit", self.errors(self.chart, *flags))
            before = self.rendered()
            self.crdtrim("fit", "--limits=etcd,helm", *flags, "-i", self.chart)
            self.assertEqual(undocumented(self.rendered()), undocumented(before))
            self.assertGreater(self.install(), 0.9 * SECRET_LIMIT)


class Rewrites(HelmCase):
    def packed_after(self, *args):
        (package,) = self.report(*args, "-i", self.chart)["packages"]
        return package["cost_after"]["packed_bytes"]

    def assert_installs_after_fit(self, *flags, allowing=()):
        refusal = self.cluster.helm("install", self.name, self.chart).stderr
        self.assertIn(f"more than {SECRET_LIMIT} bytes", refusal)
        self.assertIn("size/helm-limit", self.errors(self.chart, *flags))
        predicted = self.packed_after("fit", "--limits=etcd,helm", *flags, *allowing)
        real = self.install()
        self.assertGreater(real, 0.9 * SECRET_LIMIT)
        self.assert_near(predicted, real)

    def test_fit_with_crds_in_their_folder(self):
        self.add_crds("crds", [Author(seed).crd(1500) for seed in range(5)])
        self.assert_installs_after_fit()

    def test_fit_with_crds_in_templates(self):
        self.add_crds("templates", [Author(seed).crd(1300) for seed in range(4)])
        self.assert_installs_after_fit()

    def test_fit_by_loosening(self):
        for seed in range(4):
            author = Author(seed)
            groups = {
                f"g{group}": record(
                    **{f"f{n}": {**STRING, "enum": [author.text()]} for n in "abcd"}
                )
                for group in range(400)
            }
            self.add(f"templates/crd{seed}.yaml", to_yaml(crd_of(record(spec=record(**groups)))))
        self.assert_installs_after_fit(allowing=["--allow=loosen"])

    def test_fit_with_rendered_output(self):
        on, off, *printed = [Author(seed).crd(1300) for seed in range(5)]
        self.add("values.yaml", "first: true\n")
        self.add(
            "templates/choice.yaml",
            "{{- if .Values.first }}\n" + to_yaml(on) + "{{- end }}\n---\n"
            "{{- if not .Values.first }}\n" + to_yaml(off) + "{{- end }}\n",
        )
        self.add_crds("files", printed)
        self.add(
            "templates/files.yaml",
            '{{- range $name, $_ := .Files.Glob "files/*" }}\n---\n'
            "{{ $.Files.Get $name }}\n{{- end }}\n",
        )
        self.assert_installs_after_fit(self.render())

    def test_fit_with_rendered_output_that_a_template_reformats(self):
        self.add_crds("files", [Author(seed).crd(1300) for seed in range(4)])
        self.add(
            "templates/files.yaml",
            '{{- range $name, $_ := .Files.Glob "files/*" }}\n---\n'
            "{{ $.Files.Get $name | fromYaml | toYaml }}\n{{- end }}\n",
        )
        self.assert_installs_after_fit(self.render())


class Moves(HelmCase):
    """What the advice of size/helm-limit says of an upgrade that moves a CRD."""

    def survives(self, folder, annotations):
        self.new_chart()
        crd = Author(1).crd(2)
        crd["metadata"]["annotations"] = annotations
        self.add_crds("templates", [crd])
        self.install()
        (self.chart / "templates/crd0.yaml").unlink()
        self.add_crds(folder, [crd])
        self.cluster.helm("upgrade", self.name, self.chart, check=True, folder=self.helm_folder)
        path = f"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{crd['metadata']['name']}"
        found = self.cluster.request("GET", path).json()
        return "spec" in found and "deletionTimestamp" not in found["metadata"]

    def test_only_a_crd_that_leaves_the_release_unkept_is_deleted(self):
        for self.helm_folder in (BIN, HELM3_BIN):
            self.assertTrue(self.survives("charts/sub/templates", {}))
            self.assertFalse(self.survives("charts/sub/crds", {}))
            self.assertTrue(self.survives("charts/sub/crds", {"helm.sh/resource-policy": "keep"}))


class Refusals(HelmCase):
    """Helm cannot load these charts, so they have no size."""

    def setUp(self):
        super().setUp()
        self.add_crds("crds", [Author(1).crd(2)])

    def assert_both_refuse(self, culprit):
        self.assertNotEqual(self.cluster.helm("template", self.chart).returncode, 0)
        done = self.crdtrim("check", self.chart, status=2)
        self.assertIn(culprit, done.stderr + done.stdout)

    def test_a_loop_of_links(self):
        (self.chart / "loop").symlink_to("loop")
        self.assert_both_refuse("loop")

    def test_a_pipe(self):
        os.mkfifo(self.chart / "pipe")
        self.assert_both_refuse("pipe")

    def test_a_double_star_in_helmignore(self):
        self.add(".helmignore", "*.bak\n**/tmp\n")
        self.assert_both_refuse(".helmignore:2")

    def test_a_file_over_5_mib_even_in_a_subchart(self):
        self.describe("charts/sub/", "sub")
        self.add("charts/sub/big.txt", "x" * (5 << 20))
        self.cluster.helm("template", self.chart, check=True)
        self.assertEqual(self.errors(self.chart), [])
        self.add("charts/sub/big.txt", "x" * ((5 << 20) + 1))
        self.assertIn("maximum file size", self.cluster.helm("template", self.chart).stderr)
        self.assertEqual(self.errors(self.chart), ["size/helm-limit"])
