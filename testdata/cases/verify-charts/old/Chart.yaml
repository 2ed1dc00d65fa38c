apiVersion: v2
name: chart
version: 1.0.0
appVersion: 1.10
description: >
  Folded.
unknown: key
dependencies:
- {name: sub, version: 1.0.0, condition: sub.enabled}
