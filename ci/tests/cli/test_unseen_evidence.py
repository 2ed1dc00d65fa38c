"""What `--used-by` follows, what it cannot see, and the one line that accepts that."""

import base64
import gzip
import json
import re
import tarfile

from diffing import INTEGER, STRING, Diffing, crd, obj, version

WIDGET = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec: {color: red}\n"
SIZED = WIDGET.replace("color: red", "size: 3")
GADGET = "apiVersion: example.com/v1\nkind: Gadget\nmetadata: {name: b}\n"
BOTH = f"{SIZED}---\n{GADGET}"
COUNTS = "".join(
    f'apiserver_storage_objects{{resource="{name}.example.com"}} 0\n'
    for name in ("widgets", "gadgets")
)
CREATED = (
    'apiserver_request_total{code="201",dry_run="%s",group="example.com",resource="gadgets",'
    'subresource="",verb="POST"} 1\n'
)


def manifest(api_version, kind, **spec):
    return json.dumps({"apiVersion": api_version, "kind": kind, "spec": spec})


def flux(source, path, kind="GitRepository"):
    reference = {"kind": kind, "name": source}
    return manifest(
        "kustomize.toolkit.fluxcd.io/v1", "Kustomization", sourceRef=reference, path=path
    )


def config_map(key, content):
    return json.dumps({"apiVersion": "v1", "kind": "ConfigMap", key: {"a": content}})


def encoded(content):
    return base64.b64encode(content).decode()


def patched(text):
    return json.dumps({"patches": [{"patch": text}]})


