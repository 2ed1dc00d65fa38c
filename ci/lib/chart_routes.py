"""Pairs of charts, of which the second may take a CRD out of the release.

A chart is a dict of its files. `NAME` stands for the chart's name, and for a part of the CRD's.
"""

from pathlib import Path

Chart = dict[str, str]

CRD = """apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lamps.NAME.example.com
spec:
  group: NAME.example.com
  names: {kind: Lamp, plural: lamps}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object}
"""
DOOR = CRD.replace("lamp", "door").replace("Lamp", "Door")
CHART = "apiVersion: v2\nname: NAME\nversion: 1.0.0\n"
PARENT = CHART + "dependencies:\n- {name: sub, version: 1.0.0, condition: sub.enabled}\n"


def annotated(lines: str) -> str:
    return CRD.replace("metadata:\n", f"metadata:\n  annotations:\n{lines}\n")


def switched(condition: str, text: str = CRD) -> str:
    return "{{- if " + condition + " }}\n" + text + "{{- end }}\n"


def in_subchart(enabled: object) -> Chart:
    return {
        "Chart.yaml": PARENT,
        "values.yaml": f"sub: {{enabled: {enabled}}}\n",
        "charts/sub/Chart.yaml": CHART.replace("NAME", "sub"),
        "charts/sub/templates/crd.yaml": CRD,
    }


def by_value(install: object, text: str = CRD) -> Chart:
    return {
        "templates/crd.yaml": switched(".Values.crds.install", text),
        "values.yaml": f"crds: {{install: {install}}}\n",
    }


def kept_by_value(keep: object) -> Chart:
    policy = switched(".Values.keep", "    helm.sh/resource-policy: keep\n")
    return {"templates/crd.yaml": annotated(policy + "    a: b"), "values.yaml": f"keep: {keep}\n"}


def annotated_by_values(annotations: str) -> Chart:
    loop = "{{- range $key, $value := .Values.all }}\n    {{ $key }}: {{ $value }}\n{{- end }}"
    return {"templates/crd.yaml": annotated(loop), "values.yaml": f"all: {annotations}\n"}


def named_by_values(plurals: str) -> Chart:
    crd = CRD.replace("lamps", "{{ . }}s").replace("Lamp", "{{ title . }}")
    loop = "{{- range .Values.all }}\n---\n" + crd + "{{- end }}\n"
    return {"templates/crd.yaml": loop, "values.yaml": f"all: {plurals}\n"}


def glued(separator: str) -> Chart:
    both = '{{ .Files.Get "files/a.yaml" }}\n{{ .Files.Get "files/b.yaml" }}\n'
    return {"files/a.yaml": CRD, "files/b.yaml": separator + DOOR, "templates/all.yaml": both}


PLAIN = {"templates/crd.yaml": CRD}
IN_CRDS = {"crds/crd.yaml": CRD}
KEPT = annotated('    "helm.sh/resource-policy": keep')
HOOK = {"templates/crd.yaml": annotated("    helm.sh/hook: pre-install")}
READER = '{{ range $path, $_ := .Files.Glob "files/*" }}\n---\n{{ $.Files.Get $path }}\n{{ end }}\n'
READ = {"files/crd.yaml": CRD, "templates/all.yaml": READER}
HELPER = {"templates/_crd.tpl": '{{ define "crd" }}\n' + CRD + "{{ end }}\n"}
INCLUDED = {**HELPER, "templates/crd.yaml": '{{ include "crd" . }}\n'}
CONFIG_MAP = """apiVersion: v1
kind: ConfigMap
metadata: {name: NAME}
data:
{{- $crd := .Files.Get "crds/crd.yaml" }}
  crd: {{ quote $crd }}
"""

POLICY = "    helm.sh/resource-policy: keep"
UNKNOWN = '.Capabilities.APIVersions.Has "other.example.com/v1"'
LOOKUP = 'lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "lamps.NAME.example.com"'


def trimmed(second: str, condition: str = "true") -> str:
    return switched(condition, CRD + "# The end.\n").removesuffix("}}\n") + "-}}\n---\n" + second


# A template, and whether it prints two objects as one document.
JOINED = [
    (trimmed(DOOR), True),
    (trimmed(DOOR, f"not ({UNKNOWN})"), True),
    (trimmed("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"), True),
    (switched("true") + DOOR, True),
    (trimmed(DOOR).replace("{{- end", "{{ end"), False),
    (trimmed(DOOR, "false"), False),
    (trimmed(CRD), False),
    (trimmed(""), False),
    (trimmed(DOOR, UNKNOWN).replace("end -}}", "else -}}") + "{{- end }}\n", False),
]

