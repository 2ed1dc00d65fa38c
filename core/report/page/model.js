// The tree that the map shows: groups, CRDs, versions and fields. html.c has the layout of the
// rows. A node's children are made only when they are first asked for.

const report = JSON.parse(document.getElementById("data").textContent);
const FLAG = { served: 1, storage: 2, estimate: 4 };
const FIGURES = ["bytes", "docs", "heap", "docHeap", "nodes"];

function sumOf(nodes, figure) {
  return nodes.reduce((sum, node) => sum + node[figure], 0);
}

function totalled(node, nodes) {
  for (const figure of FIGURES) node[figure] = sumOf(nodes, figure);
  node.estimate = nodes.some((each) => each.estimate);
  return node;
}

function fromRow(kind, parent, row, served, firstChild) {
  const [name, bytes, docs, heap, nodes] = row;
  const docHeap = Math.min(heap, docs * report.heapPerDocKilobyte[Number(served)] / 1000);
  return {
    kind, parent, served, bytes, docs, heap, docHeap, nodes,
    name: report.names[name],
    estimate: parent.estimate,
    rows: row.slice(firstChild),
  };
}

function versionNode(crd, row) {
  const version = fromRow("version", crd, row, Boolean(row[5] & FLAG.served), 6);
  version.storage = Boolean(row[5] & FLAG.storage);
  return version;
}

function crdNode(group, row) {
  const crd = fromRow("CRD", group, row, true, 9);
  crd.estimate = Boolean(row[5] & FLAG.estimate);
  crd.etcd = row[7];
  crd.place = row[8];
  crd.children = crd.rows.map((version) => versionNode(crd, version));
  crd.docHeap = sumOf(crd.children, "docHeap");
  return crd;
}

function childrenOf(node) {
  node.children ??= node.rows.map((row) => fromRow("field", node, row, node.served, 5));
  return node.children;
}

// The children, and what the node holds beside them, largest first.
function partsOf(node, metric) {
  const children = childrenOf(node);
  const rest = { kind: "rest", name: "the rest", parent: node, estimate: node.estimate, rows: [] };
  for (const figure of FIGURES) rest[figure] = Math.max(0, node[figure] - sumOf(children, figure));
  return [...children, rest]
    .filter((part) => part[metric] > 0)
    .sort((a, b) => b[metric] - a[metric]);
}

// Stands for parts that are too small to draw; zooming into it shows them.
function crowdOf(parent, parts) {
  const name = `${parts.length.toLocaleString("en-US")} smaller`;
  return totalled({ kind: "crowd", name, parent, children: parts }, parts);
}

function ancestry(node) {
  return node ? [...ancestry(node.parent), node] : [];
}

function buildTree() {
  const root = { kind: "set", name: "All CRDs" };
  const groups = new Map();
  for (const row of report.crds) {
    const name = report.names[row[6]] || "(no group)";
    if (!groups.has(name)) {
      groups.set(name, { kind: "API group", name, parent: root, children: [] });
    }
    const group = groups.get(name);
    group.children.push(crdNode(group, row));
  }
  root.children = [...groups.values()].map((group) => totalled(group, group.children));
  return totalled(root, root.children);
}
