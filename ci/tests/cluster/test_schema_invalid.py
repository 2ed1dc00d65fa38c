"""schema/invalid gives the API server's verdict. $MUTANTS sets how many CRDs are tried."""

import json
import os
import random

from harness import ClusterCase
from lib.cluster import Json
from mutations import base, mutant

MUTANTS = int(os.environ.get("MUTANTS", "1000"))


class SchemaInvalid(ClusterCase):
    def objections(self, crd: Json) -> list[str]:
        reply = self.dry_run(crd)
        if reply.status == 201:
            return []
        self.assertIn(reply.status, (400, 422), reply.body[:1000])
        causes = reply.json().get("details", {}).get("causes")
        if not causes:
            return [reply.json()["message"]]
        return [f"{each['field']}: {each['message']}" for each in causes]

    def findings(self, crds: list[Json]) -> list[str]:
        """For each CRD, the rule's message or nothing."""
        # Named, so that one that lacks much is not taken for a patch.
        paths = [self.write(f"{index}.json", json.dumps(crd)) for index, crd in enumerate(crds)]
        report = self.report("check", "--fail-on=never", *paths)
        self.assertEqual(len(report["crds"]), len(crds))
        messages = [""] * len(crds)
        for finding in report["findings"]:
            if finding["rule"] != "schema/invalid":
                continue
            for copy in (finding, *finding["also_in"]):
                messages[int(os.path.basename(copy["file"]).split(".")[0])] = finding["message"]
        return messages

    def test_both_accept_the_crds_before_mutation(self) -> None:
        crds = [base(random.Random(seed)) for seed in range(30)]
        for crd in crds:
            self.assert_status(self.dry_run(crd), 201)
        self.assertEqual(self.findings(crds), [""] * len(crds))

    def test_agrees_on_mutants(self) -> None:
        mutants = [mutant(seed) for seed in range(MUTANTS)]
        findings = self.findings([crd for crd, _ in mutants])
        disagreements = []
        for seed, ((crd, change), finding) in enumerate(zip(mutants, findings, strict=True)):
            objections = self.objections(crd)
            if bool(objections) != bool(finding):
                verdict = f"crdtrim: {finding}" if finding else f"server: {objections[0]:.400}"
                disagreements.append(f"seed {seed}: {change}\n    {verdict}")
        self.assertFalse(len(disagreements), "\n" + "\n".join(disagreements[:60]))
        # Agreement means little unless both verdicts are common.
        rejected = sum(map(bool, findings))
        self.assertTrue(MUTANTS / 5 < rejected < MUTANTS * 4 / 5, rejected)
