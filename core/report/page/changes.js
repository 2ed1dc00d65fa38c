// The changes that `diff` has found in what is in view, by class. For the whole set, the findings
// say the same more briefly.

const CLASS_TONE = { breaking: "red", risky: "amber", compatible: "blue", docs: "grey" };

// One change, with the versions of a CRD, or the CRDs of a group, in which it was made.
function drawChange([message, same], isOfOneCrd) {
  const names = same.map((change) =>
    isOfOneCrd ? change.version : shortName(crdsByName.get(change.crd)[0]));
  const places = [...new Set(names)].filter(Boolean);
  const where = places.length > 4 ? showCount(places.length, isOfOneCrd ? "version" : "CRD")
    : places.join(", ");
  const line = prose("p", "change", message);
  line.append(" ", element("span", "faint", where && `in ${where}`));
  return line;
}

function drawClass(className, changes, isOfOneCrd, isOpen) {
  const listed = changes.filter((change) => change.message);
  const folded = [...groupBy(listed, (change) => change.message)];
  const total = sumOf(changes, "count");
  const list = element("div");
  const item = element("details", `finding ${CLASS_TONE[className]}`,
    element("summary", "", element("b", "", className), ` (${showNumber(total)})`),
    list,
    drawSome(list, folded, NARROW.matches ? 3 : 8, (each) => drawChange(each, isOfOneCrd)));
  if (total > listed.length) {
    item.append(prose("p", "faint", `\`--all\` lists ${showNumber(total - listed.length)} more.`));
  }
  item.open = isOpen;
  return item;
}

function drawChanges() {
  const node = view.node.kind === "rest" ? view.node.parent : view.node;
  const byClass = groupBy(node === root ? [] : changesIn(node), (change) => change.className);
  const classes = Object.keys(CLASS_TONE).filter((name) => byClass.has(name));
  // On a narrow page they lie above the map, and must leave it room.
  const isOpen = (name) => name === classes[0] || (!NARROW.matches && name !== "docs");
  fill("changes", classes.length ? [
    element("h2", "", `Changes in ${shortName(node)}`),
    ...classes.map((name) => drawClass(name, byClass.get(name), Boolean(node.side), isOpen(name))),
  ] : []);
}
