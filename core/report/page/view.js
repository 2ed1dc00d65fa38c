// What the reader has chosen, and how the address holds it.

// `skip` is how many of the largest parts the map leaves out, to show the smaller ones. `sort` is
// a column of the list, with a minus for the reverse order.
const DEFAULTS = {
  metric: report.metric,
  side: DIFFS ? "after" : "before",
  list: "crds",
  sort: "",
  search: "",
  skip: 0,
};
const CHOICES = { metric: ["bytes", "heap"], side: SIDES, list: ["crds", "groups"] };

const view = { node: root, ...DEFAULTS };

function figuresOf(node) {
  return node[view.side] ?? node;
}

function weigh(node) {
  return figuresOf(node)[view.metric];
}

// Those with an area, largest first.
function rankedParts(node) {
  return partsOf(node).filter((part) => weigh(part) > 0).sort((a, b) => weigh(b) - weigh(a));
}

// The node whose parts the map and the list show. A leaf is shown among its siblings.
function openNode() {
  return childrenOf(view.node).length ? view.node : view.node.parent ?? root;
}

// All that the map and the list hold.
function wholeInView() {
  const node = openNode();
  return view.skip ? crowdOf(node, rankedParts(node).slice(view.skip), view.skip) : node;
}

// What the figures are about.
function subject() {
  return view.node === openNode() ? wholeInView() : view.node;
}

function addressOfView() {
  const query = new URLSearchParams();
  for (const node of ancestry(view.node)) {
    if (node.kind === "API group" && node === view.node) query.set("group", node.name);
    if (node.kind === "CRD") query.set("crd", node.name);
    if (node.kind === "version") query.set("version", node.name);
    if (node.kind === "field") query.set("field", fieldPath(node));
    if (node.kind === "rest") query.set("rest", 1);
  }
  for (const key in DEFAULTS) {
    if (view[key] !== DEFAULTS[key]) query.set(key, view[key]);
  }
  return new URL(`#${query}`, document.URL);
}

// Goes as far down as this report has the names, since the address may be that of an older one.
function nodeOfAddress(query) {
  const named = (nodes, name) => nodes.find((node) => node.name === name);
  let node = named(allCrds, query.get("crd"));
  if (!node) return named(root.children, query.get("group")) ?? root;
  const segments = query.get("field")?.match(/(\\.|[^.])+/gs) ?? [];
  for (const name of [query.get("version"), ...segments.map((at) => at.replace(/\\(.)/gs, "$1"))]) {
    const child = named(childrenOf(node), name);
    if (!child) break;
    node = child;
  }
  return query.has("rest") && childrenOf(node).length ? restOf(node) : node;
}

function viewOfAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const read = { node: nodeOfAddress(query) };
  for (const key in DEFAULTS) {
    const isValid = query.has(key) && (CHOICES[key]?.includes(query.get(key)) ?? true);
    read[key] = isValid ? query.get(key) : DEFAULTS[key];
  }
  return { ...read, skip: Math.max(0, parseInt(read.skip) || 0) };
}