FLUX_PATCH = "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nspec:\n  "
RELEASE = manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", interval="1h")
CHART = "apiVersion: v2\nname: app\nversion: 1.0.0\n"
VENDIR = """apiVersion: vendir.k14s.io/v1alpha1
kind: Config
directories: [{path: ../vendor, contents: [{path: a, git: {url: b}}]}]
"""
KPTFILE = "apiVersion: kpt.dev/v1\nkind: Kptfile\nupstream: {git: {repo: a}}\n"
TABLE = "NAME   STATUS\nb      Failed: no teeth\n"
# The name of a file under deploy/, and its content.
UNSEEN = [
    ("release.yaml", RELEASE),
    ("app.yaml", manifest("argoproj.io/v1alpha1", "Application", project="default")),
    ("app.tpl", "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nspec: {{ .spec }}\n"),
    ("other-repository.yaml", flux("podinfo", "./deploy")),
    ("artifact.yaml", flux("flux-system", "./deploy", "OCIRepository")),
    ("kustomization.yaml", "resources: [../base"),
    ("kustomization.yaml", patched(FLUX_PATCH + "path: ./elsewhere")),
    ("patch.yaml", FLUX_PATCH + "sourceRef: {name: other}"),
    ("kustomization.yaml", "Resources: [../missing]"),
    ("kustomization.yaml", "patches: [{patch: '- {op: replace, path: /kind, value: Gadget}'}]"),
    ("kustomization.yaml", "configMapGenerator: [{name: a, files: [a=../missing.yaml]}]"),
    ("release.yaml", "apiVersion: v1\nkind: Secret\ntype: helm.sh/release.v1\n"),
    ("job.json", config_map("data", "helm install a b/c")),
    ("packed.json", config_map("binaryData", encoded(gzip.compress(GADGET.encode())))),
    ("nested.json", config_map("data", f"kind: Secret\ndata: {{a: {encoded(GADGET.encode())}}}")),
    ("run.yaml", "metadata: {annotations: {config.kubernetes.io/function: 'exec: {path: a}'}}"),
    ("justfile", "up:\n  helm upgrade --install a b/c\n"),
    ("Makefile", "up:\n\t$(HELM) --debug -n a upgrade a b/c\n"),
    ("Jenkinsfile", "sh 'helm install a b/c'"),
    ("Dockerfile.ci", "RUN istioctl install"),
    ("mise.toml", "run = 'helm template a b/c | kubectl apply -f-'"),
    ("up.sh", "kubectl apply --server-side \\\n  --filename=https://example.com/a.yaml"),
    ("up.sh", "curl -L example.com/a.yaml | oc apply -f -"),
    ("up.sh", "wget example.com/a.yaml\nkubectl create -f a.yaml"),
    ("up.sh", "AT=https://example.com\nkubectl apply -f $AT/a.yaml"),
    ("up.sh", 'kubectl apply -f widget.yaml -f "$OTHER"'),
    ("up.sh", "kubectl apply -k github.com/a/b/config"),
    ("up.sh", "kubectl apply -f ../a.yaml"),
    ("up.sh", "kustomize build github.com/a/b | kubectl apply -f -"),
    ("play.yaml", "- tasks: [{kubernetes.core.k8s: {src: 'https://example.com/a.yaml'}}]"),
    ("vendir.yml", VENDIR),
    ("Kptfile", KPTFILE),
    ("a/Kptfile", KPTFILE + "upstreamLock: {}"),
    ("gadgets.txt", TABLE),
    ("zarf.yaml", "kind: ZarfPackageConfig"),
    ("main.tf.json", '{"resource": {"helm_release": {}}}'),
    ("olm.yaml", manifest("operators.coreos.com/v1alpha1", "Subscription", name="a")),
    ("main.js", "const {App} = require('cdk8s')"),
    ("ytt.yaml", "apiVersion: example.com/v1\nkind: #@ data.values.kind\nmetadata: {}\n"),
    ("ytt.yaml", "apiVersion: example.com/v1\nkind: #@ data.values.kind\n"),
    ("play.yaml", "- tasks: [{kubernetes.core.helm: {name: a, chart_ref: b/c}}]"),
    ("talos.yaml", "cluster: {extraManifests: ['https://example.com/a.yaml']}"),
    ("k0s.yaml", "spec: {extensions: {helm: {charts: [{chartname: b/c}]}}}"),
    ("Tiltfile", "helm_resource('a', 'b/c')"),
    ("helmsman.yaml", "apps: {a: {chart: b/c}}"),
    ("dsf.toml", '[apps.a]\nchart = "b/c"\n'),
    ("Kptfile", "apiVersion: kpt.dev/v1\nkind: Kptfile\npipeline: {mutators: [{image: a}]}\n"),
    ("all.enc.json", '{"data": "ENC[AES256_GCM,data:a]", "sops": {}}'),
    ("metrics.txt", '{"kind": "Status", "apiVersion": "v1", "status": "Failure", "code": 401}'),
    ("metrics", "<html><body>502 Bad Gateway</body></html>"),
    ("gone.yaml", flux("flux-system", "./clusters/gone")),
    ("kustomization.yaml", "resources: ['https://example.com/base?ref=v1']"),
    ("kustomization.yaml", "resources: [../missing]"),
    ("kustomization.yaml", "resources: [/dev/zero]"),
    ("Kustomization", "helmCharts: [{name: app}]"),
    ("Chart.yaml", CHART + "dependencies: [{name: db, repository: 'https://example.com'}]"),
    ("helmfile.yaml", "releases: [{name: a, chart: b/c}]"),
    ("secret.sops.yaml", "apiVersion: ENC[AES256_GCM,data:a]\nkind: ENC[AES256_GCM,data:b]\n"),
    ("dashboard.jsonnet", "{title: 'Temperatures'}"),
    ("computed.yaml", "apiVersion: example.com/v1\nkind: ${KIND}\n"),
    ("computed.yaml", "apiVersion: example.com/v1\nkind: $KIND\n"),
    ("computed.yaml", "issuerRef: {group: example.com, kind: $KIND}"),
    ("computed.sh", "cat <<E\napiVersion: example.com/v1\nkind: $(kind)\nE\n"),
    ("computed.j2", "apiVersion: {{ endpoint }}/v1\nkind: {{ else_kind }}\n"),
    ("broken.yaml", "{% if a %}\napiVersion: v1\nkind: ConfigMap\n{% endif %}\n"),
    ("locked.yaml", "\0GITCRYPT\0"),
    ("large.yaml", "version https://git-lfs.example.com/spec/v1\nsize 1\n"),
    ("rendered.yaml", ""),
    ("metrics.txt", "\n"),
    ("metrics.txt", 'error: context "prod" does not exist\n'),
    ("metrics.txt", 'apiserver_request_total{code="200"} 3\n'),
    ("metrics.txt.gz", gzip.compress(COUNTS.encode())),
    ('odd [1]*"name.yaml', RELEASE),
]
SEEN = [
    (".gitkeep", ""),
    ("Tiltfile", "k8s_yaml('widget.yaml')"),
    ("Makefile", "up:\n\t$(KUSTOMIZE) build . | $(KUBECTL) apply -f -"),
    ("tools.sh", "curl -O example.com/a\nhelm plugin install a\nkubectl create ns a && rm -f a"),
    ("up.sh", '# helm install a b/c\nkubectl apply -f "$HERE/widget.yaml"'),
    ("settings.yaml", "extraManifests: []\napps: {a: {image: b}}\nextensions: {helm: {}}"),
    ("kustomization.yaml", patched(FLUX_PATCH + "decryption: {provider: sops}")),
    ("patch.yaml", FLUX_PATCH + "decryption: {provider: sops}"),
    ("alert.yaml", "summary: A HelmRelease upgrade failed"),
    ("values.yaml", ""),
    ("renovate.json5", "// Updates.\n{extends: ['a'], group: 'b', commands: ['helm install a b']}"),
    ("vendir.lock.yml", VENDIR.replace("Config", "LockConfig")),
    ("vendir.yml", VENDIR.replace("git", "inline")),
    ("Kptfile", KPTFILE + "upstreamLock: {}"),
    ("local/Kptfile", KPTFILE.replace("upstream", "info")),
    ("notes.txt", "NAME\n    A manual.   Read it.\n"),
    ("crd.tpl", "spec:\n  group: example.com\n  names:\n    kind: Gadget\n# {{ .a }}\n"),
    ("core.yaml", manifest("example.com/v1", "Widget", toRef={"group": "", "kind": "$KIND"})),
    ("argo.yaml", "ignoreDifferences: [{group: example.com, kind: Gadget}]"),
    ("rules.yaml", "rules: [{apiGroups: [example.com], resources: [gadgets], kinds: [Gadget]}]"),
    ("route.yaml", "backendRefs: [{group: example.org, kind: Gadget}, {group: '', kind: $KIND}]"),
    ("prettier.config.js", "export default {}"),
    ("index.html", "<html></html>"),
    ("__init__.py", ""),
    ("later.yaml", "# apiVersion: v1\n"),
    (".vscode/settings.json", '// a comment\n{"a": 1,}'),
    ("README.md", f"For example:\n{RELEASE}"),
    (
        "dependency.yaml",
        "healthChecks: [{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease}]",
    ),
    ("workload.tpl", "apiVersion: apps/v1\nkind: {{ .kind }}\n"),
    ("ingress.tpl", 'apiVersion: {{ include "ingress.version" . }}\nkind: Ingress\n'),
    ("elsewhere.tpl", "apiVersion: example.org/v1\nkind: {{ .kind }}\n"),
    ("kustomization.yaml", "resources: [widget.yaml]\ngenerators: []\n"),
    ("kustomization.yaml", "secretGenerator: [{name: a, files: [tls.key]}]"),
]


