// The data, and the parts that every view uses. Text only ever enters the page as text nodes and attributes.

const report = JSON.parse(document.getElementById("data").textContent);
const files = new Map(report.files.map((file) => [file.id, file]));
const tables = new Map(report.tables.map((table) => [table.id, table]));
const [exported, stored] = [true, false].map((isFile) => report.tables.filter((table) => table.export === isFile));
for (const table of report.tables) table.reasons &&= table.reasons.map((i) => report.reasons[i]);
const steps = new Map();
for (const file of report.files) {
  for (const step of file.steps) {
    step.file = file;
    if (!steps.has(step.id)) steps.set(step.id, step);
  }
}

// The tones, from the best to the worst.
const tones = {
  exact: { glyph: "✓", name: "exact" },
  rewritten: { glyph: "≈", name: "rewritten" },
  overridden: { glyph: "✎", name: "overridden" },
  "llm-drafted": { glyph: "?", name: "llm-drafted" },
  "out-of-scope": { glyph: "→", name: "out of scope" },
  upstream: { glyph: "…", name: "behind a gap" },
  gap: { glyph: "✕", name: "gap" },
  dormant: { glyph: "–", name: "never runs" },
};

function toneOf(step) {
  if (!step.runs) return "dormant";
  return step.gap && step.gap.cause in tones ? step.gap.cause : step.label;
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const nameOf = (id) => id.slice(id.indexOf(":") + 1);
const baseName = (id) => id.slice(id.lastIndexOf("/") + 1);
const href = (id) => "#" + encodeURIComponent(id);
const count = (n, thing) => `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;
const soft = (...children) => html("span", { class: "soft" }, children);
const card = (...children) => html("div", { class: "card" }, children);
const row = (...children) => html("div", { class: "row" }, children);
const badge = (tone, text) => html("span", { class: "badge " + tone }, text ?? tones[tone]?.name ?? tone);
const joined = (items, between = ", ") => items.map((item, i) => [i > 0 && between, item]);
const link = (id, text = nameOf(id)) => html("a", { href: href(id) }, text);
const tableTone = (table) => (!table ? "source" : table.label === "gap" ? "disabled" : table.label);
const tableBadges = (table) => [badge(tableTone(table)), " ", table?.verified && badge("verified")];

function stepLink(id) {
  const step = steps.get(id);
  return step ? [link(id, step.name), " ", soft(baseName(step.file.id))] : nameOf(id);
}

// prose shows the backticks of the generator's own Markdown as code.
const prose = (text) => text.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));

// paged fills a parent with the first items, and with more on request, so that no view grows with the estate.
function paged(parent, items, render, size = 100) {
  let shown = 0;
  const more = html("button", { class: "more", click: () => show(Math.max(size, 200)) });
  function show(n) {
    fill(parent, {}, items.slice(shown, (shown += n)).map(render));
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
    more.hidden = shown >= items.length;
  }
  show(size);
  return [parent, more];
}

const list = (items, render, size = 12) => paged(html("ul"), items, (item) => html("li", {}, render(item)), size);

function grid(headings, items, cells, size) {
  const cell = (content) => html("td", { class: typeof content === "number" ? "number" : undefined }, content);
  const table = html("table", {}, html("tr", {}, headings.map((heading) => html("th", {}, heading))));
  return card(paged(table, items, (item) => html("tr", {}, cells(item).map(cell)), size));
}

// folded builds its content when it is first opened.
function folded(summary, content) {
  const details = html("details", {}, html("summary", {}, summary));
  details.addEventListener("toggle", () => fill(details, {}, [content()]), { once: true });
  return details;
}

const sqlToken = /(--.*|\{#[^]*?#\})|(\{[{%][^]*?[}%]\})|('[^']*')|\b(select|from|where|with|as|(?:left |right |full |inner |cross )?join|on|and|or|not|case|when|then|else|end|(?:group|order|partition) by|union(?: all)?|over|having|distinct|is|null|in|exists)\b/g;

function coloured(text) {
  const parts = [];
  let at = 0;
  for (const match of text.matchAll(sqlToken)) {
    const kind = ["comment", "jinja", "string", "keyword"][match.slice(1).findIndex(Boolean)];
    parts.push(text.slice(at, match.index), html("span", { class: kind }, match[0]));
    at = match.index + match[0].length;
  }
  return [parts, text.slice(at)];
}

// sqlOf shows a model. Where some ranges of its lines are marked, the others are folded.
function sqlOf(name, ranges = []) {
  const model = report.models[name];
  if (!model) return null;
  const lines = model.text.trimEnd().split("\n");
  const part = (tag, from, to) => html(tag, {}, coloured(lines.slice(from, to).join("\n") + "\n"));
  function context(from, to) {
    if (to - from < 3 || ranges.length === 0) return from < to && part("span", from, to);
    return html("button", { click: (event) => event.target.replaceWith(part("span", from, to)) }, `⋯ ${to - from} more lines`);
  }
  let at = 0;
  const parts = ranges.map(([from, to]) => [context(at, from), part("mark", from, (at = to))]);
  return [html("code", { title: model.path }, baseName(model.path)), html("pre", { class: "sql", tabindex: 0 }, parts, context(at, lines.length))];
}

function reasonOf(reason, tone = "gap") {
  return html("div", { class: "callout " + tone },
    html("p", {}, html("strong", {}, reason.text), " ", soft(`${reason.cause}, ${reason.code}`)),
    html("p", { class: "soft" }, prose(report.codes[reason.code]?.doc ?? "")),
    reason.needs && html("p", {}, "Needs: ", reason.needs.join(", ")));
}
