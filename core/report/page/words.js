// Figures and names, as text.

const COMPARES = ["verify", "diff"].includes(report.command);
const SIDE_NAME = COMPARES ? { before: "old", after: "new" } : { before: "before", after: "after" };

function showNumber(value) {
  return value.toLocaleString("en-US");
}

function showCount(value, noun) {
  return `${showNumber(value)} ${noun}${value === 1 ? "" : "s"}`;
}

// As ct_show_bytes() does, but no line breaks before the unit.
function showBytes(value) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  let unit = 0;
  for (; Math.abs(value) >= 1000 && unit + 1 < units.length; unit++) value /= 1024;
  return `${value.toFixed(unit && Math.abs(value) < 100 ? 1 : 0)}\u00a0${units[unit]}`;
}

// Only the whole is 100%, and only nothing is 0%.
function showPercent(part, whole) {
  if (part <= 0 || whole <= 0) return "0%";
  const rounded = Math.round(100 * part / whole);
  if (rounded > 10000) return ">10000%";
  return rounded ? `${rounded === 100 ? rounded + Math.sign(part - whole) : rounded}%` : "<1%";
}

// As ct_grid_add_change() does.
function showChange(before, after) {
  if (before === after || !before) return before === after ? "0%" : "new";
  const change = 100 * (after - before) / before;
  const rounded = Math.round(Math.abs(change));
  const isFine = rounded < 10 || (rounded === 100 && after > 0);
  return `${change > 0 ? "+" : ""}${change.toFixed(Number(isFine))}%`;
}

// What goes before a figure that is an estimate.
function about(node, figure) {
  return figure === "heap" || node.estimate ? "~" : "";
}

function showSize(node, metric, value) {
  return value ? about(node, metric) + showBytes(value) : "0";
}

function showGrowth(node, metric, value) {
  return showSize(node, metric, value).replace(/^~?(?=[1-9])/, "$&+");
}

function showPlace({ file, line }) {
  return line ? `${file}:${line}` : file;
}

// The end that the names of all groups share, such as ".upbound.io".
const SHARED_DOMAIN = allGroups.reduce((shared, group) => {
  while (!group.name.endsWith(shared)) shared = shared.replace(/^\.[^.]*/, "");
  return shared;
}, allGroups[0]?.name.replace(/^[^.]*/, ""));

function withoutEnd(text, end) {
  return end && text.endsWith(end) ? text.slice(0, -end.length) : text;
}

// The name within the parent. A field's is a segment of a FIELD, as ct_schema_path() writes it.
function shortName(node) {
  if (node.kind === "field") return node.name.replace(/[.:*\\]/g, "\\$&");
  return (node.kind === "CRD" ? withoutEnd(node.name, `.${node.group}`) : node.name) || "(no name)";
}

function tileName(node) {
  return node.kind === "API group" ? withoutEnd(node.name, SHARED_DOMAIN) : shortName(node);
}

function fieldPath(node) {
  return ancestry(node).filter((each) => each.kind === "field").map(shortName).join(".");
}

function fullName(node) {
  if (node.kind === "rest") return `${fullName(node.parent)}: its own text and smallest parts`;
  if (node.kind === "crowd") return `${fullName(node.parent)}: ${node.name}`;
  if (!isInsideCrd(node)) return node.name || "(no name)";
  return fullName(node.parent) + (node.parent.kind === "field" ? "." : " ") + shortName(node);
}
