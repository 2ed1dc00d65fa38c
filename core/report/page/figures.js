// A node's figures, for the node in view and for the tip at a tile.

function limitRows(crd, costs) {
  const sides = costs.map((cost) => limitsOf(crd, cost));
  return sides[0]
    .map(({ name }, index) => ({ name, limits: sides.map((side) => side[index]) }))
    .filter(({ limits }) => limits.some((limit) => limit.used > 0))
    .map(({ name, limits }) => [
      `${name} limit`,
      ...limits.map(({ used, most }) => used < 0 ? "?" : about(crd) + showPercent(used, most)),
    ]);
}

function countRow(node) {
  const crds = crdsOf(node);
  const counts = node.after
    ? [crds.filter((crd) => !crd.isNew), crds.filter((crd) => !crd.isGone)] : [crds];
  return ["CRDs", ...counts.map((each) => showNumber(each.length))];
}

// Each is a label, and one figure or those before and after.
function rowsOf(node) {
  const costs = node.after ? [node.before, node.after] : [node];
  const row = (label, figure, show) => [
    label, ...costs.map(show),
    ...node.after ? [showChange(node.before[figure], node.after[figure])] : [],
  ];
  const count = (label, figure) =>
    row(label, figure, (cost) => about(node) + showNumber(cost[figure]));
  const size = (label, figure) =>
    row(label, figure, (cost) => showSize(node, figure, cost[figure]));
  const rows = [
    count("bytes", "bytes"),
    node.after ? size("documentation", "docs")
      : ["documentation", showPercent(node.docs, node.bytes)],
    size("memory", "heap"),
    count("schema nodes", "nodes"),
  ];
  if (!node.side) rows.unshift(countRow(node));
  if (node.kind === "CRD") rows.push(...limitRows(node, costs));
  if (node.kind === "version") {
    rows.push(["served", node.served ? "yes" : "no"], ["storage", node.storage ? "yes" : "no"]);
  }
  return rows;
}

// The versions and fields that explain most of the change in a CRD's size.
function drawCauses(crd) {
  const classOf = (index) => index ? "figure" : "";
  const title = `${crd.after.bytes > crd.before.bytes ? "grew" : "shrank"} most in`;
  const nameOf = (index) => element("span", "", ...breakable(report.names[index]));
  const rows = crd.growth.map(([name, bytes]) =>
    drawRow("td", [nameOf(name), showGrowth(crd, "bytes", bytes)], classOf));
  return element("table", "causes", drawRow("th", [title, "bytes"], classOf), ...rows);
}

function drawFigures(node) {
  const classOf = (index) => index ? "figure" : "faint";
  const titles = node.after ? ["", SIDE_NAME.before, SIDE_NAME.after, "change"] : [];
  const table = element("table", "", ...node.after ? [drawRow("th", titles, classOf)] : []);
  for (const row of rowsOf(node)) {
    while (row.length < titles.length) row.push("");
    table.append(drawRow("td", row, classOf));
  }
  const crd = crdOf(node);
  return [
    element("h2", "", ...breakable(fullName(node))),
    element("p", "marks", ...node.side ? drawMarks(node) : []),
    table,
    element("p", "faint", crd ? showPlace(crd) : ""),
    element("p", "faint", node.keptBy ? `Kept because of ${node.keptBy}` : ""),
    node.growth?.length ? drawCauses(node) : "",
  ];
}

// Beside a point of the window, and inside the window.
function showTip(node, x, y) {
  const tip = byId("tip");
  fill("tip", node ? drawFigures(node) : []);
  const beside = (at, size, room) => Math.max(0, at + 16 + size < room ? at + 16 : at - 16 - size);
  tip.style.left = `${beside(x, tip.offsetWidth, document.documentElement.clientWidth)}px`;
  tip.style.top = `${beside(y, tip.offsetHeight, innerHeight)}px`;
}
