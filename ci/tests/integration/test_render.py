"""--render, with real Helm."""

import hashlib
import json

from lib.cluster import BIN
from support import ScratchTest, crdtrim, make_crd, make_object, path_with, write_files

CHART = "apiVersion: v2\nname: chart\nversion: 1.0.0\n"
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  a: {{ uuidv4 }}\n"
LAMPS = make_crd("lamps", 3)
NESTED = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lamps.example.com
spec:
  group: example.com
  names: {kind: Lamp, plural: lamps}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            {{- if .Values.strict }}
            x-kubernetes-validations:
            - rule: self.bulb.color == "red"
            {{- end }}
            properties:
              bulb:
                type: object
                properties:
                  color:
                    type: string
              cord:
                type: object
                properties:
                  plug:
                    type: string
"""


class RenderTest(ScratchTest):
    def chart(self, files):
        write_files(self.folder / "chart", {"Chart.yaml": CHART} | files)

    def start(self, *args, status):
        write_files(self.folder, {"kubeconfig": "", "tmp/.keep": ""})
        env = path_with(BIN) | {
            "KUBECONFIG": str(self.folder / "kubeconfig"),
            "HOME": str(self.folder),
            "TMPDIR": str(self.folder / "tmp"),
        }
        done = crdtrim(*args, "--format=json", cwd=self.folder, env=env, status=status)
        self.assertEqual([path.name for path in (self.folder / "tmp").iterdir()], [".keep"])
        return done

    def report(self, *args, status=0):
        return json.loads(self.start(*args, status=status).stdout)

    def rules(self, *args, **options):
        return [finding["rule"] for finding in self.report(*args, **options)["findings"]]

    def text(self, name):
        return (self.folder / "chart" / name).read_text()

    def test_validate_judges_what_the_chart_prints_and_quotes_no_values(self):
        lamp = make_object("lamps", "a") + "field0: {{ .Values.code }}\n"
        helper = '{{ define "crd" }}' + LAMPS + "{{ end }}"
        files = {"templates/_a.tpl": helper, "templates/crd.yaml": '{{ include "crd" . }}'}
        self.chart(files | {"templates/lamp.yaml": lamp, "values.yaml": "code: abc\n"})
        self.assertIn("objects/unchecked", self.rules("validate", "chart", status=1))
        report = self.report("validate", "--render", "chart")
        self.assertEqual((report["findings"], report["total"]["objects"]["valid"]), ([], 1))

        write_files(self.folder, {"mine.yaml": "code: 86753\n"})
        done = self.start("validate", "--render", "--values", "mine.yaml", "chart", status=1)
        (finding,) = json.loads(done.stdout)["findings"]
        self.assertEqual(
            (finding["rule"], finding["file"], finding["field"]),
            ("objects/invalid", "chart/templates/lamp.yaml", "field0"),
        )
        self.assertNotIn("86753", done.stdout + done.stderr)

    def test_validate_tells_helm_of_the_crds_and_quotes_only_the_keys_of_values(self):
        write_files(self.folder, {"lamps.yaml": LAMPS})
        for api in ("example.com/v1", "example.com/v1/Lamp", "apps/v1/Deployment"):
            lamp = make_object("lamps", "a") + "{{ .Values.word }}: 1\n{{ toYaml .Values.more }}\n"
            guarded = '{{ if .Capabilities.APIVersions.Has "' + api + '" }}\n' + lamp + "{{ end }}"
            values = "word: hunter\nmore: {colour: red}\n"
            self.chart({"templates/lamp.yaml": guarded, "values.yaml": values})
            report = self.report("validate", "--render", "--crds", "lamps.yaml", "chart", status=1)
            self.assertCountEqual([each["field"] for each in report["findings"]], ["***", "colour"])

    def test_a_template_sees_only_the_apis_that_a_server_has(self):
        write_files(self.folder, {"lamps.yaml": LAMPS})
        asks = (
            ".Capabilities.APIVersions.Has %s",
            "(%s | $.Capabilities.APIVersions.Has)",
            "has %s .Capabilities.APIVersions",
            "((index (list $) 0).Capabilities).APIVersions.Has %s",
            'include "asks" (list $ %s)',
            'tpl .Values.asks (set $ "api" %s)',
        )
        files = {
            "templates/_a.tpl": '{{ define "asks" }}{{ $all := (first .).Capabilities }}'
            "{{ $all.APIVersions.Has (last .) }}{{ end }}",
            "values.yaml": "asks: '{{ .Capabilities.APIVersions.Has .api }}'\n",
        }
        for api, is_served in (("policy/v1beta1", False), ("apps/v1/Scale", True)):
            answers = "".join("{{ " + ask % json.dumps(api) + " }} " for ask in asks)
            lamp = make_object("lamps", "a") + f"field0: {answers}\n"
            self.chart(files | {"templates/lamp.yaml": lamp})
            flags = "--render", "--crds=lamps.yaml", "--emit=stored"
            printed = self.start("validate", *flags, "chart", status=0).stdout
            self.assertIn(" ".join([json.dumps(is_served)] * len(asks)), printed)

    def test_an_action_in_the_users_values_sees_the_same_apis(self):
        asks = "{{ .Capabilities.APIVersions.Has `%s` }}"
        values = json.dumps({"asks": f"{asks % 'policy/v1beta1'} {asks % 'example.com/v1'}"})
        write_files(self.folder, {"lamps.yaml": LAMPS, "mine.yaml": values})
        lamp = make_object("lamps", "a") + "field0: {{ tpl .Values.asks . }}\n"
        self.chart({"templates/lamp.yaml": lamp})
        flags = "--render", "--crds=lamps.yaml", "--values=mine.yaml", "--emit=stored"
        self.assertIn("false true", self.start("validate", *flags, "chart", status=0).stdout)
        self.chart(
            {"templates/lamp.yaml": lamp.replace("tpl .Values.asks .", "quote .Values.asks")}
        )
        printed = self.start("validate", *flags, "chart", status=0).stdout
        self.assertIn(asks % "policy/v1beta1", printed)

    def test_validate_takes_a_charts_own_crds_from_its_first_install(self):
        has = '(.Capabilities.APIVersions.Has "example.com/v1")'
        lamp = "{{ if " + has + " }}\n" + make_object("lamps", "a") + "colour: red\n{{ end }}"
        computed = LAMPS.replace("example.com", "{{ .Values.group }}")
        for crd in (computed, "{{ if not " + has + " }}\n" + LAMPS + "{{ end }}"):
            files = {"templates/crd.yaml": crd, "templates/lamp.yaml": lamp}
            self.chart(files | {"values.yaml": "group: example.com\n"})
            found = self.rules("validate", "--render", "chart", status=1)
            self.assertEqual(found, ["objects/unknown-field"])

    def test_a_crd_is_known_by_what_helm_fills_in(self):
        old = {"Chart.yaml": CHART, "templates/crd.yaml": LAMPS}
        write_files(self.folder / "old", old)
        computed = LAMPS.replace("example.com", "{{ .Values.group }}")
        self.chart({"templates/crd.yaml": computed, "values.yaml": "group: example.com\n"})
        self.assertEqual(self.rules("verify", "--render", "old", "chart"), [])
        self.assertIn("verify/missing", self.rules("verify", "old", "chart", status=1))
        self.chart({"values.yaml": "group: other.org\n"})
        found = self.rules("verify", "--render", "old", "chart", status=1)
        self.assertCountEqual(found, ["verify/missing", "verify/added"])

        self.chart({"templates/crd.yaml": computed.replace("{{ .Values.group }}", "a.io", 1)})
        printed = self.start("check", "--render", "chart", status=1).stdout
        self.assertIn("does not match the plural and the group that Helm fills in", printed)

        typed = LAMPS.replace("type: string", "type: {{ .Values.type }}")
        self.chart({"templates/crd.yaml": typed, "values.yaml": "type: integer\n"})
        printed = self.start("diff", "--render", "old", "chart", status=1).stdout
        self.assertIn("changes type from string to integer", printed)

    def test_validate_renders_a_chart_of_crds_only_if_it_must(self):
        broken = '{{ required "give it" .Values.key }}'
        self.chart({"crds/lamps.yaml": LAMPS, "templates/a.yaml": broken})
        app = {"Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n"}
        write_files(self.folder / "app", app | {"templates/a.yaml": make_object("lamps", "a")})
        report = self.report("validate", "--render", "--crds", "chart", "app")
        self.assertEqual(report["total"]["objects"]["valid"], 1)

    def test_validate_pairs_a_release_of_any_namespace_and_tells_hidden_names_apart(self):
        head = "apiVersion: example.com/v1\nkind: Lamp\nmetadata: {name: %s, namespace: %s}\n"
        lamp = head % ("'{{ . }}'", "'{{ $.Release.Namespace }}'") + "colour: red\n"
        template = "{{ range .Values.names }}\n---\n" + lamp + "{{ end }}"
        self.chart({"templates/a.yaml": template, "values.yaml": "names: [desk, hall]\n"})
        write_files(self.folder, {"lamps.yaml": LAMPS, "saved.yaml": head % ("desk", "prod")})
        flags = "--render", "--crds=lamps.yaml", "--saved=saved.yaml"
        findings = self.report("validate", *flags, "chart", status=1)["findings"]
        self.assertCountEqual([len(each["details"]) for each in findings], [0, 1])
        self.assertEqual(len({each["object"] for each in findings}), 2)

    def test_an_unguarded_field_is_proved_in_what_helm_prints(self):
        rule = "        x-kubernetes-validations: [{rule: self.field0 != 'red'}]\n"
        named = LAMPS.replace("metadata:\n", "metadata:\n  labels: {a: {{ .Release.Name }} }\n", 1)
        self.chart({"templates/crd.yaml": named + rule})
        self.assertEqual(self.rules("check", "chart"), ["versions/helm-uninstall"])
        self.assertIn("schema/unguarded-field", self.rules("check", "--render", "chart"))

    def test_a_crd_that_only_helm_sees_is_checked(self):
        helper = '{{ define "crd" }}' + make_crd("lamps", 300) + "{{ end }}"
        self.chart({"templates/_a.tpl": helper, "templates/a.yaml": '{{ include "crd" . }}'})
        self.assertEqual(self.report("check", "chart")["crds"], [])
        finding = self.report("check", "--render", "chart", status=1)["findings"][0]
        self.assertEqual(finding["rule"], "size/apply-limit")
        self.assertEqual(finding["file"], "chart/templates/a.yaml")
        self.assertEqual(self.rules("fit", "--render", "-i", "chart", status=1), ["fit/cannot-fit"])

    def test_helm_renders_for_the_oldest_server(self):
        crd = LAMPS.replace("example.com", "{{ .Capabilities.KubeVersion.Version }}.example.com")
        self.chart({"templates/a.yaml": crd})
        for flags, version in ([], "v1.34.0"), (["--kubernetes=v1.29.4-eks-1"], "v1.29.4"):
            (row,) = self.report("check", "--render", *flags, "chart")["crds"]
            self.assertEqual(row["name"], f"lamps.{version}.example.com")

    def test_an_optional_v1beta1_crd_is_an_error_once_helm_prints_it(self):
        crd = LAMPS.replace("apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1")
        self.chart({"templates/a.yaml": "{{ if .Values.old }}\n" + crd + "{{ end }}\n"})
        write_files(self.folder, {"old.yaml": "old: true"})
        self.assertEqual(self.rules("check", "--render", "chart"), ["schema/removed-api"])
        for _ in "alone", "beside its v1 form":
            report = self.report("check", "--render", "--values=old.yaml", "chart", status=1)
            self.assertEqual(report["findings"][0]["rule"], "schema/removed-api")
            new = "{{ if not .Values.old }}\n" + LAMPS + "{{ end }}\n"
            write_files(self.folder, {"chart/templates/b.yaml": new})
        self.assertNotIn("schema/removed-api", self.rules("check", "--render", "chart"))

    def test_what_helm_prints_is_held_against_the_saved_versions(self):
        self.chart({"templates/a.yaml": LAMPS.replace("name: v1", "name: {{ .Values.v }}")})
        write_files(self.folder, {"v.yaml": "v: v2", "chart/values.yaml": "v: v1"})
        write_files(self.folder, {"saved.yaml": LAMPS + "status: {storedVersions: [v1]}\n"})
        check = ("check", "--render", "--saved=saved.yaml", "chart")
        self.report(*check, status=0)
        finding = self.report(*check, "--values=v.yaml", status=1)["findings"][0]
        self.assertEqual((finding["rule"], finding["version"]), ("versions/stored", "v1"))

    def test_values_decide_and_a_template_counts_once(self):
        crd = LAMPS.replace("example.com", "{{ .Values.group }}")
        self.chart({"templates/a.yaml": crd, "values.yaml": "group: example.com"})
        write_files(self.folder, {"my values.yaml": "group: nodot"})
        (row,) = self.report("check", "--render", "chart")["crds"]
        self.assertEqual((row["name"], row["estimate"]), ("lamps.example.com", False))
        flags = ("--render", "--values", "my values.yaml", "--disable=versions/helm-uninstall")
        self.assertEqual(self.rules("check", *flags, "chart", status=1), ["schema/invalid"])

    def test_an_annotation_from_the_values_makes_a_note(self):
        printed = "metadata:\n  annotations:\n    {{- toYaml .Values.notes | nindent 4 }}\n"
        values = "notes: {argocd.argoproj.io/sync-options: ServerSideApply=true}"
        crd = make_crd("lamps", 300).replace("metadata:\n", printed)
        self.chart({"templates/a.yaml": crd, "values.yaml": values})
        self.report("check", "chart", status=1)
        self.assertIn("size/apply-limit", self.rules("check", "--render", "chart"))

    def test_sound_edits_pass_beside_random_values_and_checksums(self):
        checksum = '{{ include (print $.Template.BasePath "/c.yaml") . | sha256sum }}'
        other = f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: c}}\ndata:\n  a: x{checksum}\n"
        for flags in (["--docs"], ["--collapse=."]):
            self.chart({"templates/a.yaml": LAMPS + "---\n" + SECRET, "templates/b.yaml": other})
            self.chart({"templates/c.yaml": make_crd("desks", 1)})
            self.assertIn("strip/changed", self.rules("strip", "--render", *flags, "-i", "chart"))
            self.assertNotIn("description", self.text("templates/a.yaml"))

    def test_an_edit_that_changes_more_is_refused(self):
        scope = '{{ $crd | contains "description" | ternary "Cluster" "Namespaced" }}'
        start = '{{ $crd := .Files.Get "lamps.yaml" }}\n'
        cases = {
            "otherwise": start + make_crd("desks", 1).replace("Namespaced", scope),
            "stops with `fail`": start
            + '{{ if not (contains "description" $crd) }}{{ fail "no text" }}{{ end }}',
        }
        for reason, template in cases.items():
            self.chart({"lamps.yaml": LAMPS, "templates/a.yaml": template})
            (finding,) = self.report("strip", "--render", "-i", "chart", status=1)["findings"]
            self.assertIn(reason, finding["message"])
            self.assertEqual(self.text("lamps.yaml"), LAMPS)
            self.assertEqual(self.text("templates/a.yaml"), template)

    def test_a_template_that_is_switched_off_is_not_proven(self):
        self.chart({"templates/a.yaml": "{{- if .Values.up }}\n" + LAMPS + "{{- end }}\n"})
        self.assertEqual(self.rules("strip", "--render", "-i", "chart"), ["strip/unproven"])

    def test_nothing_is_edited_if_helm_fails(self):
        self.chart({"crds/a.yaml": LAMPS, "templates/a.yaml": '{{ fail "set a value" }}'})
        self.assertIn(
            "stops with `fail`", self.start("strip", "--render", "-i", "chart", status=2).stderr
        )
        self.assertEqual(self.text("crds/a.yaml"), LAMPS)

    def test_a_template_may_be_loosened_less_than_what_it_prints(self):
        crd = NESTED.replace("color:\n", "color:\n" + " " * 20 + "maxLength: {{ 9 }}\n")
        crd = crd[: crd.index("            {{- if")] + crd[crd.index("{{- end }}\n") + 11 :]
        self.chart({"templates/a.yaml": crd})
        self.report("strip", "--render", "--loosen=spec.*", "-i", "chart")
        self.assertIn("color:", self.text("templates/a.yaml"))
        self.assertNotIn("plug:", self.text("templates/a.yaml"))

    def test_a_loosening_that_only_helm_sees_is_refused(self):
        # Only once it is printed is this the field that --keep names.
        crd = NESTED.replace("cord:", 'c{{ "or" }}d:')
        self.chart({"templates/a.yaml": crd})
        flags = ("--render", "--loosen=spec.*", "--keep=spec.cord.plug")
        done = self.start("strip", *flags, "-i", "chart", status=1)
        self.assertIn("would lose validation that the printed CRD keeps", done.stdout)
        self.assertEqual(self.text("templates/a.yaml"), crd)

    def test_a_template_is_loosened_for_the_secret(self):
        crd = NESTED
        for i in range(200):
            value = hashlib.sha512(bytes([i])).hexdigest()
            crd += f"              f{i}:\n                type: object\n"
            crd += "                properties:\n"
            crd += f"                  a: {{type: string, enum: [x{value}]}}\n"
        self.chart({"templates/a.yaml": crd})
        flags = ("--render", "--limits=helm", "--headroom=97%", "--allow=loosen")
        self.assertIn("strip/loosened", self.rules("fit", *flags, "-i", "chart"))
        self.assertIn(self.text("templates/a.yaml").count("enum:"), range(1, 200))

    def test_verify_compares_what_helm_prints(self):
        crd = LAMPS.replace("Namespaced", '{{ .Files.Get "scope" }}')
        files = {"Chart.yaml": CHART, "templates/a.yaml": crd, "templates/s.yaml": SECRET}
        for name, scope in (("old", "Cluster"), ("same", "Cluster "), ("new", "Namespaced")):
            write_files(self.folder / name, files | {"scope": scope})
        self.assertEqual(self.rules("verify", "old", "same"), ["verify/unknown"])
        self.assertEqual(self.rules("verify", "--render", "old", "same"), [])
        self.assertEqual(
            self.rules("verify", "--render", "old", "new", status=1), ["verify/changed"]
        )

    def test_verify_still_sees_what_is_switched_off(self):
        for name, scope in (("old", "Namespaced"), ("new", "Cluster")):
            crd = "{{- if .Values.up }}\n" + LAMPS.replace("Namespaced", scope) + "{{- end }}\n"
            write_files(self.folder / name, {"Chart.yaml": CHART, "templates/a.yaml": crd})
        self.assertEqual(
            self.rules("verify", "--render", "old", "new", status=1), ["verify/changed"]
        )

    def test_a_crd_that_only_helm_sees_fits_once_helm_has_shown_it(self):
        helper = (
            '{{ define "crd" }}{{ tpl .Values.head . }}\n' + LAMPS.partition("\n")[2] + "{{ end }}"
        )
        head = "head: 'apiVersion: apiextensions.k8s.io/v1'"
        self.chart(
            {
                "templates/_a.tpl": helper,
                "templates/a.yaml": '{{ include "crd" . }}',
                "values.yaml": head,
            }
        )
        self.assertIn("input/opaque", self.rules("fit", "--check", "chart", status=1))
        self.assertEqual(self.rules("fit", "--render", "--check", "chart"), [])

    def test_a_computed_kind_is_seen_in_use(self):
        use = 'apiVersion: example.com/v1\nkind: {{ title "lamp" }}\nmetadata: {name: a}\n'
        self.chart({"templates/a.yaml": use})
        write_files(self.folder / "crds", {"a.yaml": LAMPS, "b.yaml": make_crd("desks", 1)})
        self.report("select", "--render", "--used-by=chart", "-o", "out", "crds")
        self.assertEqual([path.name for path in (self.folder / "out").iterdir()], ["a.yaml"])

    def test_diff_clears_only_a_template_that_every_cluster_gets_alike(self):
        old = make_crd("lamps", 1)
        new = old.replace("type: string", "type: string\n            maxLength: 3")
        write_files(self.folder, {"old.yaml": old, "new.yaml": new})
        lamp = "apiVersion: example.com/v1\nkind: Lamp\nmetadata: {name: a}\nfield0: long\n"
        for condition, status in (
            (".Values.lamp", 0),
            (".Release.IsUpgrade", 1),
            ('lookup "v1" "Namespace" "" "default"', 1),
        ):
            self.chart({"templates/a.yaml": "{{ if " + condition + " }}\n" + lamp + "{{ end }}\n"})
            self.report(
                "diff", "--render", "--used-by=chart", "old.yaml", "new.yaml", status=status
            )

    def test_diff_judges_what_a_chart_prints_once_the_cluster_serves_new(self):
        old = make_crd("lamps", 1)
        strict = old[old.index("  - name: v1") :].replace("name: v1", "name: v2")
        strict = strict.replace("storage: true", "storage: false")
        new = old + strict.replace("type: string", "type: string\n            maxLength: 3")
        write_files(self.folder, {"old.yaml": old, "new.yaml": new})
        has = '(.Capabilities.APIVersions.Has "example.com/v2")'
        lamp = "apiVersion: example.com/%s\nkind: Lamp\nmetadata: {name: a}\n%s\n"
        chosen = '{{ ternary "v2" "v1" ' + has + " }}"
        for template, status in (
            (lamp % (chosen, "field0: ok"), 0),
            (lamp % (chosen, "field0: {{ .Values.word }}"), 1),
            (lamp % ("v1", "{{ if " + has + " }}colour: red{{ end }}"), 1),
            (lamp % ("v1", "colour: {{ " + has + " }}"), 0),
            (lamp % ("v1", "{{ if " + has + ' }}{{ fail "no" }}{{ end }}'), 1),
        ):
            with self.subTest(template):
                self.chart({"templates/a.yaml": template, "values.yaml": "word: hunter\n"})
                flags = "--render", "--used-by=chart"
                done = self.start("diff", *flags, "old.yaml", "new.yaml", status=status)
                self.assertEqual("diff/template" in done.stdout, bool(status))
                self.assertNotIn("hunter", done.stdout)

    def test_diff_weighs_each_rendering_for_the_cluster_that_gets_it(self):
        old = make_crd("lamps", 1)
        added = old[old.index("  - name: v1") :].replace("name: v1", "name: v2")
        added = added.replace("storage: true", "storage: false")
        strict = old.replace("type: string", "type: string\n            maxLength: 3")
        wider = added.replace("properties:", "properties:\n          more: {type: string}", 1)
        lamp = "apiVersion: example.com/%s\nkind: Lamp\nmetadata: {name: a}\n%s\n"
        long = lamp % ("v1", "field0: long")
        for new, api, then, otherwise, found in (
            (strict + added, "example.com/v2", lamp % ("v2", ""), long, {"bound": "warning"}),
            (old + wider, "example.com/v2", lamp % ("v2", "more: x"), long, {"lossy": "error"}),
            (strict, "monitoring.example.org/v1", long, "", {"bound": "error"}),
            (strict, "networking.k8s.io/v1beta1", long, "", {"bound": "note"}),
        ):
            with self.subTest(found):
                write_files(self.folder, {"old.yaml": old, "new.yaml": new})
                asks = '{{ if .Capabilities.APIVersions.Has "' + api + '" }}\n'
                self.chart(
                    {"templates/a.yaml": asks + then + "{{ else }}\n" + otherwise + "{{ end }}"}
                )
                flags = "--render", "--used-by=chart", "--fail-on=never"
                findings = self.report("diff", *flags, "old.yaml", "new.yaml")["findings"]
                changes = {f["rule"][5:]: f["severity"] for f in findings if "diff/" in f["rule"]}
                self.assertEqual(changes, found)

    def test_diff_tries_each_other_api_that_a_chart_names(self):
        old = make_crd("lamps", 1)
        new = old.replace("type: string", "type: string\n            maxLength: 3")
        write_files(self.folder, {"old.yaml": old, "new.yaml": new})
        has = "(.Capabilities.APIVersions.Has %s)"
        guard = f"{{{{ if and {has % '.Values.api'} (not {has % '`b.example.org/v1`'}) }}}}\n"
        lamp = make_object("lamps", "a") + "field0: long\n"
        self.chart(
            {
                "templates/a.yaml": guard + lamp + "{{ end }}",
                "values.yaml": "api: a.example.org/v1\n",
            }
        )
        self.report("diff", "--render", "--used-by=chart", "old.yaml", "new.yaml", status=1)

    def test_diff_does_not_count_a_branch_that_is_never_printed(self):
        new = make_crd("lamps", 1)
        beta = new[new.index("  - name: v1") :].replace("name: v1", "name: v1beta1")
        write_files(
            self.folder,
            {"old.yaml": new + beta.replace("storage: true", "storage: false"), "new.yaml": new},
        )
        lamp = make_object("lamps", "a")
        asks = '{{ if .Capabilities.APIVersions.Has "example.com/v1" }}\n'
        older = lamp.replace("/v1", "/v1beta1")
        self.chart({"templates/a.yaml": asks + lamp + "{{ else }}\n" + older + "{{ end }}"})
        self.report("diff", "--render", "--used-by=chart", "old.yaml", "new.yaml", status=0)

    def test_helm_must_be_on_path(self):
        self.chart({})
        done = crdtrim("check", "--render", self.folder / "chart", env={"PATH": "/none"}, status=2)
        self.assertIn("--render cannot run `helm`: it is not on PATH", done.stderr)
