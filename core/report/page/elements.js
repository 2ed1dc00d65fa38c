// The elements that several sections share. Users' text reaches the page only as text nodes.

const byId = (id) => document.getElementById(id);

// Each of the children is an element or text.
function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// The parts of a name between which a line may break: after a dot or a space, or before a capital.
function wordsOf(name) {
  return name.split(/(?<=[. ])|(?<=[a-z])(?=[A-Z])/);
}

function breakable(name) {
  return wordsOf(name).flatMap((word) => [element("wbr"), word]).slice(1);
}

function button(className, text, action) {
  const made = element("button", className, ...breakable(text));
  made.onclick = action;
  return made;
}

// A section without content takes no room.
function fill(id, children) {
  byId(id).hidden = children.length === 0;
  byId(id).replaceChildren(...children);
}

// Messages put code between backticks.
function prose(tag, className, text) {
  return element(tag, className, ...text.split(/`([^`]*)`/).map(
    (piece, index) => index % 2 ? element("code", "", ...breakable(piece)) : piece));
}

// The clipboard is closed to some pages; the reader can then copy the selection.
function drawCommand(text) {
  const code = element("code", "", text);
  const copy = button("", "Copy", async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      copy.textContent = "Selected";
    }
  });
  copy.onblur = () => { copy.textContent = "Copy"; };
  return element("div", "command", code, copy);
}

// Draws the `first` items into the container, and gives the button that draws more.
function drawSome(container, items, first, drawItem) {
  const draw = (count) => {
    const shown = container.childElementCount;
    container.append(...items.slice(shown, shown + count).map(drawItem));
    const left = items.length - container.childElementCount;
    more.textContent = `Show more (${showNumber(left)} left)`;
    more.hidden = left === 0;
    return container.children[shown];
  };
  const more = button("more", "", () => {
    const item = draw(100);
    if (!item.querySelector("button, summary")) item.tabIndex = -1;
    (item.querySelector("button, summary") ?? item).focus();
  });
  draw(first);
  return more;
}

// `classOf` gives the class of each column's cells: "figure", "text" or none.
function drawRow(tag, cells, classOf) {
  return element("tr", "", ...cells.map((cell, index) => element(tag, classOf(index), cell)));
}

// One of the tables that the text report has too.
function drawGrid({ title, note, columns, cells }) {
  const classOf = (index) => columns[index].right ? "figure" : index ? "text" : "";
  const tieUnits = (cell) => cell.replace(/ (?=(.i)?B\b)/g, "\u00a0");
  const table = element("table");
  const titles = columns.map((column) => column.title);
  if (titles.some(Boolean)) table.append(drawRow("th", titles, classOf));
  for (let at = 0; at < cells.length; at += columns.length) {
    table.append(drawRow("td", cells.slice(at, at + columns.length).map(tieUnits), classOf));
  }
  return element("section", "", element("h2", "", title), table, prose("p", "faint", note ?? ""));
}
