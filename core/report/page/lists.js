// The tables and the findings below the map.

const FINDINGS_AT_A_TIME = 50;

function drawTable({ title, note, columns, cells }) {
  const table = element("table");
  const addRow = (tag, texts) => table.insertRow().append(
    ...texts.map((text, index) => element(tag, columns[index].right ? "right" : "", text)));
  if (columns.some((column) => column.title)) addRow("th", columns.map((column) => column.title));
  for (let at = 0; at < cells.length; at += columns.length) {
    addRow("td", cells.slice(at, at + columns.length));
  }
  const section = element("section");
  section.append(element("h2", "", title), table, prose("p", "note", note ?? ""));
  return section;
}

// Messages put code between backticks.
function prose(tag, className, text) {
  const made = element(tag, className);
  made.append(...text.split(/`([^`]*)`/).map(
    (piece, index) => index % 2 ? element("code", "", piece) : piece));
  return made;
}

function drawFinding({ severity, rule, place, message, body }) {
  const item = element("li", severity);
  const heading = prose("p", "message", message);
  heading.prepend(element("b", "", `${severity}[${rule}]`), " ");
  item.append(heading);
  if (place) item.append(element("p", "note", place));
  for (const [label, text, isCommand] of body) {
    const line = element("p", "", label);
    line.append(isCommand ? element("code", "", text) : prose("span", "", text));
    item.append(line);
  }
  return item;
}

// Shows the findings on the CRDs in focus.
function drawFindings(section, focus) {
  const scope = ancestry(focus).findLast((node) => ["CRD", "API group"].includes(node.kind));
  const crds = scope?.kind === "CRD" ? [scope] : scope?.children ?? [];
  const names = new Set(crds.map((crd) => crd.name));
  const findings = report.findings.filter((finding) => !scope || names.has(finding.crd));
  const title = scope ? `Findings in ${scope.name}` : "Findings";
  const list = element("ul");
  const more = element("button", "", "Show more");
  more.onclick = () => {
    const shown = list.childElementCount;
    list.append(...findings.slice(shown, shown + FINDINGS_AT_A_TIME).map(drawFinding));
    more.hidden = list.childElementCount === findings.length;
  };
  more.onclick();
  section.hidden = findings.length === 0;
  const heading = element("h2", "", `${title} (${showNumber(findings.length)})`);
  section.replaceChildren(heading, list, more);
}
