// Makes many items one tab stop, with the arrow keys to move among them.

const DIRECTIONS = {
  ArrowLeft: ["right", "left", -1], ArrowRight: ["left", "right", 1],
  ArrowUp: ["bottom", "top", -1], ArrowDown: ["top", "bottom", 1],
};

// The nearest tile beyond one edge; of those that touch it, the one most in line.
function tileBeside(tiles, from, key) {
  const [facing, edge, sign] = DIRECTIONS[key];
  const [start, end] = edge === "left" || edge === "right" ? ["top", "bottom"] : ["left", "right"];
  const here = from.getBoundingClientRect();
  const middle = (here[start] + here[end]) / 2;
  let best = { distance: Infinity };
  for (const tile of tiles) {
    const box = tile.getBoundingClientRect();
    const gap = sign * (box[facing] - here[edge]);
    const distance = gap + Math.max(0, box[start] - middle, middle - box[end]);
    if (tile !== from && gap > -0.5 && distance < best.distance) best = { tile, distance };
  }
  return best.tile;
}

function rowBeside(rows, from, key) {
  return rows[rows.indexOf(from) + DIRECTIONS[key][2]];
}

function itemsIn(container) {
  return [...container.querySelectorAll(".item")];
}

function setTabStop(container, stop) {
  for (const item of itemsIn(container)) item.tabIndex = item === stop ? 0 : -1;
}

// The items are the container's elements of the class "item".
function moveWithArrows(container, itemBeside) {
  container.addEventListener("focusin", ({ target }) => {
    if (target.matches(".item")) setTabStop(container, target);
  });
  container.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!target.matches(".item") || event.altKey || event.ctrlKey || event.metaKey) return;
    const items = itemsIn(container);
    if (key === "Home" || key === "End") items.at(key === "Home" ? 0 : -1).focus();
    else if (key in DIRECTIONS) itemBeside(items, target, key)?.focus();
    else if (key === "Enter" || key === " ") target.click();
    else return;
    event.preventDefault();
  });
}
