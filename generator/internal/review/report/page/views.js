// The sections.

const heading = (title, text) => [html("h1", {}, title), html("p", { class: "soft" }, text)];
const running = [...steps.values()].filter((step) => step.runs);

function shares(items, tone) {
  const groups = Map.groupBy(items, tone);
  const present = [...Object.keys(tones), "disabled"].filter((name) => groups.has(name));
  return [
    html("div", { class: "bar" }, present.map((name) => html("div", { class: name, style: `flex-grow: ${groups.get(name).length}` }))),
    row(present.map((name) => badge(name, `${groups.get(name).length.toLocaleString("en")} ${tones[name]?.name ?? name}`))),
  ];
}

const affected = (item) => html("div", { class: "columns" },
  html("div", {}, html("h3", {}, count(item.tables.length, "table")), list(item.tables, (id) => link(id))),
  item.exports.length > 0 && html("div", {}, html("h3", {}, count(item.exports.length, "exported file")), list(item.exports, (id) => link(id))),
  html("div", {}, html("h3", {}, count(item.steps.length, "step")), list(item.steps, stepLink)));

const docOf = (code) => html("p", { class: "soft" }, prose(report.codes[code]?.doc ?? ""));

function overview() {
  const { database_tables: { built, total }, verified } = report.summary;
  const figure = (text, caption) => html("div", {}, html("span", { class: "figure" }, text), " ", soft(caption));
  return [
    html("div", { class: "columns" },
      card(figure(`${built} of ${total}`, "target tables build" + (verified ? `, ${verified} verified against Kettle's rows` : "")), shares(stored, tableTone)),
      exported.length > 0 && card(figure(`${report.summary.exported_files.built} of ${exported.length}`, "exported files build as tables"), shares(exported, tableTone)),
      card(figure(running.length.toLocaleString("en"), `steps run, in ${count(report.files.length, "file")}`), shares(running, toneOf))),
    report.warnings.length > 0 && html("div", { class: "callout gap" }, folded(count(report.warnings.length, "warning"), () => list(report.warnings, (text) => text, 50))),
    html("h2", {}, "Blockers, by tables freed"),
    report.blockers.length === 0 ? card("Nothing blocks a table.") : [
      html("p", { class: "soft" }, "A blocker frees the tables that nothing else is known to block. “So far” counts those freed by it and all above it."),
      grid(["Frees", "Blocks", "So far", "Blocker", "Cause"], report.blockers, (blocker) => [
        blocker.frees, blocker.tables.length, blocker.frees_in_turn,
        folded(blocker.title, () => [docOf(blocker.code), affected(blocker)]),
        badge(blocker.cause === "needs-input" ? "source" : "gap", blocker.cause),
      ], 12),
    ],
    html("h2", {}, "Target tables"),
    tableGrid(stored, 12),
    exportGrid(exported, 12),
  ];
}

const tableGrid = (listed, size) => grid(["Table", "Status", "Model, or why it is disabled"], listed, (table) => [
  link(table.id, table.name), tableBadges(table),
  table.reasons ? soft(table.reasons[0].text, table.reasons.length > 1 && `, and ${table.reasons.length - 1} more`) : html("code", {}, table.model),
], size);

const exportGrid = (listed, size) => listed.length > 0 && [html("h2", {}, "Exported files"), tableGrid(listed, size)];

function tablesView(tone) {
  const isShown = (table) => !tone || tableTone(table) === tone;
  const filter = (name, text) => html("button", { "aria-pressed": name === tone, click: () => (location.hash = href("tables:" + name)) }, text);
  return [
    heading("Tables", "Every table that the Kettle files write. Each has the worst label of the steps that feed it."),
    row(filter("", "all"), [...new Set(report.tables.map(tableTone))].sort().map((name) => filter(name, name))),
    tableGrid(stored.filter(isShown), 200),
    exportGrid(exported.filter(isShown), 200),
  ];
}

