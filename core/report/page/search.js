// Finds CRDs by name or kind, and fields by their path.

// The CRDs, versions and fields whose full name holds every word, in any case. What lies below a
// match holds the words too, and is left out.
function search(text) {
  const found = [];
  const visit = (node, name, wanted) => {
    const lower = name.toLowerCase();
    const missing = wanted.filter((word) => !lower.includes(word));
    if (!missing.length) return found.push(node);
    for (const child of childrenOf(node)) {
      visit(child, (node.kind === "field" ? `${name}.` : "") + shortName(child), missing);
    }
  };
  const words = text.toLowerCase().match(/\S+/g) ?? [];
  for (const crd of allCrds) visit(crd, `${crd.name} ${crd.objectKind}`, words);
  return found;
}
