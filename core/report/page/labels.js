// The text on a tile. It is measured first, so that no name or figure is cut.

const LINE = 14; // pixels, as in .label

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "11px system-ui, sans-serif";

// How many lines of a label the words take; Infinity if one of them is too long for a line.
function linesFor(words, box) {
  const fits = (text) => ruler.measureText(text.trimEnd()).width <= box.width - 9;
  let lines = 1;
  let line = "";
  for (const word of words) {
    if (!fits(word)) return Infinity;
    if (!fits(line + word)) [lines, line] = [lines + 1, ""];
    line += word;
  }
  return lines;
}

function fitsOneLine(text, box) {
  return linesFor([text], box) === 1;
}

function showTileSize(node) {
  const size = (figures) => showSize(node, view.metric, figures[view.metric]);
  if (!node.after || node.before[view.metric] === node.after[view.metric]) return size(node);
  return `${size(node.before)} → ${size(node.after)}`;
}

// The name, and what else fits below it. A name that does not fit is left out, but an outer tile
// breaks it anywhere, and shows its start.
function drawLabel(node, box, isOuter) {
  let room = Math.floor((box.height - 2) / LINE);
  const name = element("b", "", ...breakable(tileName(node)));
  const label = element("div", "label", name);
  label.style.setProperty("--lines", Math.max(1, room));
  let lines = linesFor(wordsOf(tileName(node)), box);
  if (lines > room && !isOuter) return "";
  if (lines > room) {
    name.className = "forced";
    name.textContent = tileName(node);
    lines = linesFor([...tileName(node)], box);
  }
  room -= lines;
  const notes = [showTileSize(node), ...marksOf(node).map((mark) => mark.text)];
  const joined = notes.slice(0, 2).join(" · ");
  for (const text of room === 1 && fitsOneLine(joined, box) ? [joined] : notes) {
    room -= linesFor(text.split(/(?<= )/), box);
    if (room >= 0) label.append(element("p", "", text));
  }
  return label;
}

// The name, and the most that fits beside it.
function drawHeader(node, box) {
  const name = tileName(node);
  const size = showTileSize(node);
  const [mark] = marksOf(node);
  const notes = mark ? [`${size} · ${mark.text}`, mark.text, mark.brief ?? ""] : [size];
  const note = notes.find((text) => fitsOneLine(`${name} — ${text}`, box));
  return element("div", "label", element("b", "", name), element("span", "", note ?? ""));
}
