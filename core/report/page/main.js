// What is in focus, and the events that change it.

const byId = (id) => document.getElementById(id);
const map = byId("map");
const tip = byId("tip");
const view = { focus: buildTree(), metric: report.metric };

function crumb(node) {
  const button = element("button", "", shortName(node));
  button.disabled = node === view.focus;
  button.onclick = () => show({ focus: node });
  return button;
}

function legend() {
  const share = view.metric === "heap" ? "the memory that documentation takes" : "documentation";
  const folded = report.floor > 0
    ? ` Fields under ${showBytes(report.floor)} count in their parent.` : "";
  const before = report.rewrites ? " The map shows the CRDs as they were." : "";
  return `The hatched part of a tile is ${share}. Click to zoom in; Escape zooms out. ` +
    `~ marks an estimate.${folded}${before}`;
}

function show(change) {
  Object.assign(view, change);
  tip.hidden = true;
  byId("crumbs").replaceChildren(...ancestry(view.focus).map(crumb));
  byId("figures").textContent = factsOf(view.focus).map((fact) => fact.join(" ")).join(" · ");
  byId("legend").textContent = legend();
  for (const button of byId("metrics").children) {
    button.setAttribute("aria-pressed", button.dataset.metric === view.metric);
  }
  drawMap(map, view.focus, view.metric);
  drawFindings(byId("findings"), view.focus);
}

function nodeAt(event) {
  return nodeOfTile.get(event.target.closest(".tile"));
}

function zoomIn(event) {
  const node = nodeAt(event);
  if (node) show({ focus: childrenOf(node).length ? node : node.parent });
}

function showTip(event) {
  const node = nodeAt(event);
  tip.hidden = !node;
  if (!node) return;
  const facts = element("dl");
  for (const [label, value] of factsOf(node)) {
    facts.append(element("dt", "", label), element("dd", "", value));
  }
  const place = element("p", "note", node.place ?? "");
  tip.replaceChildren(element("b", "", fullName(node)), facts, place);
  const beside = (at, size, room) => Math.max(0, at + 16 + size < room ? at + 16 : at - 16 - size);
  tip.style.left = `${beside(event.clientX, tip.offsetWidth, innerWidth)}px`;
  tip.style.top = `${beside(event.clientY, tip.offsetHeight, innerHeight)}px`;
}

map.addEventListener("click", zoomIn);
map.addEventListener("mousemove", showTip);
map.addEventListener("mouseleave", () => { tip.hidden = true; });
map.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  zoomIn(event);
  map.firstChild?.focus();
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && view.focus.parent) show({ focus: view.focus.parent });
});
addEventListener("resize", () => drawMap(map, view.focus, view.metric));
for (const button of byId("metrics").children) {
  button.onclick = () => show({ metric: button.dataset.metric });
}

document.title = byId("title").textContent = `crdtrim ${report.command}`;
byId("outcome").replaceChildren(prose("span", "", report.outcome));
byId("tables").replaceChildren(...report.tables.map(drawTable));
for (const id of ["metrics", "where", "map", "legend"]) byId(id).hidden = report.crds.length === 0;
show({});
