"""Turns a JSON report on standard input into the action's numeric outputs."""

import json
import sys
from collections import Counter
from typing import Any


def outputs(report: dict[str, Any]) -> dict[str, int]:
    severities = Counter(finding["severity"] for finding in report["findings"])
    classes = Counter(each["class"] for each in report.get("changes", []) if not each["accepted"])
    objects = Counter(report["total"].get("objects", {}))
    before = report["total"]["cost"]
    after = report["total"].get("cost_after", before)
    return {
        "errors": severities["error"],
        "warnings": severities["warning"],
        "notes": severities["note"],
        "breaking": classes["breaking"],
        "risky": classes["risky"],
        "valid": objects["valid"],
        "invalid": objects["invalid"],
        "unchecked": objects["unchecked"],
        "without-crd": objects["without_crd"],
        "crds": before["crds"],
        "apply-bytes": before["apply_bytes"],
        "heap-bytes": before["heap_bytes"],
        "saved-bytes": before["apply_bytes"] - after["apply_bytes"],
    }


if __name__ == "__main__":
    for name, value in outputs(json.load(sys.stdin.buffer)).items():
        print(f"{name}={value}")
