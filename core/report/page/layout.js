// Squarified treemap layout (Bruls, Huizing and van Wijk).

// The aspect ratio of the least square tile in a strip along a side of this length.
function worstRatio(largest, smallest, stripArea, side) {
  const thickness = stripArea / side;
  return Math.max(largest / thickness ** 2, thickness ** 2 / smallest);
}

// Gives a box for each value, in order. The values are positive and descending.
// The boxes come near to being `ratio` times as wide as high.
function squarify(values, bounds, ratio) {
  let [x, y, width, height] = [bounds.x / ratio, bounds.y, bounds.width / ratio, bounds.height];
  const scale = width * height / values.reduce((sum, value) => sum + value, 0);
  const areas = values.map((value) => value * scale);
  const boxes = [];
  for (let start = 0, end; start < areas.length; start = end) {
    const side = Math.min(width, height);
    let strip = areas[start];
    for (end = start + 1; end < areas.length; end++) {
      const without = worstRatio(areas[start], areas[end - 1], strip, side);
      if (worstRatio(areas[start], areas[end], strip + areas[end], side) > without) break;
      strip += areas[end];
    }
    const thickness = strip / side;
    const upright = width >= height;
    let along = 0;
    for (const area of areas.slice(start, end)) {
      const length = area / thickness;
      boxes.push(upright ? { x, y: y + along, width: thickness, height: length }
                         : { x: x + along, y, width: length, height: thickness });
      along += length;
    }
    if (upright) {
      x += thickness;
      width -= thickness;
    } else {
      y += thickness;
      height -= thickness;
    }
  }
  return boxes.map((box) => ({ ...box, x: box.x * ratio, width: box.width * ratio }));
}
