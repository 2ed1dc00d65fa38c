"""The sets that are measured: those that the model is fitted to, and those that test it."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from ..cluster import Json, load_crds
from .generate import Recipe, generate
from .schema import PRESERVE, without_docs


@dataclass(frozen=True)
class Sample:
    """Every `step`th YAML file, from `start`, of a folder of real CRDs."""

    folder: str
    start: int = 0
    step: int = 1
    docs: bool = True
    pattern: str = "*.yaml"
    loosen: tuple[str, ...] = ()  # fields, for `strip --loosen`
    used_by: str = ""  # a folder of objects, for `strip --loosen-unused`


ALL = ("spec", "status")


FITTED: dict[str, Recipe | Sample] = {
    "many-open": Recipe(crds=48),
    "many-open-cluster-scoped": Recipe(crds=40, namespaced=False, status=False),
    "many-open-no-status": Recipe(crds=48, status=False),
    "many-small": Recipe(crds=40, nodes=40, description_bytes=80),
    "few-large": Recipe(crds=3, nodes=5000, description_bytes=100),
    "few-large-no-docs": Recipe(crds=3, nodes=5000),
    "long-docs": Recipe(crds=10, nodes=300, description_bytes=1500),
    "constrained": Recipe(crds=10, nodes=800, constrained=True),
    "many-versions": Recipe(crds=6, served=6, nodes=250, description_bytes=100),
    "equal-versions": Recipe(
        crds=6, served=3, equal_versions=True, nodes=600, description_bytes=100
    ),
    "equal-unserved": Recipe(
        crds=8, unserved=3, equal_versions=True, nodes=500, description_bytes=400
    ),
    "equal-no-docs": Recipe(crds=8, served=2, equal_versions=True, nodes=600),
    "unserved": Recipe(crds=8, unserved=5, nodes=800),
    "unserved-docs": Recipe(crds=8, unserved=5, nodes=200, description_bytes=700),
    "unserved-open": Recipe(crds=20, unserved=10),
    "unserved-small": Recipe(crds=30, unserved=5, nodes=10),
    "unserved-constrained": Recipe(crds=6, unserved=3, nodes=500, constrained=True),
    "unserved-cel": Recipe(crds=8, unserved=4, nodes=200, cel_nodes=25, rules_per_node=2),
    "cel-many-nodes": Recipe(crds=10, nodes=300, cel_nodes=40),
    "cel-many-rules": Recipe(crds=10, nodes=100, cel_nodes=4, rules_per_node=20),
    "cel-long-rules": Recipe(crds=10, nodes=100, cel_nodes=12, clauses_per_rule=20),
    "cel-medium-rules": Recipe(crds=10, served=2, nodes=100, cel_nodes=8, clauses_per_rule=6),
    "hidden": Recipe(crds=4, nodes=4000, hidden_by=PRESERVE),
    "hidden-docs": Recipe(crds=10, nodes=300, description_bytes=1500, hidden_by=PRESERVE),
    "hidden-versions": Recipe(
        crds=6, served=3, nodes=300, description_bytes=600, hidden_by="nullable"
    ),
    "hidden-constrained": Recipe(crds=10, nodes=800, constrained=True, hidden_by="nullable"),
    "hidden-defaults": Recipe(crds=6, nodes=2000, loosened=True),
    "upjet-aws-a": Sample("upjet-aws", start=0, step=49),
    "upjet-aws-b": Sample("upjet-aws", start=1, step=28),
    "upjet-aws-c-no-docs": Sample("upjet-aws", start=2, step=49, docs=False),
    "prometheus-operator": Sample("prometheus-operator"),
    "prometheus-operator-no-docs": Sample("prometheus-operator", docs=False),
    "cluster-api": Sample("cluster-api"),
    "cluster-api-no-docs": Sample("cluster-api", docs=False),
    "argo-workflows-no-docs": Sample("argo-workflows", docs=False),
}

# No CRD of these is in a fitted set. All upjet-aws steps are multiples of 7, so samples whose
# starts differ modulo 7 are disjoint.
ORDINARY: dict[str, Recipe | Sample] = {
    "gateway-api": Sample("gateway-api"),
    "gateway-api-no-docs": Sample("gateway-api", docs=False),
    "cert-manager": Sample("cert-manager"),
    "cert-manager-no-docs": Sample("cert-manager", docs=False),
    "external-secrets": Sample("external-secrets"),
    "grafana-operator": Sample("grafana-operator"),
    "upjet-aws-d": Sample("upjet-aws", start=3, step=49),
    "upjet-aws-e-no-docs": Sample("upjet-aws", start=4, step=49, docs=False),
    "upjet-aws-f": Sample("upjet-aws", start=5, step=14),
    "mixed": Recipe(crds=12, served=2, unserved=1, nodes=350, description_bytes=150, cel_nodes=6),
}

# No loosened form of a real CRD is fitted, though the originals of some are.
LOOSENED: dict[str, Recipe | Sample] = {
    "argo-workflows-loosened-no-docs": Sample("argo-workflows", docs=False, loosen=ALL),
    "argo-workflows-shaken": Sample("argo-workflows", used_by="argo-workflows-objects"),
    "prometheus-operator-loosened-no-docs": Sample("prometheus-operator", docs=False, loosen=ALL),
    "prometheus-operator-shaken": Sample("prometheus-operator", used_by="kube-prometheus-objects"),
    "prometheus-operator-deep": Sample("prometheus-operator", loosen=("spec.*.*.*",)),
    "cluster-api-loosened": Sample("cluster-api", loosen=ALL),
    "external-secrets-loosened": Sample("external-secrets", loosen=ALL),
    "gateway-api-loosened": Sample("gateway-api", loosen=ALL),
    "grafana-operator-loosened": Sample("grafana-operator", loosen=ALL),
    "upjet-aws-d-loosened-no-docs": Sample("upjet-aws", start=3, step=49, docs=False, loosen=ALL),
    "upjet-aws-ec2-status": Sample("upjet-aws", pattern="ec2.aws.upbound.io_*", loosen=("status",)),
}

SETS = FITTED | ORDINARY | LOOSENED
# Gateway API and the Grafana operator have CEL that the oldest server refuses.
ON_OLDEST = (
    "cert-manager",
    "external-secrets",
    "upjet-aws-d",
    "mixed",
    "argo-workflows-loosened-no-docs",
    "prometheus-operator-shaken",
    "external-secrets-loosened",
    "upjet-aws-d-loosened-no-docs",
)

# The sets whose peaks are measured. As above, no CRD of a held-out set is in a fitted one.
PEAKS_FITTED = {
    name: SETS[name]
    for name in (
        "upjet-aws-b",
        "prometheus-operator",
        "argo-workflows-no-docs",
        "cluster-api",
        "upjet-aws-c-no-docs",
        "many-small",
    )
}
PEAKS_HELD_OUT = {
    **{name: SETS[name] for name in ("upjet-aws-f", "gateway-api", "external-secrets")},
    "upjet-aws-g": Sample("upjet-aws", start=6, step=7, pattern="[a-l]*.yaml"),
}

# These are installed as inactive ManagedResourceDefinitions, of which DEFINER is the CRD.
DEFINER = Sample("crossplane", pattern="*_managedresourcedefinitions.yaml")
DEFINITIONS_FITTED: dict[str, Recipe | Sample] = {
    "inactive-upjet-aws-a": Sample("upjet-aws", start=0, step=7),
    "inactive-upjet-aws-b-no-docs": Sample("upjet-aws", start=1, step=7, docs=False),
    "inactive-prometheus-operator": Sample("prometheus-operator"),
}
DEFINITIONS_HELD_OUT: dict[str, Recipe | Sample] = {
    "inactive-upjet-aws-c": Sample("upjet-aws", start=2, step=7),
    "inactive-upjet-aws-v1": Sample("upjet-aws-v1.23"),
    "inactive-upjet-aws": Sample("upjet-aws"),  # for its scale; it has the fitted samples in it
}
DEFINITIONS = DEFINITIONS_FITTED | DEFINITIONS_HELD_OUT
PEAKS = PEAKS_FITTED | PEAKS_HELD_OUT | DEFINITIONS


def build(source: Recipe | Sample, real: Path) -> list[Json]:
    """The CRDs of a set. `real` holds the folders that samples name."""
    if isinstance(source, Recipe):
        return generate(source)
    folder = real / source.folder
    # A kubebuilder project keeps whole CRDs in bases/, beside patches of them.
    files = sorted([*folder.glob(source.pattern), *folder.glob(f"bases/{source.pattern}")])
    files = [file for file in files if not file.name.startswith("kustomiz")]
    chosen = files[source.start :: source.step]
    if not chosen:
        raise ValueError(f"{folder} has no CRDs to sample")
    crds = load_crds(*chosen)
    flags = [f"--loosen={field}" for field in source.loosen]
    if source.used_by:
        flags += ["--loosen-unused", f"--used-by={real / source.used_by}"]
    if flags:
        crds = _strip(crds, flags)
    return crds if source.docs else [without_docs(crd) for crd in crds]


def _strip(crds: list[Json], flags: list[str]) -> list[Json]:
    """What `crdtrim strip` makes of them. A refused edit is an error."""
    done = subprocess.run(
        [os.environ.get("CRDTRIM", "crdtrim"), "strip", "--no-config", *flags, "-"],
        input="\n---\n".join(json.dumps(crd, ensure_ascii=False) for crd in crds).encode(),
        capture_output=True,
    )
    if done.returncode != 0:
        raise ValueError(done.stderr.decode(errors="replace").strip())
    return load_crds(stdin=done.stdout)
