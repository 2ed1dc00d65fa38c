// What stands out about a CRD or, for `diff`, a part of one. The first mark gives a tile's colour.

const DIFFS = report.command === "diff";
const SELECTS = report.command === "select";

// The label of each mark, by its tone in colours.css, and the most urgent first.
const LABELS = {
  red: { breaking: "with a breaking change", over: "over a limit", error: "with an error" },
  amber: { risky: "with a risky change", near: "near a limit", warning: "with a warning" },
  green: { fits: "no longer over a limit", added: "new", kept: "kept" },
  blue: {
    excused: "with a change that is accepted or not in use",
    compatible: "with a compatible change",
    changed: "changed",
  },
  grey: {
    gone: SELECTS ? "left out" : "gone",
    docs: "changed only in documentation",
    same: report.command === "verify" ? "of the same size" : "unchanged",
  },
};
const MARKS = Object.fromEntries(Object.entries(LABELS).flatMap(
  ([tone, labels]) => Object.entries(labels).map(([id, label]) => [id, { tone, label }])));
const MARK_ORDER = Object.keys(MARKS);
const NEAR = 0.9; // as in ct_grid_add_share()

// The others say what the changes of `diff` say, for many CRDs at once.
const ownFindings = report.findings.filter((finding) => !finding.rule.startsWith("diff/"));
const findingsByCrd = groupBy(ownFindings, (finding) => finding.crd);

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

function counted(id, count, words) {
  return { id, count, text: `${showNumber(count)} ${words}` };
}

function findingsMark(crd, severity) {
  const findings = findingsByCrd.get(crd.name) ?? [];
  const count = findings.filter((finding) => finding.severity === severity).length;
  return count > 0 && { id: severity, count, text: showCount(count, severity) };
}

// Those at or below the node. One that the page does not list has no version or field.
function changesIn(node) {
  const names = new Set(crdsOf(node).map((crd) => crd.name));
  const changes = [...names].flatMap((name) => changesByCrd.get(name) ?? []);
  if (!changes.length || !isInsideCrd(node)) return changes;
  const version = ancestry(node).find((each) => each.kind === "version").name;
  const path = fieldPath(node);
  return changes.filter((change) =>
    change.version === version && (!path || `${change.field}.`.startsWith(`${path}.`)));
}

// Documentation is worth a mark only where nothing else has changed.
function changeMarks(node) {
  const markOf = (change) => change.isExcused ? "excused" : change.className;
  const byMark = groupBy(changesIn(node), markOf);
  if (byMark.size > 1) byMark.delete("docs");
  if (node.isNew) byMark.delete("compatible");
  const words = { excused: "accepted or not in use", docs: "in documentation" };
  return [...byMark].map(([id, same]) => counted(id, sumOf(same, "count"), words[id] ?? id));
}

function outcomeMark(crd) {
  if (!report.hasAfter) return null;
  if (crd.isNew) return { id: "added", text: MARKS.added.label };
  if (crd.isGone) return { id: "gone", text: MARKS.gone.label };
  if (changesByCrd.has(crd.name)) return null;
  if (SELECTS) return { id: "kept", text: crd.keptWhy ? `kept: ${crd.keptWhy}` : "kept" };
  const { before, after } = crd;
  if (before.bytes === after.bytes) return { id: "same", text: MARKS.same.label };
  if (COMPARES || !before.docs) return { id: "changed", text: MARKS.changed.label };
  const share = after.docs ? showPercent(after.docs, before.docs) : "none";
  return { id: "changed", text: `keeps ${share} of its docs` };
}

function marksOfCrd(crd) {
  const ofFindings = ["error", "warning"].map((severity) => findingsMark(crd, severity));
  return [limitMark(crd), ...ofFindings, ...changeMarks(crd), outcomeMark(crd)].filter(Boolean);
}

// A mark for each one that the CRDs have, with their number.
function tally(crds) {
  return [...groupBy(crds.flatMap(marksOf), (mark) => mark.id)]
    .map(([id, marks]) => counted(id, marks.length, MARKS[id].label));
}

// Whether it is new, or lies in something that is.
function isAdded(node) {
  if (node.kind === "CRD") return node.isNew;
  node.isAdded ??= isAdded(node.parent) || changesIn(node).some(({ kind, field }) =>
    kind === `${node.kind}-added` && field === fieldPath(node));
  return node.isAdded;
}

function findMarks(node) {
  if (!node.side) return tally(crdsOf(node));
  if (node.kind === "CRD") return marksOfCrd(node);
  if (!DIFFS) return [];
  const isNamed = node.kind === "version" || node.kind === "field";
  const own = isNamed ? changeMarks(node) : [];
  if (!isAdded(isNamed ? node : node.parent)) return own;
  return [...own.filter((mark) => mark.id !== "compatible"), { id: "added", text: "new" }];
}

function marksOf(node) {
  node.marks ??= findMarks(node)
    .sort((a, b) => MARK_ORDER.indexOf(a.id) - MARK_ORDER.indexOf(b.id));
  return node.marks;
}

// Higher for a more urgent first mark, and then for a higher count in it; 0 without a mark.
function urgencyOf(node) {
  const [first] = marksOf(node);
  if (!first) return 0;
  return MARK_ORDER.length - MARK_ORDER.indexOf(first.id) - 1 / (1 + (first.count ?? 1));
}

// A crowd has the tone of most of its parts.
function toneOf(node) {
  if (node.kind === "crowd") {
    return [...groupBy(node.children, toneOf)].sort((a, b) => b[1].length - a[1].length)[0][0];
  }
  return MARKS[marksOf(node)[0]?.id]?.tone ?? (DIFFS ? "grey" : "blue");
}

function drawMarks(node) {
  return marksOf(node).map(({ id, text }) => element("span", `mark ${MARKS[id].tone}`, text));
}
