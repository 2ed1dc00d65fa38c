// The list of what is in view, or of what the search finds.

const FIRST_ROWS = 25;
const FIRST_SORT = COMPARES || SELECTS ? "status" : "change"; // if the list has that column

// A column's `value` is what it sorts by, largest first. It is undefined where a row has none.
function sizeColumn(id, title, metric, figuresFor) {
  const value = (node) => figuresFor(node)?.[metric];
  return { id, title, value, show: (node) => showSize(node, metric, value(node)) };
}

function sideColumn(side) {
  const figuresFor = (node) => node[side] ?? (node.side === side ? node : undefined);
  return sizeColumn(side, SIDE_NAME[side], view.metric, figuresFor);
}

function growthOf(node) {
  return node.after[view.metric] - node.before[view.metric];
}

const CHANGE = {
  id: "change",
  title: "change",
  value: (node) => node.after && Math.abs(growthOf(node)),
  show: (node) => showGrowth(node, view.metric, growthOf(node)),
};

const DOCS = {
  id: "docs",
  title: "docs",
  value: (node) => node.after ? undefined : node.docs / (node.bytes || 1),
  show: (node) => showPercent(node.docs, node.bytes),
};

// A group shows its fullest CRD.
function limitShare(node) {
  if (isInsideCrd(node)) return undefined;
  const limits = crdsOf(node).map((crd) => fullestLimit(crd));
  return Math.max(...limits.map(({ used, most }) => used / most));
}

const LIMIT = {
  id: "limit",
  title: "limit",
  value: limitShare,
  show: (node) => about(node) + showPercent(limitShare(node), 1),
};

const STATUS = {
  id: "status",
  title: "status",
  className: "text",
  value: (node) => urgencyOf(node) || undefined,
  show: (node) => element("div", "marks", ...drawMarks(node)),
};

function figureColumns() {
  if (report.hasAfter) return [...SIDES.map(sideColumn), CHANGE, DOCS, LIMIT, STATUS];
  const own = (metric, title) => sizeColumn(metric, title, metric, (node) => node);
  return [own("bytes", "bytes"), DOCS, own("heap", "memory"), LIMIT, STATUS];
}

function listedNodes() {
  if (view.search) return search(view.search);
  const node = openNode();
  if (view.skip) return wholeInView().children;
  if (node === root && view.list === "crds") return allCrds;
  return partsOf(node).filter((part) => part.kind !== "rest" || part.bytes > 0);
}

function listedName(node) {
  return view.search || node.parent !== openNode() ? fullName(node) : shortName(node);
}

// Ties go to the greater change, and then to the larger. A search puts CRDs before fields.
function sorted(nodes, column, sign) {
  const keys = nodes.map((node) => ({ node, value: column.value(node) ?? -1 }));
  const byValue = column.id === "name"
    ? (a, b) => Number(a.value > b.value) - Number(a.value < b.value) : (a, b) => b.value - a.value;
  return keys.sort((a, b) =>
    Boolean(view.search) * (isInsideCrd(a.node) - isInsideCrd(b.node)) || sign * byValue(a, b) ||
    CHANGE.value(b.node) - CHANGE.value(a.node) || weigh(b.node) - weigh(a.node),
  ).map((key) => key.node);
}

function drawListHead(columns, sortedBy, sign, classOf) {
  const sorters = columns.map((column) => {
    const sort = column === sortedBy && sign > 0 ? `-${column.id}` : column.id;
    const sorter = button("link", column.title, () => go({ sort }, { replace: true }));
    sorter.id = `sort-${column.id}`;
    return sorter;
  });
  const row = drawRow("th", sorters, classOf);
  const isDescending = (sortedBy.id === "name") === (sign < 0);
  row.children[columns.indexOf(sortedBy)].ariaSort = isDescending ? "descending" : "ascending";
  return element("thead", "", row);
}

function drawListRow(node, columns, classOf) {
  const row = drawRow("td", columns.map(
    (column) => column.value(node) === undefined ? "" : column.show(node)), classOf);
  if (node === view.node) row.ariaCurrent = "true";
  return row;
}

function drawName(node) {
  const name = button("link item", listedName(node), () => zoomTo(node));
  name.tabIndex = -1;
  nodeOfItem.set(name, node);
  return name;
}

function listTitle(nodes) {
  const counts = [...groupBy(nodes, (node) => node.kind)].filter(([kind]) => kind !== "rest")
    .map(([kind, same]) => showCount(same.length, kind));
  return view.search ? `Found ${counts.join(", ") || "nothing"}` : counts.join(", ");
}

function drawRanking() {
  const nodes = listedNodes();
  const name = { id: "name", title: "name", className: "name", value: listedName, show: drawName };
  const columns = [name, ...figureColumns().filter(
    (column) => nodes.some((node) => column.value(node) !== undefined))];
  const classOf = (index) => columns[index].className ?? "figure";
  const wanted = [view.sort.replace(/^-/, ""), FIRST_SORT, view.metric, ...SIDES];
  const sortedBy = wanted.map((id) => columns.find((column) => column.id === id)).find(Boolean);
  const sign = view.sort === `-${sortedBy?.id}` ? -1 : 1;
  const ranked = sortedBy ? sorted(nodes, sortedBy, sign) : [];
  const body = element("tbody");
  const first = Math.max(FIRST_ROWS, ranked.indexOf(view.node) + 1);
  const more = drawSome(body, ranked, first, (node) => drawListRow(node, columns, classOf));
  const note = view.search && report.floor
    ? `The page lacks fields under ${showBytes(report.floor)}; \`--all\` adds them.` : "";
  byId("listed").textContent = listTitle(ranked);
  byId("levels").hidden =
    Boolean(view.search || view.skip) || openNode() !== root || allGroups.length < 2;
  byId("list").replaceChildren(
    prose("p", "faint", note),
    sortedBy ? element("table", "", drawListHead(columns, sortedBy, sign, classOf), body) : "",
    more);
  setTabStop(byId("list"), body.querySelector(".item"));
}
