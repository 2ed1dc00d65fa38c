// Draws the few levels below the open node, so the work follows the window's size and not the
// number of CRDs.

const LEVELS = 3;
const WIDE = 2; // the ideal ratio of a tile's width to its height: names need width
const HEADER = 18; // pixels, as are the rest
const PADDING = 2;
const LEAST_AREA = 150;
const LEAST_AREA_TO_NAME = 3400;
const LEAST_TO_NAME = { width: 56, height: 18 };
const LEAST_TO_NEST = { width: 48, height: 48 };
const FOOT = 34; // the height of the tile that holds all that is too small to be named
const LEAST_FOOT_WIDTH = 160;

// What each tile, and each row of the list, stands for.
const nodeOfItem = new WeakMap();

function holds(box, least) {
  return box.width >= least.width && box.height >= least.height;
}

// Stands for the parts from `start` on, if there are any.
function tailOf(node, parts, start) {
  return parts.length > start + 1 ? crowdOf(node, parts.slice(start), start) : parts[start];
}

function innerParts(node, box) {
  const parts = rankedParts(node);
  const least = LEAST_AREA * weigh(node) / (box.width * box.height);
  const drawn = Math.max(1, parts.filter((part) => weigh(part) >= least).length);
  return [...parts.slice(0, drawn), tailOf(node, parts, drawn)].filter(Boolean)
    .sort((a, b) => weigh(b) - weigh(a));
}

// The parts from `skip` on that have room for their names, and the foot for the others.
function outerParts(node, skip, box) {
  const parts = rankedParts(node);
  const above = { x: 0, y: 0, width: box.width, height: box.height - FOOT };
  const share = LEAST_AREA_TO_NAME / (above.width * above.height);
  let end = skip;
  for (let sum = 0; end < parts.length; end++) {
    sum += weigh(parts[end]);
    if (end > skip && weigh(parts[end]) < share * sum) break;
  }
  const hasSliver = () => squarify(parts.slice(skip, end).map(weigh), above, WIDE)
    .some((tile) => !holds(tile, LEAST_TO_NAME));
  while (end > skip + 1 && hasSliver()) end--;
  return { named: parts.slice(skip, end), foot: tailOf(node, parts, end) };
}

// A leaf in view must have a tile, so the map enters the crowds that hide it.
function partsInView(box) {
  const parts = outerParts(openNode(), view.skip, box);
  if (parts.foot?.kind !== "crowd" || !parts.foot.children.includes(view.node)) return parts;
  view.skip = parts.foot.skip;
  return partsInView(box);
}

// Whether hatching shows what the command removes. Otherwise it shows documentation.
function hatchesLoss(node) {
  return Boolean(node.after) && view.side === "before";
}

function hatchedShare(node) {
  if (hatchesLoss(node)) return Math.max(0, 1 - node.after[view.metric] / weigh(node));
  return figuresOf(node)[view.metric === "heap" ? "docHeap" : "docs"] / weigh(node);
}

// A CRD that has two sides is one tile, since its fields have only one.
function showsInside(node, box, level) {
  return level < LEVELS && node.kind !== "crowd" && !(node.kind === "CRD" && node.after) &&
    holds(box, LEAST_TO_NEST) && childrenOf(node).length > 0 && fitsOneLine(tileName(node), box);
}

function drawTile(node, box, level, isOuter) {
  const inheritsTone = isInsideCrd(node) && !DIFFS;
  const tile = element("div", inheritsTone ? "tile" : `tile ${toneOf(node)}`);
  nodeOfItem.set(tile, node);
  tile.style.cssText =
    `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
  if (showsInside(node, box, level)) {
    const inside = {
      x: PADDING, y: HEADER, width: box.width - 2 * PADDING, height: box.height - HEADER - PADDING,
    };
    tile.classList.add("parent");
    tile.append(drawHeader(node, box), ...drawTiles(innerParts(node, inside), inside, level));
  } else {
    tile.style.setProperty("--hatched", `${100 * hatchedShare(node)}%`);
    tile.append(drawLabel(node, box, isOuter));
  }
  return tile;
}

function drawTiles(parts, bounds, level, isOuter) {
  const weights = parts.map(weigh);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  // A part that is nearly the whole adds nothing to read, so it takes up no level.
  return squarify(weights, bounds, WIDE).map((box, index) =>
    drawTile(parts[index], box, weights[index] >= 0.9 * total ? level : level + 1, isOuter));
}

function legendOf([first], foot) {
  if (!first) return "Nothing here has a size.";
  const memory = view.metric === "heap" ? "the memory of " : "";
  const sentences = [hatchesLoss(first)
    ? "Hatched is what goes, and solid what is kept." : `Hatched is ${memory}documentation.`];
  if (report.hasAfter && first.side && !first.after) {
    sentences.push(COMPARES ? `These are the fields of ${SIDE_NAME[first.side].toUpperCase()}.`
      : "These are the fields as they were.");
  }
  if (foot) {
    const share = showPercent(weigh(foot), weigh(wholeInView()));
    sentences.push(`The bottom tile is not to scale: it holds ${share}.`);
  }
  if (report.floor && openNode().side) {
    sentences.push(`Fields under ${showBytes(report.floor)} count in their parent.`);
  }
  return [...sentences, "~\u00a0marks an estimate."].join(" ");
}

function drawMap() {
  const map = byId("map");
  const { clientWidth: width, clientHeight: height } = map;
  const { named, foot } = partsInView({ width, height });
  const y = foot ? height - FOOT : height;
  map.replaceChildren(...drawTiles(named, { x: 0, y: 0, width, height: y }, 0, true));
  if (foot) {
    const area = width * y * weigh(foot) / (weigh(wholeInView()) - weigh(foot));
    const length = Math.min(width, Math.max(LEAST_FOOT_WIDTH, area / FOOT));
    map.append(drawTile(foot, { x: 0, y, width: length, height: FOOT }, LEVELS, true));
  }
  for (const tile of map.children) {
    const node = nodeOfItem.get(tile);
    const marks = marksOf(node).map((mark) => mark.text);
    tile.classList.add("item");
    tile.role = "button";
    tile.ariaLabel = [fullName(node), showTileSize(node), ...marks].join(", ");
    if (node === view.node) tile.ariaCurrent = "true";
  }
  setTabStop(map, map.querySelector("[aria-current]") ?? map.firstChild);
  fill("key", openNode().side ? [] : drawMarks(wholeInView()));
  byId("legend").textContent = legendOf(named, foot);
}
