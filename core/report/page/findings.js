// The findings about what is in view, and the commands that would shrink it.

const SEVERITY_TONE = { error: "red", warning: "amber", note: "blue" };
const NARROW = matchMedia("(max-width: 900px)"); // as in page.css

const crdsByName = groupBy(allCrds, (crd) => crd.name);
const copiesByName = groupBy(report.copies, ([name]) => report.names[name]);

// The files of the CRDs and of their copies, and the folders and archives that hold those.
function pathsOf(crds) {
  const paths = new Set();
  for (const crd of crds) {
    const copies = (copiesByName.get(crd.name) ?? []).map(([, file]) => report.names[file]);
    for (let path of [crd.file, ...copies]) {
      for (; path; path = path.replace(/\/?[^/]*$/, "")) paths.add(path);
    }
  }
  return paths;
}

// A finding that names no CRD is about a file, a chart or, without a place, the whole set.
function findingsAbout(node) {
  if (node === root) return report.findings;
  const crds = crdsOf(node);
  const names = new Set(crds.map((crd) => crd.name));
  const paths = pathsOf(crds);
  return ownFindings.filter(({ crd, file }) =>
    crdsByName.has(crd) ? names.has(crd) : !file || paths.has(file.replace(/\/+$/, "")));
}

// The label of an alternative says what it gives up, so it stands out.
function drawSentence([label, text, isCommand, isAlternative]) {
  const lead = prose("span", isAlternative ? "loss amber" : "", label);
  const sentence = isCommand ? element("div", "", drawCommand(text)) : prose("p", "", text);
  sentence.prepend(lead);
  return sentence;
}

function drawFinding(finding, isOpen) {
  const { severity, rule, message, body } = finding;
  const crd = crdsByName.get(finding.crd)?.[0];
  const folds = Boolean(crd) || body.length > 0;
  const heading = prose(folds ? "summary" : "p", "", message);
  heading.prepend(element("b", "", `${severity}[${rule}]`), " ");
  const item = element(folds ? "details" : "div", `finding ${SEVERITY_TONE[severity]}`, heading);
  item.toggleAttribute("open", folds && isOpen);
  // A message about a file does not say which, so that stays in sight.
  const place = finding.file ? element("span", "faint place", showPlace(finding)) : "";
  (crd ? item : heading).append(place);
  item.append(...body.map(drawSentence));
  if (crd && crd !== crdOf(view.node)) {
    item.append(button("link", "Show this CRD", () => zoomTo(crd)));
  }
  return item;
}

function drawFindings() {
  const scope = crdOf(view.node) ?? view.node;
  const findings = findingsAbout(scope);
  const list = element("div");
  // Those of one CRD are open, unless they must leave room for the map or the changes below them.
  const hasRoom = !NARROW.matches && (!DIFFS || scope === root);
  // Without a map, as for `validate`, the findings have the page to themselves.
  const areAlone = allCrds.length === 0;
  const isOpen = (finding) =>
    areAlone || (hasRoom && (scope.kind === "CRD" || finding === findings[0]));
  const more = drawSome(list, findings, areAlone ? 100 : NARROW.matches ? 2 : 6,
    (finding) => drawFinding(finding, isOpen(finding)));
  const title = scope === root ? "Findings" : `Findings for ${shortName(scope)}`;
  const heading = element("h2", "", `${title} (${showNumber(findings.length)})`);
  fill("findings", findings.length ? [heading, list, more] : []);
}

function drawLever({ action, loss, isAlternative, bytes, heap, isCommand, text }, node) {
  const saving = (metric, value) =>
    `${showSize(node, metric, value)} (${showPercent(value, node[metric])})`;
  const memory = heap > 0 ? `and ${saving("heap", heap)} of memory` : "but no memory";
  return element("div", "lever",
    element("b", "", action),
    prose("p", isAlternative ? "loss amber" : "faint", `gives up ${loss}`),
    element("p", "faint saving", `saves ${saving("bytes", bytes)} of JSON ${memory}`),
    isCommand ? drawCommand(text) : prose("p", "", text));
}

// A group has none: a command for it would have to be tried on its files.
function drawLevers() {
  const node = crdOf(view.node) ?? view.node;
  const levers = (node === root ? report.levers : node.levers ?? []).map(leverOf);
  const note = node === root ? report.leversNote ?? "" : "A command edits the whole file.";
  fill("levers", levers.length ? [
    element("h2", "", `Ways to shrink ${node === root ? "all CRDs" : shortName(node)}`),
    ...levers.map((lever) => drawLever(lever, node)),
    prose("p", "faint", `Each saving is that of its command alone. ${note}`),
  ] : []);
}
