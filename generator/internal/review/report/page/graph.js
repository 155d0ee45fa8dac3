// Drawings: a file as Spoon lays it out, and a table's lineage.

const icon = 32;
const letterWidth = 6;
const clipped = (text, most) => (text.length > most ? text.slice(0, most - 1) + "…" : text);

// canvas fits shapes to the page's width, down to a size at which they can still be read. Boxes are [left, top, right, bottom].
function canvas(shapes, boxes) {
  const edge = (pick, side) => boxes.reduce((most, box) => pick(most, box[side]), boxes[0][side]);
  const [left, top] = [edge(Math.min, 0) - 16, edge(Math.min, 1) - 16];
  const [width, height] = [edge(Math.max, 2) + 16 - left, edge(Math.max, 3) + 16 - top];
  const arrowhead = svg("marker", { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" },
    svg("path", { d: "M0 0L8 4L0 8z", fill: "context-stroke" }));
  const drawing = svg("svg", { viewBox: [left, top, width, height].join(" ") }, arrowhead, shapes);
  let scale = Math.max(0.7, Math.min(1.15, (main.clientWidth - 150) / width, (innerHeight * 0.46) / height));
  function zoom(factor) {
    scale *= factor;
    fill(drawing, { width: width * scale, height: height * scale }, []);
  }
  zoom(1);
  return html("div", { class: "canvas" }, html("div", { class: "scroller" }, drawing), row(
    html("button", { "aria-label": "Zoom out", click: () => zoom(0.8) }, "−"),
    html("button", { "aria-label": "Zoom in", click: () => zoom(1.25) }, "+")));
}

const arrow = (d, kind = "") => svg("path", { d, class: "hop " + kind, "marker-end": "url(#arrow)" });

function hopShape(from, to, hop) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const inset = (icon / 2 + 3) / Math.max(Math.abs(dx), Math.abs(dy), 1);
  const at = (share) => `${from.x + icon / 2 + dx * share} ${from.y + icon / 2 + dy * share}`;
  const shape = arrow(`M${at(inset)}L${at(1 - inset)}`, `${hop.when ?? ""} ${hop.enabled ? "" : "off"}`);
  return fill(shape, {}, [svg("title", {}, hop.enabled ? (hop.when ? "on " + hop.when : "") : "disabled")]);
}

function drawFile(file) {
  if (file.steps.length === 0) return null;
  // A file that a program wrote may have no coordinates.
  const placed = file.steps.some((step) => step.x || step.y);
  const places = file.steps.map((step, i) => (placed ? step : { x: (i % 6) * 140, y: Math.floor(i / 6) * 90 }));
  const boxes = [];
  const notes = (report.notes[file.id] ?? []).map(({ text, x, y }) => {
    const lines = text.trim().split("\n").slice(0, 12).map((line) => clipped(line, 110));
    const [width, height] = [Math.max(...lines.map((line) => line.length)) * 5.2 + 12, lines.length * 12 + 8];
    boxes.push([x, y, x + width, y + height]);
    return svg("g", { class: "notepad" }, svg("title", {}, text), svg("rect", { x, y, width, height, rx: 3 }),
      lines.map((line, i) => svg("text", { x: x + 6, y: y + 13 + i * 12 }, line)));
  });
  const nodes = file.steps.map((step, i) => {
    const [{ x, y }, tone, name] = [places[i], toneOf(step), clipped(step.name, 34)];
    const [middle, reach] = [x + icon / 2, Math.max(icon, name.length * letterWidth) / 2];
    boxes.push([middle - reach, y, middle + reach, y + icon + 18]);
    return svg("a", { href: href(step.id), class: "node " + tone },
      svg("title", {}, `${step.name} (${step.type}): ${tones[tone]?.name ?? tone}`),
      svg("rect", { x, y, width: icon, height: icon, rx: step.calls ? 16 : 7 }),
      svg("text", { x: middle, y: y + 22, class: "glyph" }, tones[tone]?.glyph),
      svg("text", { x: middle, y: y + icon + 14, class: "name" }, name));
  });
  return canvas([notes, file.hops.map((hop) => hopShape(places[hop.from], places[hop.to], hop)), nodes], boxes);
}

const readers = Map.groupBy(report.tables.flatMap((table) => table.reads.map((read) => [read, table.id])), ([read]) => read);
const readsOf = (id) => tables.get(id)?.reads ?? [];
const readersOf = (id) => (readers.get(id) ?? []).map(([, reader]) => reader);

// drawLineage shows three levels on either side of a table. A click on one at the edge goes on from there.
function drawLineage(subject) {
  const [width, height, across, down] = [170, 26, 260, 34];
  const places = new Map([[subject, { x: 0, y: 0 }]]);
  for (const [next, direction] of [[readsOf, -1], [readersOf, 1]]) {
    let level = [subject];
    for (let depth = 1; depth <= 3; depth++) {
      level = [...new Set(level.flatMap(next))].filter((id) => !places.has(id));
      level.forEach((id, i) => places.set(id, { x: direction * depth * across, y: (i - (level.length - 1) / 2) * down }));
    }
  }
  const edges = [...places].flatMap(([id, to]) => readsOf(id).map((read) => places.get(read)).filter((from) => from?.x < to.x).map((from) => {
    const [x1, y1, x2, y2] = [from.x + width, from.y + height / 2, to.x - 2, to.y + height / 2];
    return arrow(`M${x1} ${y1}C${x1 + 45} ${y1} ${x2 - 45} ${y2} ${x2} ${y2}`);
  }));
  const nodes = [...places].map(([id, { x, y }]) => {
    const [name, tone] = [nameOf(id), tableTone(tables.get(id))];
    return svg("a", { href: href(id), class: "node " + tone, "aria-current": id === subject ? "true" : undefined },
      svg("title", {}, `${name}: ${tone}`), svg("rect", { x, y, width, height, rx: 6 }),
      svg("text", { x: x + width / 2, y: y + 17 }, name.length > 28 ? "…" + name.slice(-27) : name));
  });
  return canvas([edges, nodes], [...places.values()].map(({ x, y }) => [x, y, x + width, y + height]));
}
