// Figures and elements. Users' text reaches the page only through element(), as text.

function element(tag, className = "", text = "") {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.textContent = text;
  return made;
}

function showNumber(value) {
  return value.toLocaleString("en-US");
}

// As ct_show_bytes() does.
function showBytes(value) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  let unit = 0;
  for (; value >= 1000 && unit + 1 < units.length; unit++) value /= 1024;
  return `${value.toFixed(unit && value < 100 ? 1 : 0)} ${units[unit]}`;
}

// Only the whole is 100%.
function showPercent(part, whole) {
  const rounded = whole > 0 ? Math.round(100 * part / whole) : 0;
  return `${rounded === 100 ? rounded + Math.sign(part - whole) : rounded}%`;
}

function showMetric(node, metric) {
  return (metric === "heap" || node.estimate ? "~" : "") + showBytes(node[metric]);
}

// Inside its group, a CRD need not repeat the group's name.
function shortName(node) {
  const suffix = `.${node.parent?.name}`;
  return node.kind === "CRD" && node.name.endsWith(suffix)
    ? node.name.slice(0, -suffix.length) : node.name;
}

function fullName(node) {
  if (node.kind === "rest") return `${fullName(node.parent)}: its own text and smallest parts`;
  if (node.kind === "crowd") return `${fullName(node.parent)}: ${node.name}`;
  if (node.kind !== "version" && node.kind !== "field") return node.name;
  return fullName(node.parent) + (node.parent.kind === "field" ? "." : " ") + node.name;
}

// Pairs of a label and a value.
function factsOf(node) {
  const about = node.estimate ? "~" : "";
  const facts = [
    ["bytes", about + showNumber(node.bytes)],
    ["documentation", showPercent(node.docs, node.bytes)],
    ["memory", showMetric(node, "heap")],
    ["schema nodes", about + showNumber(node.nodes)],
  ];
  if (node.kind === "API group") facts.push(["CRDs", showNumber(node.children.length)]);
  if (node.kind === "version") {
    facts.push(["served", node.served ? "yes" : "no"], ["storage", node.storage ? "yes" : "no"]);
  }
  if (node.kind === "CRD" && report.applyLimit) {
    facts.push(["apply limit", about + showPercent(node.bytes, report.applyLimit)]);
  }
  if (node.kind === "CRD" && report.etcdLimit) {
    facts.push(["etcd limit", about + showPercent(node.etcd, report.etcdLimit)]);
  }
  return facts;
}