class Evidence(Diffing):
    flags = ()

    def setUp(self):
        super().setUp()
        (self.folder / ".git").mkdir()
        gadget = crd(version(obj({"teeth": INTEGER})), version(obj(), "v1beta1"), kind="Gadget")
        self.put("old.json", crd(version(obj({"color": STRING, "size": INTEGER}))), gadget)
        self.put("new.json", crd(version(obj({"color": STRING}))), gadget)
        self.text("deploy/widget.yaml", WIDGET)

    def text(self, name, content):
        return self.write(name, content if isinstance(content, bytes) else content.encode())

    def select(self, *flags, emit="unused", status=0):
        out, err = self.crdtrim(
            "select", "old.json", "--used-by", "deploy", "--emit", emit, *flags, status=status
        )
        return out.decode().split(), err

    def removal(self, *flags, status):
        """The severity that `diff` gives the removal of `spec.size`, and its report."""
        report = self.report(
            "diff", "--used-by", "deploy", *flags, "old.json", "new.json", status=status
        )
        (found,) = (f for f in report["findings"] if f["rule"] == "diff/field-removed")
        return found["severity"], report

    def accept(self, report):
        (line,) = re.findall(r"\{rule: input/opaque.*\}$", report, re.MULTILINE)
        return self.text(".crdtrim.yaml", f"ignore:\n- {line}\n")

    def assert_all_is_used(self):
        self.assertEqual(self.select("--fail-on", "note")[0], [])
        severity, report = self.removal(status=1)
        self.assertEqual(severity, "error")
        self.assertEqual([each["rule"] for each in report["findings"]], ["diff/field-removed"])

    def test_an_unseen_source_withholds_the_verdict_until_it_is_accepted(self):
        for name, content in UNSEEN:
            with self.subTest(name=name, content=content):
                path = self.text(f"deploy/{name}", content)
                names, report = self.select(status=1)
                self.assertEqual(names, [])
                self.assertIn(f"deploy/{name}", report)
                severity, diff = self.removal(status=1)
                self.assertEqual(severity, "error")
                self.assertIn(f"deploy/{name}", [each["file"] for each in diff["findings"]])
                configuration = self.accept(report)
                self.assertEqual(self.select("--fail-on", "warning")[0], ["gadgets.example.com"])
                self.assertEqual(self.removal(status=0)[0], "note")
                configuration.unlink()
                glob = re.sub(r"([*[])", r"\\\1", name)
                self.assertEqual(self.select("--exclude", glob)[0], ["gadgets.example.com"])
                self.assertEqual(self.removal("--exclude", glob, status=0)[0], "note")
                path.unlink()

    def test_a_reference_by_group_and_kind_uses_the_crd_but_no_version_or_field(self):
        self.put("none.json", crd(version(obj({"color": STRING, "size": INTEGER}))))
        gadget = "{group: example.com, kind: Gadget, name: b}"
        block = "\n  a:\n    kind: Gadget\n    name: b\n    group: example.com\n"
        head = "apiVersion: example.org/v1\nkind: Route\nspec:"
        own = head.replace(".org", ".com").replace("Route", "Widget")
        for name, content in [
            ("a.yaml", f"{head} {{backendRefs: [{gadget}]}}"),
            ("a.yaml", f"{head} {{dataSource: {gadget.replace('group', 'apiGroup')}}}"),
            ("a.yaml", f"{own} {{storeRef: {{kind: Gadget}}}}"),
            ("a.sh", f"cat <<E\n{head}{block}E\n"),
            ("a.sh", f"cat <<E\n{own}\n  storeRef:\n    kind: Gadget\nE\n"),
            ("a.json", config_map("data", head + block)),
        ]:
            with self.subTest(content):
                path = self.text(f"deploy/{name}", content)
                self.assertEqual(self.select()[0], [])
                self.crdtrim("diff", "--used-by=deploy", "old.json", "none.json", status=1)
                strip = "strip", "--used-by=deploy", "old.json"
                self.assertNotIn(b"v1beta1", self.crdtrim(*strip, "--drop-version=v1beta1")[0])
                loosened = self.crdtrim(*strip, "--loosen-unused", "--keep=widgets.*:.")[0]
                self.assertNotIn(b"teeth", loosened)
                path.unlink()

    def test_a_reference_without_a_kind_means_the_default_one(self):
        self.put("old.json", *(crd(version(obj()), kind=kind) for kind in ("Issuer", "Gateway")))
        self.text("deploy/a.yaml", manifest("example.com/v1", "Widget", parentRefs=[{"name": "a"}]))
        self.assertEqual(self.select()[0], ["issuers.example.com"])
        self.text("deploy/a.sh", f"cat <<E\n{WIDGET}issuerRef:\n  name: a\nE\n")
        self.assertEqual(self.select()[0], [])

    def test_an_object_in_json5_is_in_use_and_hides_its_fields(self):
        text = "// Ours.\n{apiVersion:'example.com/v1', /* or */ kind:'%s', spec:{},}"
        self.text("deploy/a.json5", text % "Gadget")
        self.assertEqual((self.select()[0], self.removal(status=0)[0]), ([], "note"))
        self.text("deploy/a.json5", text % "Widget")
        self.assertEqual(self.removal(status=1)[0], "error")

    def test_what_vendir_has_fetched_is_followed(self):
        self.text("deploy/vendir.yml", VENDIR)
        self.text("vendor/a/.gitkeep", "")
        self.select(status=1)
        self.text("vendor/a/b/gadget.yaml", GADGET)
        self.assertEqual(self.select()[0], [])

    def test_a_named_table_is_unseen_whatever_its_cells_hold(self):
        for text in TABLE, TABLE.partition("\n")[2], "NAME   TEXT\nb      {{ a }}\n":
            with self.subTest(text):
                self.text("saved", text)
                self.assertIn("-o yaml", self.select("--used-by", "saved", status=1)[1])

    def test_node_modules_is_read_only_if_it_is_named(self):
        self.text("deploy/node_modules/a/gadget.yaml", GADGET)
        self.assertEqual(self.select()[0], ["gadgets.example.com"])
        for path in "deploy/node_modules", "deploy/node_modules/a":
            self.assertEqual(self.select("--used-by", path)[0], [])
        self.text("deploy/kustomization.yaml", "resources: [node_modules/a/gadget.yaml]")
        self.assertEqual(self.select()[0], [])

    def test_a_source_of_flux_is_in_the_group_of_sources(self):
        text = json.dumps(crd(version(obj()), kind="GitRepository"))
        self.text("old.json", text.replace("example.com", "source.toolkit.fluxcd.io"))
        self.text("deploy/sync.yaml", flux("flux-system", "./deploy"))
        self.assertEqual(self.select()[0], [])

    def test_a_manifest_in_a_powershell_script_is_in_use(self):
        self.text("deploy/up.ps1", f'@"\n{GADGET}"@ | kubectl apply -f -')
        self.assertEqual(self.select()[0], [])

    def test_what_changes_objects_hides_the_fields_of_their_kind(self):
        size = """-p '{"spec":{"size":3}}'"""
        rule = "rules: [{match: {any: [{resources: {kinds: [%s]}}]}, mutate: {%s}}]"
        merge = "patchStrategicMerge: {spec: {size: 3}}"
        overlay = '#@overlay/match by=overlay.subset({"kind":"%s"})\n---\nspec: {size: 3}\n'
        for name, content, hides in [
            ("a.sh", f"kubectl patch widget a --type merge {size}", True),
            ("a.sh", f"kubectl -n b patch \\\n  widgets.example.com/a {size}", True),
            ("a.sh", f"kubectl patch wg a {size}", True),
            ("a.sh", f"kubectl patch gt a {size}", False),
            ("a.sh", f"kubectl patch -n a -f widget.yaml {size}", True),
            ("a.sh", "yq .spec.size=3 widget.yaml | kubectl apply -f -", True),
            ("a.yaml", f"run: |\n  kubectl patch Widget a {size}", True),
            ("a.sh", f"kubectl patch deployment widget {size}; kubectl get widget", False),
            ("a.sh", """kubectl patch widget a -p '{"metadata":{"finalizers":null}}'""", False),
            ("a.yaml", rule % ("example.com/v1/Widget", merge), True),
            ("a.yaml", rule % ("Pod", merge), False),
            ("a.yaml", rule % ("'*'", merge.replace("spec", "metadata")), False),
            ("a.yaml", overlay % "Widget", True),
            ("a.yaml", overlay % "Gadget", False),
        ]:
            with self.subTest(content=content):
                path = self.text(f"deploy/{name}", content)
                self.assertEqual(self.removal(status=int(hides))[0], "error" if hides else "note")
                path.unlink()

    def test_what_hides_nothing_raises_no_alarm(self):
        for name, content in SEEN:
            self.text(f"deploy/{name}", content)
        self.assertEqual(self.select("--fail-on", "warning")[0], ["gadgets.example.com"])
        self.assertEqual(self.removal("--fail-on", "warning", status=0)[0], "note")

    def test_the_file_that_the_list_goes_to_is_no_evidence(self):
        with self.text("deploy/unused.txt", "").open("wb") as out:
            self.crdtrim("select", "old.json", "--used-by", "deploy", "--emit=unused", stdout=out)
        self.assertEqual((self.folder / "deploy/unused.txt").read_text(), "gadgets.example.com\n")

    def test_a_link_that_leads_nowhere_is_unseen(self):
        (self.folder / "deploy/base").symlink_to("../missing")
        self.accept(self.select(status=1)[1])
        self.assertEqual(self.select()[0], ["gadgets.example.com"])

    def test_a_script_that_spells_out_an_object_uses_it(self):
        self.text("deploy/install", f"#!/bin/sh\nkubectl apply -f - <<EOF\n{GADGET}EOF\n")
        self.assertEqual(self.select()[0], [])

    def test_what_a_controller_watches_is_not_listed_without_a_count(self):
        rule = {"apiGroups": ["example.com"], "resources": ["gadgets"], "verbs": ["watch"]}
        role = {
            "apiVersion": "rbac.authorization.k8s.io/v1",
            "kind": "ClusterRole",
            "rules": [rule],
        }
        self.put("deploy/role.json", role)
        self.assertEqual(self.select()[0], [])

    def test_a_submodule_that_is_not_checked_out_is_unseen(self):
        (self.folder / "deploy/team").mkdir()
        self.assertEqual(self.select()[0], ["gadgets.example.com"])
        self.text(".gitmodules", '[submodule "team"]\npath = deploy/team\n')
        self.assertIn("git submodule update", self.select(status=1)[1])
        (self.folder / "deploy/team").rmdir()
        self.assertIn("deploy/team", self.select(status=1)[1])
        self.assertEqual(self.select("--exclude=deploy/team")[0], ["gadgets.example.com"])
        self.text("deploy/team/README.md", "Checked out.")
        (self.folder / "deploy/empty").mkdir()
        self.assertEqual(self.select()[0], ["gadgets.example.com"])

    def test_an_empty_folder_in_an_archive_may_be_a_submodule(self):
        (self.folder / "deploy/team").mkdir()
        with tarfile.open(self.folder / "main.tar", "w") as archive:
            archive.add(self.folder / "deploy", "deploy")
        self.assertIn("main.tar/deploy/team", self.select("--used-by=main.tar", status=1)[1])

    def test_manifests_in_base64_are_read(self):
        for kind, key in ("Secret", "data"), ("ConfigMap", "binaryData"), ("Job", "args"):
            with self.subTest(kind=kind):
                carrier = {"apiVersion": "v1", "kind": kind, key: {"a": encoded(BOTH.encode())}}
                self.text("deploy/carrier.yaml", json.dumps(carrier))
                self.assert_all_is_used()

    def test_the_files_of_generators_are_followed(self):
        self.text("addons/objects.txt", BOTH)
        self.text("addons/logo.png", b"\x89PNG\0\0")
        for generator in "configMapGenerator", "secretGenerator":
            with self.subTest(generator=generator):
                files = "[a=../addons/objects.txt, ../addons/logo.png]"
                self.text("deploy/kustomization.yaml", f"{generator}: [{{files: {files}}}]")
                self.assert_all_is_used()

    def test_a_computed_version_may_be_any(self):
        self.text("deploy/gadget.yaml", GADGET.replace("/v1", "/${VERSION}"))
        self.crdtrim("strip", "--drop-version=v1beta1", "--used-by=deploy", "old.json", status=1)

    def test_a_policy_does_not_pass_while_a_crd_cannot_be_read(self):
        self.text(
            "policy.yaml", manifest("a.b/v1", "ManagedResourceActivationPolicy", activate=["w*"])
        )
        self.text("provider/b.yaml", "version https://git-lfs.example.com/spec/v1\n")
        flags = ("--used-by", "deploy", "--against", "policy.yaml")
        self.crdtrim("select", "old.json", *flags)
        self.crdtrim("select", "old.json", "provider", *flags, status=1)

    def test_hidden_folders_are_read(self):
        self.text("deploy/.pipeline/both.yaml", BOTH)
        self.assert_all_is_used()

    def test_kustomize_resources_are_followed(self):
        self.text("deploy/kustomization.yaml", "resources: [widget.yaml, ../middle]")
        self.text("middle/kustomization.yml", "components: [../base, ../deploy]")
        self.text("base/Kustomization", "resources: [both.manifest]")
        self.text("base/both.manifest", "# Licence\nmetadata: {}\n---\n" + BOTH)
        self.text("base/not-listed.yaml", RELEASE)
        self.assert_all_is_used()

    def test_flux_paths_in_the_same_repository_are_followed(self):
        self.text("deploy/apps.yaml", flux("flux-system", "./apps/base"))
        self.text("apps/base/nested/both.yaml", BOTH)
        self.assert_all_is_used()

    def test_chart_dependencies_at_hand_are_read(self):
        dependencies = "[{name: a, repository: 'file://../a'}, {name: b, repository: 'oci://b'}]"
        self.text("deploy/Chart.yaml", f"{CHART}dependencies: {dependencies}")
        self.text("a/Chart.yaml", CHART.replace("app", "a"))
        self.text("a/templates/gadget.yaml", GADGET)
        self.text("deploy/charts/b-1/Chart.yaml", CHART.replace("app", "b"))
        self.text("deploy/charts/b-1/templates/widget.yaml", SIZED)
        self.assert_all_is_used()

    def test_a_count_of_none_is_in_doubt_once_an_object_was_created(self):
        self.text("deploy/metrics", COUNTS + CREATED % "All")
        self.assertEqual(self.select()[0], ["gadgets.example.com"])
        self.text("deploy/metrics", COUNTS + CREATED % "")
        names, report = self.select(status=1)
        self.assertEqual(names, [])
        self.assertIn("a count of 0 beside a request that created an object", report)
        self.assertIn("deploy/metrics:2:1", report)

    def test_one_line_accepts_many_sources_and_no_others(self):
        for index in range(30):
            self.text(f"deploy/apps/{index}/release.yaml", RELEASE)
        self.text("deploy/release.yaml", RELEASE)
        self.text("deploy/main.tf", "module {}")
        report = self.select(status=1)[1]
        self.assertLess(report.count("\n"), 30)
        self.assertIn('file: ["deploy/**/release.yaml", "deploy/main.tf"]}', report)
        self.accept(report)
        names, report = self.select()
        self.assertEqual(names, ["gadgets.example.com"])
        self.assertIn("accepts what cannot be seen in 32 files", report)
        self.text("deploy/apps/0/rendered.yaml", "")
        self.assertEqual(self.select(status=1)[0], [])

    def test_the_groups_of_an_installed_operator_are_not_listed_without_a_count(self):
        self.text(".crdtrim.yaml", "ignore: [{rule: input/opaque}]")
        helm = "helm.toolkit.fluxcd.io/v2", "HelmRelease"
        for name, content in [
            ("a.yaml", manifest(*helm, chart={"spec": {"chart": "kube-widget-stack"}})),
            ("a.yaml", manifest(*helm, chartRef={"name": "example-operator"})),
            ("kustomization.yaml", "resources: ['https://example.org/acme/acme-widgets?ref=v1']"),
            ("Chart.yaml", CHART + "dependencies: [{name: widget-controller}]"),
        ]:
            with self.subTest(content=content):
                path = self.text(f"deploy/{name}", content)
                self.assertEqual(self.select()[0], [])
                self.text("counts", COUNTS)
                self.assertEqual(self.select("--used-by=counts")[0], ["gadgets.example.com"])
                path.unlink()
        self.text("deploy/a.yaml", manifest(*helm, chartRef={"name": "widget-exporter"}))
        self.assertEqual(self.select()[0], ["gadgets.example.com"])

    def test_the_line_works_from_any_folder_and_for_a_pipe(self):
        self.text("deploy/release.yaml", RELEASE)
        top, self.folder = self.folder, self.folder / "work"
        self.text(".crdtrim.yaml", "")
        for path in "../deploy", top / "deploy", "-":
            with self.subTest(path=path):
                self.text(".crdtrim.yaml", "")
                command = ("select", "../old.json", "--used-by", path, "--emit", "names")
                self.accept(self.crdtrim(*command, given=RELEASE.encode(), status=1)[1])
                self.assertNotIn(b"gadgets", self.crdtrim(*command, given=RELEASE.encode())[0])

    def test_settings_that_quiet_check_accept_nothing(self):
        self.text("deploy/release.yaml", RELEASE)
        self.text(".crdtrim.yaml", "exclude: [deploy/release.yaml]\nignore: [{file: deploy}]")
        self.assertEqual(self.select(status=1)[0], [])

    def test_each_way_of_selecting_is_cautious(self):
        self.text("deploy/release.yaml", RELEASE)
        both = ["gadgets.example.com", "widgets.example.com"]
        self.assertEqual(self.select(emit="names", status=1)[0], both)
        self.assertEqual(self.select(emit="activation-policy", status=1)[0], [])
        self.assertIn('"Gadget",', self.select(emit="manifests", status=1)[0])
        # Nothing rests on the source once every CRD is kept for a reason of its own.
        self.assertEqual(self.select("--match", "gadgets.*", emit="names")[0], both)

    def test_a_policy_passes_only_if_it_activates_all_that_may_be_used(self):
        self.text("deploy/release.yaml", RELEASE)
        for activated, status in (["widgets.*"], 1), (["*.example.com"], 0):
            policy = manifest("a.b/v1", "ManagedResourceActivationPolicy", activate=activated)
            self.text("policy.yaml", policy)
            flags = ("--used-by", "deploy", "--against", "policy.yaml")
            self.crdtrim("select", "old.json", *flags, status=status)

    def test_nothing_is_loosened_or_dropped_that_may_be_in_use(self):
        self.text("deploy/release.yaml", RELEASE)
        for flags, gone in (
            (["--loosen-unused"], b"teeth"),
            (["--drop-version=v1beta1"], b"v1beta1"),
        ):
            with self.subTest(flags=flags):
                self.text(".crdtrim.yaml", "")
                command = ("strip", *flags, "--used-by", "deploy", "old.json")
                out, report = self.crdtrim(*command, status=1)
                self.assertEqual(out, (self.folder / "old.json").read_bytes())
                self.accept(report)
                self.assertNotIn(gone, self.crdtrim(*command)[0])

    def test_a_template_leaves_only_its_own_kind_in_doubt(self):
        self.text("deploy/widget.tpl", WIDGET.replace("{color: red}", "{{ toJson .spec }}"))
        self.assertEqual(self.select()[0], ["gadgets.example.com"])
        command = ("strip", "--loosen-unused", "--used-by", "deploy", "old.json")
        out = self.crdtrim(*command, status=1)[0]
        self.assertEqual((b"size" in out, b"teeth" in out), (True, False))
        self.assertEqual(self.crdtrim(*command, "--keep", "widgets.*:.")[0], out)

    def test_diff_tells_possible_use_from_certain_use(self):
        self.text("deploy/release.yaml", RELEASE)
        command = ("diff", "--used-by", "deploy", "old.json")
        out = self.crdtrim(*command, "new.json", status=1)[0].decode()
        self.assertIn("1 breaking change (0 in use, 1 possibly)", out)
        self.assertNotIn("select", out)
        self.assertNotIn(b"opaque", self.crdtrim(*command, "old.json")[0])
