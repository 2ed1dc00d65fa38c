"""Checks what code scanning asks of the SARIF on standard input, and prints its errors."""

import json
import sys

log = json.load(sys.stdin)
(run,) = log["runs"]
rules = run["tool"]["driver"]["rules"]
for rule in rules:
    assert all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help"))
(invocation,) = run["invocations"]
print(log["version"], "successful:", invocation["executionSuccessful"])
for result in run["results"]:
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
for entry in invocation["toolExecutionNotifications"] + run["results"]:
    if entry["level"] == "error":
        place = entry["locations"][0]["physicalLocation"]
        print(entry.get("ruleId"), place["artifactLocation"]["uri"])