# `helm upgrade` deletes the CRD.
DELETING = {
    "moved to files/": (PLAIN, {"files/crd.yaml": CRD}),
    "moved to crds/": (PLAIN, IN_CRDS),
    "removed": (PLAIN, {}),
    "ignored": (PLAIN, {**PLAIN, ".helmignore": "crd.yaml\n"}),
    "named as a helper": (PLAIN, {"templates/_crd.yaml": CRD}),
    "named as the notes": (PLAIN, {"templates/NOTES.txt": CRD}),
    "hidden": (PLAIN, {"templates/.crd.yaml": CRD}),
    "switched off": (by_value("true"), by_value("false")),
    "put under a switch that is off": (PLAIN, by_value("false")),
    "its subchart switched off": (in_subchart("true"), in_subchart("false")),
    "only at an install": (PLAIN, {"templates/crd.yaml": switched("and true .Release.IsInstall")}),
    "only if it is missing": (PLAIN, {"templates/crd.yaml": switched(f"not ({LOOKUP})")}),
    "only if it is missing, by a variable": (
        PLAIN,
        {"templates/crd.yaml": "{{- $found := " + LOOKUP + " }}\n" + switched("not $found")},
    ),
    "under a limit with an exponent": (PLAIN, {"templates/crd.yaml": switched("lt 0.5 1e-3")}),
    "made a hook": (PLAIN, HOOK),
    "no longer read": (READ, {"files/crd.yaml": CRD}),
    "moved out of a glob": (READ, {"other/crd.yaml": CRD, "templates/all.yaml": READER}),
    "no longer included": (INCLUDED, HELPER),
    "with its policy switched off": (kept_by_value("false"), IN_CRDS),
    "with other annotations": (annotated_by_values("{a: b}"), IN_CRDS),
    "with another policy": (
        {"templates/crd.yaml": annotated("    helm.sh/resource-policy: delete")},
        IN_CRDS,
    ),
    "only in the first revision": (
        PLAIN,
        {"templates/crd.yaml": switched("eq .Release.Revision 1")},
    ),
    "renamed by the values": (named_by_values("[lamp]"), named_by_values("[door]")),
    "overwritten by the next object": (glued("---\n"), glued("")),
    "with the policy as a label": (
        {"templates/crd.yaml": annotated(POLICY).replace("annotations", "labels")},
        IN_CRDS,
    ),
    "with the policy overwritten": (
        {"templates/crd.yaml": annotated(POLICY + "\n  annotations: {a: b}")},
        IN_CRDS,
    ),
    "with the policy only in some clusters": (
        {"templates/crd.yaml": annotated(switched(UNKNOWN, POLICY + "\n") + "    a: b")},
        IN_CRDS,
    ),
    "kept too late": (PLAIN, {"crds/crd.yaml": KEPT}),
}
# The CRD stays in the cluster.
HARMLESS = {
    "renamed": (PLAIN, {"templates/other/lamps.tpl": CRD}),
    "moved to a file that is read": (PLAIN, READ),
    "moved to a helper": (PLAIN, INCLUDED),
    "moved to a subchart": (PLAIN, in_subchart("true")),
    "put under a switch that is on": (PLAIN, by_value("true")),
    "included by a computed name": (
        PLAIN,
        {**HELPER, "templates/crd.yaml": '{{ include (print "c" "rd") . }}\n'},
    ),
    "in the shorter branch": (
        PLAIN,
        {"templates/crd.yaml": switched('lower ""', "# long\n" * 99 + "{{- else }}\n" + CRD)},
    ),
    "at an install or otherwise": (
        PLAIN,
        {"templates/crd.yaml": switched("or .Release.IsInstall true")},
    ),
    "under numbers in Go's spellings": (
        PLAIN,
        {"templates/crd.yaml": switched("and .5 (eq 1e-3 0.001) (eq 017 0xf 1_5) (lt -.5 +.5)")},
    ),
    "before the end of a document": (PLAIN, {**glued(""), "files/a.yaml": CRD + "...\n"}),
    "its name now computed": (PLAIN, named_by_values("[lamp]")),
    "if it is missing or ours": (
        PLAIN,
        {
            "templates/crd.yaml": f"{{{{- $crd := {LOOKUP} }}}}\n"
            + switched('or (not $crd) (hasKey $crd.metadata "annotations")')
        },
    ),
    "kept": ({"templates/crd.yaml": KEPT}, IN_CRDS),
    "kept and switched off": (by_value("true", KEPT), by_value("false", KEPT)),
    "kept by a switch": (kept_by_value("true"), IN_CRDS),
    "kept by the values": (annotated_by_values("{helm.sh/resource-policy: keep}"), IN_CRDS),
    "it was a hook": (HOOK, IN_CRDS),
    "it was in a ConfigMap too": ({**IN_CRDS, "templates/map.yaml": CONFIG_MAP}, IN_CRDS),
}


def write_chart(folder: Path, files: Chart, name: str) -> Path:
    for path, text in {"Chart.yaml": CHART, **files}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text.replace("NAME", name), "utf-8")
    return folder