function tableView(id) {
  const table = tables.get(id);
  const readBy = [...steps.keys()].filter((step) => report.details[step].reads?.includes(id));
  const stepsThat = (verb, ids) => card(html("h3", {}, verb), ids.length > 0 ? list(ids, stepLink) : soft("No step in this report."));
  return [
    row(html("h1", {}, table?.name ?? nameOf(id)), tableBadges(table)),
    drawLineage(id),
    html("div", { class: "columns" }, stepsThat("Written by", table?.written_by ?? []), stepsThat("Read by", readBy)),
    table?.reasons && card(html("h3", {}, "Why its model is disabled"), paged(html("div"), table.reasons,
      (reason) => fill(reasonOf(reason), {}, [reason.step && html("p", {}, "In ", stepLink(reason.step))]), 10)),
    table && !table.reasons && card(sqlOf(table.model)),
  ];
}

function rewritesView(code) {
  const details = (id, code) => (steps.get(id).notes ?? []).filter((note) => note.code === code && note.detail).map((note) => note.detail).join("; ");
  return [
    heading("Rewrites", "Where the SQL rests on a rule or an assumption. Read each once: it holds for all its steps."),
    code && html("p", {}, link("rewrites:", "All codes")),
    report.rewrites.length === 0 && card("No step is rewritten."),
    report.rewrites.filter((rewrite) => !code || rewrite.code === code).map((rewrite) => card(
      row(badge("rewritten", rewrite.code), html("h3", {}, rewrite.title), soft(count(rewrite.steps.length, "step"))),
      html("p", {}, prose(rewrite.doc)),
      rewrite.example && html("p", { class: "soft" }, "For example: ", prose(rewrite.example)),
      list(rewrite.steps, (id) => [stepLink(id), " ", details(id, rewrite.code)], code ? 200 : 3))),
  ];
}

const questionsView = () => [
  heading("Open questions", "What only you can tell. Each answer goes into pentaho_sources.yml."),
  report.questions.length === 0 && card("There are none."),
  paged(html("div"), report.questions, (question) => card(
    html("h3", {}, question.text, " ", soft(question.code)), docOf(question.code),
    folded(`${count(question.tables.length, "table")}${question.exports.length ? ", " + count(question.exports.length, "exported file") : ""} and ${count(question.steps.length, "step")} wait for this`, () => affected(question))), 40),
];

const schedulerView = () => [
  heading("Scheduler checklist", "Each command builds the tables that a job wrote. The entries under it act outside the database: move them to your scheduler."),
  report.checklist.length === 0 && card("No job runs."),
  paged(html("div"), report.checklist, (job) => card(
    html("h3", {}, link(job.file)), html("p", {}, html("code", {}, job.command)),
    job.repeats && html("p", {}, "Repeat it on the schedule of its Start entry."),
    job.chores.length > 0 && list(job.chores, (chore) => [link(chore.step, chore.name), ` (${chore.type}) `, soft(chore.details.join("; "))], 50)), 60),
];

// searchable is built at the first search.
let searchable;

function searchView(query) {
  const entry = (id, kind, name, text, show) => ({ id, kind, name: name.toLowerCase(), text, lower: text.toLowerCase(), show });
  searchable ??= [
    ...[...new Set([...tables.keys(), ...readers.keys()])].map((id) =>
      entry(id, "table", nameOf(id), report.models[tables.get(id)?.model]?.text ?? "", () => [link(id), " ", tableBadges(tables.get(id))])),
    ...report.files.map((file) => entry(file.id, file.kind, nameOf(file.id), file.description ?? "", () => link(file.id))),
    ...[...steps.values()].map((step) => entry(step.id, step.type, step.name,
      [step.type, step.gap?.code, summaryOf(step), ...(step.notes ?? []).map((note) => note.code), ...settingsOf(step).map(({ text }) => text)].join("\n"),
      () => [stepLink(step.id), " ", badge(toneOf(step))])),
  ];
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const isNamed = (item) => words.every((word) => item.name.includes(word));
  const found = searchable.filter((item) => words.every((word) => item.name.includes(word) || item.lower.includes(word)));
  function excerpt(item) {
    const at = item.lower.indexOf(words.find((word) => !item.name.includes(word)));
    return !isNamed(item) && html("code", { class: "soft" }, item.text.slice(Math.max(0, at - 40), at + 80));
  }
  return [
    heading("Search", `${count(found.length, "result")} for “${query}” in names, types, codes, settings and the tables' SQL.`),
    found.length > 0 && grid(["Name", "Kind", "Match"], found.toSorted((a, b) => isNamed(b) - isNamed(a)), (item) => [item.show(), item.kind, excerpt(item)], 50),
  ];
}
