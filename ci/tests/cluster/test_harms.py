"""What `check` says of a CRD that installs and then hurts is what happens on a real server."""

import json

from generated import INTEGER, STRING, crd_of, record, rule, to_yaml
from harness import ClusterCase, Widget, url_of
from lib.cluster import Json, wait_until


class Harms(ClusterCase):
    def finding(self, crd: Json, rule_id: str) -> Json:
        findings: list[Json] = self.report("check", self.write("crd.yaml", crd))["findings"]
        self.assertEqual([each["rule"] for each in findings], [rule_id])
        return findings[0]

    def installed(self, crd: Json) -> Widget:
        self.create(crd)
        self.addCleanup(self.delete, crd)
        return Widget(self.cluster, crd)

    def shown_spec(self, crd: Json) -> Json:
        proof = self.finding(crd, "schema/unguarded-field")["details"][0]
        spec: Json = json.loads(proof[proof.index("{") :])["spec"]
        return spec

    def test_the_object_shown_for_an_unguarded_field_is_refused(self) -> None:
        check = rule("self.mode != 'dim' || self.watts < 40") | {"required": ["mode"]}
        crd = crd_of(record(spec=record(check, mode=STRING, watts=INTEGER)))
        spec, widget = self.shown_spec(crd), self.installed(crd)
        self.assert_status(widget.apply("v1", spec), 422, "no such key: watts")
        self.assert_status(widget.apply("v1", {**spec, "watts": 5}), 201)

    def test_an_unguarded_transition_rule_blocks_every_update(self) -> None:
        crd = crd_of(record(spec=record(rule("self.mode == oldSelf.mode"), mode=STRING)))
        spec, widget = self.shown_spec(crd), self.installed(crd)
        self.assert_status(widget.apply("v1", spec), 201)
        self.assert_status(widget.label("v1"), 422, "no such key: mode")

    def test_bare_metadata_keeps_no_labels(self) -> None:
        crd = crd_of(record(spec=record(metadata={"type": "object"})))
        self.finding(crd, "schema/pruned-metadata")
        widget = self.installed(crd)
        self.assert_status(widget.apply("v1", {}), 201)
        labels = {"spec": {"metadata": {"labels": {"room": "hall"}}}}
        self.assert_status(widget.patch("v1", labels), 200)
        self.assertEqual(widget.spec("v1"), {"metadata": {}})

    def test_suspicious_bounds_formats_and_columns(self) -> None:
        fields = record(
            huge={**INTEGER, "maximum": 2**63 - 1},
            halves={"type": "number", "multipleOf": 0.5},
            since={**STRING, "format": "date-tme"},
        )
        columns = [{"name": n, "type": "string", "jsonPath": f".spec.{n}"} for n in ("since", "to")]
        crd = crd_of(record(spec=fields), additionalPrinterColumns=columns)
        self.assertEqual(len(self.finding(crd, "schema/suspicious")["details"]), 3)
        widget = self.installed(crd)
        for name in "huge", "halves":
            self.assert_status(widget.apply("v1", {name: 4}), 422, f"spec.{name}")
        self.assert_status(widget.apply("v1", {"since": "never"}), 201)
        self.assert_status(widget.patch("v1", {"spec": {"to": "later"}}), 200)
        accept = {"Accept": "application/json;as=Table;g=meta.k8s.io;v=v1"}
        url = f"/apis/{crd['spec']['group']}/v1/widgets"
        (row,) = self.cluster.request("GET", url, None, accept).json()["rows"]
        self.assertEqual(row["cells"], ["one", "never", None])

    def test_helm_uninstall_deletes_the_crds_that_are_counted(self) -> None:
        lost, kept = crd_of(record()), crd_of(record())
        kept["metadata"]["annotations"] = {"helm.sh/resource-policy": "keep"}
        self.write("chart/Chart.yaml", "apiVersion: v2\nname: harms\nversion: 1.0.0\n")
        self.write("chart/templates/crds.yaml", f"{to_yaml(lost)}---\n{to_yaml(kept)}")
        (note,) = self.report("check", "chart")["findings"]
        self.assertIn("deletes 1 CRD,", note["message"])
        self.cluster.helm("install", "harms", self.folder / "chart", check=True)
        self.addCleanup(self.delete, kept)
        self.cluster.helm("uninstall", "harms", check=True)
        wait_until(lambda: self.cluster.request("GET", url_of(lost)).status == 404, "its deletion")
        self.assertNotIn("deletionTimestamp", self.live(kept)["metadata"])

    def test_a_duplicate_key_stops_kustomize_but_not_kubectl(self) -> None:
        path = self.write("crd.yaml", "kind: Other\n" + to_yaml(crd_of(record())))
        self.write("kustomization.yaml", "resources: [crd.yaml]\n")
        (finding,) = self.report("check", path)["findings"]
        self.assertIn("kustomize", finding["details"][0])
        self.cluster.kubectl("apply", "--dry-run=server", "-f", path, check=True)
        done = self.cluster.kubectl("apply", "--dry-run=server", "-k", self.folder)
        self.assertIn("already defined", done.stderr)
