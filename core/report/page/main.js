// Draws the view, and turns events into changes of it.

const TITLE = `crdtrim ${report.command}`;
const choices = document.querySelectorAll(".choice button");

function drawCrumbs() {
  const last = subject();
  const crumb = (node) => node === last && !view.search
    ? element("b", "", shortName(node)) : button("link", shortName(node), () => zoomTo(node));
  fill("crumbs", allCrds.length ? ancestry(last).map(crumb) : []);
}

// Drawing replaces the element that has the focus. That goes to the one with the same id or, in the
// list or else the map, to the item that is in view or leads back to where the reader was.
function keepingFocus(redraw) {
  const had = document.activeElement;
  const wasInList = byId("list").contains(had) && !view.search;
  const left = subject();
  const previous = ancestry(left.kind === "crowd" ? left.children[0] : left);
  redraw();
  if (had.isConnected) return;
  if (had.id && byId(had.id)) return byId(had.id).focus();
  const items = itemsIn(byId(wasInList || view.search ? "list" : "map"));
  const holds = (item, nodes) => {
    const node = nodeOfItem.get(item);
    return (node.kind === "crowd" ? node.children : [node]).some((each) => nodes.includes(each));
  };
  const wanted = [[view.node], previous, [nodeOfItem.get(had)]];
  const found = wanted.map((nodes) => items.find((item) => holds(item, nodes))).find(Boolean);
  (found ?? items[0])?.focus();
}

function draw(change) {
  Object.assign(view, change);
  if (view.skip >= rankedParts(openNode()).length) view.skip = 0;
  showTip(null);
  for (const choice of choices) choice.ariaPressed = view[choice.name] === choice.value;
  if (byId("search").value.trim() !== view.search) byId("search").value = view.search;
  document.body.classList.toggle("searching", Boolean(view.search));
  byId("sides").hidden = !openNode().after || openNode().kind === "CRD";
  byId("tables").hidden = view.node !== root || Boolean(view.search);
  if (!view.search) drawMap();
  drawCrumbs();
  drawRanking();
  fill("figures", allCrds.length ? drawFigures(subject()) : []);
  drawChanges();
  drawFindings();
  drawLevers();
  document.title = view.node === root ? TITLE : `${fullName(view.node)} · ${TITLE}`;
}

// Back undoes a change, unless that replaces the last one.
function go(change, { replace } = {}) {
  keepingFocus(() => draw(change));
  const address = addressOfView();
  if (address.hash === location.hash) return;
  history[replace ? "replaceState" : "pushState"](null, "", address);
}

function zoomTo(node) {
  if (node.kind === "crowd") return go({ node: node.parent, skip: node.skip, search: "" });
  const staysOpen = node.parent === openNode() && !childrenOf(node).length && !view.search;
  go({ node, skip: staysOpen ? view.skip : 0, search: "" });
  byId("figures").scrollIntoView({ block: "nearest" });
}

function zoomOut() {
  const node = openNode();
  if (view.search) go({ search: "" });
  else if (node !== view.node) go({ node });
  else if (view.skip || node.parent) zoomTo(view.skip ? node : node.parent);
}

function listenToMap(map) {
  const nodeAt = (event) => nodeOfItem.get(event.target.closest(".tile"));
  moveWithArrows(map, tileBeside);
  map.addEventListener("click", (event) => nodeAt(event) && zoomTo(nodeAt(event)));
  map.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") showTip(nodeAt(event), event.clientX, event.clientY);
  });
  map.addEventListener("focusin", (event) => {
    const box = event.target.getBoundingClientRect();
    if (event.target.matches(":focus-visible")) {
      showTip(nodeAt(event), box.right - 16, box.bottom - 16);
    }
  });
  for (const type of ["pointerleave", "focusout"]) map.addEventListener(type, () => showTip(null));
}

// The first letter typed is a step in the history, and the others replace it.
function listenToSearch(input) {
  input.oninput = () => go({ search: input.value.trim() }, { replace: Boolean(view.search) });
  input.onkeydown = (event) => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    itemsIn(byId("list"))[0]?.focus();
  };
}

listenToMap(byId("map"));
listenToSearch(byId("search"));
moveWithArrows(byId("list"), rowBeside);
for (const choice of choices) {
  choice.onclick = () => go({ [choice.name]: choice.value, skip: 0 });
  if (choice.name === "side") choice.textContent = SIDE_NAME[choice.value];
}
addEventListener("keydown", (event) => {
  if (event.key === "Escape") zoomOut();
  else if (event.key === "/" && event.target !== byId("search")) byId("search").focus();
  else return;
  event.preventDefault();
});
addEventListener("popstate", () => keepingFocus(() => draw(viewOfAddress())));
addEventListener("resize", () => {
  if (!view.search) keepingFocus(drawMap);
});

byId("title").textContent = TITLE;
byId("outcome").replaceChildren(prose("span", "", report.outcome));
byId("tables").replaceChildren(...report.tables.map(drawGrid));
for (const id of ["controls", "left"]) byId(id).hidden = allCrds.length === 0;
draw(viewOfAddress());
