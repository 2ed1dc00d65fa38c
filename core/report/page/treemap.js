// Draws the few levels below the node in focus, so the work follows the window's size and not the
// number of CRDs.

const HUES = [212, 168, 36, 262, 96, 8, 190, 322];
const LEVELS = 3;
const HEADER = 18; // pixels, as are the rest
const PADDING = 2;
const LEAST_AREA = 150;
const LEAST_TO_NEST = { width: 48, height: 44 };
const LEAST_TO_LABEL = { width: 40, height: 17 };
const LEAST_FOR_FIGURE = { width: 60, height: 34 };
const ALWAYS_DRAWN = 40; // of the parts of the focus, however small

const nodeOfTile = new WeakMap();

function holds(box, least) {
  return box.width >= least.width && box.height >= least.height;
}

function dominates(node, metric) {
  return node[metric] >= 0.9 * node.parent[metric];
}

function visibleParts(node, metric, box, atLeast) {
  const parts = partsOf(node, metric);
  const least = LEAST_AREA * sumOf(parts, metric) / (box.width * box.height);
  const drawn = Math.max(atLeast, parts.filter((part) => part[metric] >= least).length);
  if (parts.length <= drawn + 1) return parts;
  return [...parts.slice(0, drawn), crowdOf(node, parts.slice(drawn))]
    .sort((a, b) => b[metric] - a[metric]);
}

function drawLabel(node, metric, box) {
  const label = element("div", "label");
  label.append(element("b", "", shortName(node)), " ");
  if (holds(box, LEAST_FOR_FIGURE)) label.append(element("span", "", showMetric(node, metric)));
  return label;
}

function drawTile(node, metric, box, level) {
  const tile = element("div", "tile");
  nodeOfTile.set(tile, node);
  tile.style.cssText =
    `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
  if (holds(box, LEAST_TO_LABEL)) tile.append(drawLabel(node, metric, box));
  const nests = level < LEVELS && node.kind !== "crowd" && holds(box, LEAST_TO_NEST);
  if (nests && childrenOf(node).length) {
    const inside = {
      x: PADDING, y: HEADER, width: box.width - 2 * PADDING, height: box.height - HEADER - PADDING,
    };
    tile.classList.add("parent");
    tile.append(...drawParts(node, metric, inside, level, 1));
  } else {
    const docs = metric === "heap" ? node.docHeap : node.docs;
    tile.style.setProperty("--docs", `${100 * docs / node[metric]}%`);
  }
  return tile;
}

function drawParts(node, metric, bounds, level, atLeast) {
  const parts = visibleParts(node, metric, bounds, atLeast);
  const boxes = squarify(parts.map((part) => part[metric]), bounds);
  // A part that is nearly the whole adds nothing to read, so it takes up no level.
  return parts.map((part, index) =>
    drawTile(part, metric, boxes[index], dominates(part, metric) ? level : level + 1));
}

function drawMap(map, focus, metric) {
  const bounds = { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight };
  const tiles = drawParts(focus, metric, bounds, 0, ALWAYS_DRAWN);
  tiles.forEach((tile) => {
    tile.tabIndex = 0;
    tile.setAttribute("role", "button");
    tile.setAttribute("aria-label", fullName(nodeOfTile.get(tile)));
  });
  // Colour tells apart the first level that has something to tell apart.
  let coloured = tiles;
  while (coloured[0]?.matches(".parent") && dominates(nodeOfTile.get(coloured[0]), metric)) {
    coloured = coloured[0].querySelectorAll(":scope > .tile");
  }
  coloured.forEach((tile, index) => tile.style.setProperty("--hue", HUES[index % HUES.length]));
  map.replaceChildren(...tiles);
}
