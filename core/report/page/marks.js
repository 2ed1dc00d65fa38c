// What stands out about a CRD. Its first mark gives its tile's colour, and that of its group.

const SELECTS = report.command === "select";

// The most urgent first. Each tone is a class in colours.css.
const MARKS = {
  over: { tone: "red", label: "over a limit" },
  error: { tone: "red", label: "with an error" },
  near: { tone: "amber", label: "near a limit" },
  warning: { tone: "amber", label: "with a warning" },
  fits: { tone: "green", label: "no longer over a limit" },
  added: { tone: "green", label: "new" },
  kept: { tone: "green", label: "kept" },
  changed: { tone: "blue", label: "changed" },
  gone: { tone: "grey", label: SELECTS ? "left out" : "gone" },
  same: { tone: "grey", label: COMPARES ? "of the same size" : "unchanged" },
};
const MARK_ORDER = Object.keys(MARKS);
const NEAR = 0.9; // as in ct_grid_add_share()

const findingsByCrd = groupBy(report.findings, (finding) => finding.crd);

// How much of each limit a cost takes. Crossplane's CRDs do not pass through `kubectl apply`.
function limitsOf(crd, cost) {
  const used = { apply: crd.generated ? 0 : cost.bytes, etcd: cost.etcd, CEL: cost.cel };
  return Object.entries(report.limits).map(([name, most]) => ({ name, most, used: used[name] }));
}

function fullestLimit(crd, cost = crd.after ?? crd) {
  return limitsOf(crd, cost).sort((a, b) => b.used / b.most - a.used / a.most)[0];
}

// As the command leaves the CRD. `brief` is for a tile with little room.
function limitMark(crd) {
  const { name, used, most } = fullestLimit(crd);
  const share = about(crd) + showPercent(used, most);
  if (used > most && name !== "CEL") {
    const brief = `${about(crd)}${showBytes(used - most)} over`;
    return { id: "over", text: `${brief} the ${name} limit`, brief };
  }
  const mark = { text: `${share} of the ${name} limit`, brief: share };
  if (used > most) return { id: "over", ...mark };
  const before = crd.after && !crd.isGone && fullestLimit(crd, crd.before);
  if (before && before.used > before.most) return { id: "fits", text: "now fits" };
  return used >= NEAR * most && { id: "near", ...mark };
}

function findingsMark(crd, severity) {
  const findings = findingsByCrd.get(crd.name) ?? [];
  const count = findings.filter((finding) => finding.severity === severity).length;
  return count > 0 && { id: severity, text: showCount(count, severity) };
}

function outcomeMark(crd) {
  if (!report.hasAfter) return null;
  if (crd.isNew) return { id: "added", text: MARKS.added.label };
  if (crd.isGone) return { id: "gone", text: MARKS.gone.label };
  if (SELECTS) return { id: "kept", text: crd.keptWhy ? `kept: ${crd.keptWhy}` : "kept" };
  const { before, after } = crd;
  if (before.bytes === after.bytes) return { id: "same", text: MARKS.same.label };
  if (COMPARES || !before.docs) return { id: "changed", text: MARKS.changed.label };
  const share = after.docs ? showPercent(after.docs, before.docs) : "none";
  return { id: "changed", text: `keeps ${share} of its docs` };
}

function marksOfCrd(crd) {
  const ofFindings = ["error", "warning"].map((severity) => findingsMark(crd, severity));
  return [limitMark(crd), ...ofFindings, outcomeMark(crd)].filter(Boolean);
}

// A mark for each one that the CRDs have, with their number.
function tally(crds) {
  return [...groupBy(crds.flatMap(marksOf), (mark) => mark.id)]
    .map(([id, marks]) => ({ id, text: `${showNumber(marks.length)} ${MARKS[id].label}` }));
}

function marksOf(node) {
  if (isInsideCrd(node)) return [];
  node.marks ??= (node.kind === "CRD" ? marksOfCrd(node) : tally(crdsOf(node)))
    .sort((a, b) => MARK_ORDER.indexOf(a.id) - MARK_ORDER.indexOf(b.id));
  return node.marks;
}

// Higher for a more urgent first mark; 0 without one.
function urgencyOf(node) {
  const [first] = marksOf(node);
  return first ? MARK_ORDER.length - MARK_ORDER.indexOf(first.id) : 0;
}

// A crowd has the tone of most of its parts.
function toneOf(node) {
  if (node.kind === "crowd") {
    return [...groupBy(node.children, toneOf)].sort((a, b) => b[1].length - a[1].length)[0][0];
  }
  return MARKS[marksOf(node)[0]?.id]?.tone ?? "blue";
}

function drawMarks(node) {
  return marksOf(node).map(({ id, text }) => element("span", `mark ${MARKS[id].tone}`, text));
}
