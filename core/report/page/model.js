// The tree that the page shows: groups, CRDs, versions and fields. html.c has the layout of the
// rows. A node's children are made only when they are first asked for.
//
// Every node has the FIGURES. If the command rewrites or compares, a CRD and all above it also have
// them `before` and `after`; versions and fields are known on one side only, their `side`.

const report = JSON.parse(document.getElementById("data").textContent);
const FLAG = { served: 1, storage: 2, estimate: 4, generated: 8, fieldsAreAfter: 16, inactive: 32 };
const FIGURES = ["bytes", "docs", "heap", "docHeap", "nodes"];
const SIDES = ["before", "after"];

function sumOf(nodes, figure) {
  return nodes.reduce((sum, node) => sum + node[figure], 0);
}

function totalsOf(nodes) {
  return Object.fromEntries(FIGURES.map((figure) => [figure, sumOf(nodes, figure)]));
}

function totalled(node, nodes) {
  Object.assign(node, totalsOf(nodes));
  node.estimate = nodes.some((each) => each.estimate);
  for (const side of SIDES) {
    if (nodes[0]?.[side]) node[side] = totalsOf(nodes.map((each) => each[side]));
  }
  return node;
}

function fromRow(kind, parent, row, served, firstChild) {
  const [name, bytes, docs, heap, nodes] = row;
  const rate = report.heapPerDocKilobyte[parent.inactive ? 2 : Number(served)];
  const docHeap = Math.min(heap, docs * rate / 1000);
  return {
    kind, parent, served, bytes, docs, heap, docHeap, nodes,
    name: report.names[name],
    estimate: parent.estimate,
    inactive: parent.inactive,
    side: parent.side,
    rows: row.slice(firstChild),
  };
}

function versionNode(crd, row) {
  const version = fromRow("version", crd, row, Boolean(row[5] & FLAG.served), 6);
  version.storage = Boolean(row[5] & FLAG.storage);
  return version;
}

function costOf(row, heapPerDocByte) {
  const [bytes, docs, heap, nodes, etcd, cel] = row ?? [0, 0, 0, 0, 0, 0];
  return { bytes, docs, heap, nodes, etcd, cel, docHeap: Math.min(heap, docs * heapPerDocByte) };
}

function leverOf([action, loss, isAlternative, bytes, heap, isCommand, ...words]) {
  const text = words.map((word) => report.names[word]).join(" ");
  const named = { action: report.names[action], loss: report.names[loss] };
  return { ...named, isAlternative, bytes, heap, isCommand, text };
}

function crdNode(row) {
  const [name, group, kind, file, line, flags, before, after, why, by, growth, levers] = row;
  const crd = {
    kind: "CRD", line, growth, levers,
    name: report.names[name],
    group: report.names[group] || "(no group)",
    objectKind: report.names[kind],
    file: report.names[file],
    keptWhy: report.names[why],
    keptBy: report.names[by],
    estimate: Boolean(flags & FLAG.estimate),
    generated: Boolean(flags & FLAG.generated),
    inactive: Boolean(flags & FLAG.inactive),
    side: flags & FLAG.fieldsAreAfter ? "after" : "before",
    isNew: !before,
    isGone: report.hasAfter && !after?.[0], // it has no bytes, even if its definition stays
  };
  crd.children = row.slice(12).map((version) => versionNode(crd, version));
  const rate = sumOf(crd.children, "docHeap") / (sumOf(crd.children, "docs") || 1);
  const sides = { before: costOf(before, rate), after: costOf(after, rate) };
  return Object.assign(crd, sides[crd.side], report.hasAfter ? sides : {});
}

// One without a message stands for `count` that the page does not list.
function changeOf([crd, className, isExcused, count, ...texts]) {
  const [kind, version, field, message] = texts.map((text) => report.names[text]);
  return {
    crd: report.names[crd], className: report.names[className],
    isExcused, count, kind, version, field, message,
  };
}

function childrenOf(node) {
  node.children ??= node.rows.map((row) => fromRow("field", node, row, node.served, 5));
  return node.children;
}

// Whether it is a version, a field or a part of one.
function isInsideCrd(node) {
  return Boolean(node.side) && node.kind !== "CRD";
}

// What a CRD, a version or a field holds beside its children.
function restOf(node) {
  if (node.rest) return node.rest;
  const { estimate, side } = node;
  node.rest = { kind: "rest", name: "the rest", parent: node, estimate, side, children: [] };
  const inChildren = totalsOf(childrenOf(node));
  for (const figure of FIGURES) node.rest[figure] = Math.max(0, node[figure] - inChildren[figure]);
  return node.rest;
}

function partsOf(node) {
  return node.side ? [...childrenOf(node), restOf(node)] : node.children;
}

// Stands for the parts that are left once the `skip` largest are drawn.
function crowdOf(parent, parts, skip) {
  const name = `${showNumber(parts.length)} smaller`;
  return totalled({ kind: "crowd", name, parent, skip, side: parent.side, children: parts }, parts);
}

function ancestry(node) {
  return node ? [...ancestry(node.parent), node] : [];
}

function crdOf(node) {
  return ancestry(node).find((each) => each.kind === "CRD");
}

// The CRDs that the node holds, is, or lies in.
function crdsOf(node) {
  return node.side ? [crdOf(node)] : node.children.flatMap(crdsOf);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function branch(kind, name, children) {
  const node = { kind, name, children };
  for (const child of children) child.parent = node;
  return totalled(node, children);
}

const allCrds = report.crds.map(crdNode);
const changesByCrd = groupBy(report.changes.map(changeOf), (change) => change.crd);
const allGroups = [...groupBy(allCrds, (crd) => crd.group)]
  .map(([name, crds]) => branch("API group", name, crds));
// A group that is the whole set would only be one more click.
const root = branch("set", "All CRDs", allGroups.length > 1 ? allGroups : allCrds);
