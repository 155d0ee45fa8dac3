// A job or a transformation, and under its drawing the chosen step.

const callers = Map.groupBy([...steps.values()].filter((step) => step.calls), (step) => step.calls);

function fileView(file) {
  const used = new Set(file.steps.map(toneOf));
  return [
    row(html("h1", {}, baseName(file.id)), soft(`${file.kind}, ${file.path}`)),
    html("p", {}, file.description, " ", callers.has(file.id) && soft("Run by ", joined(callers.get(file.id).slice(0, 8).map((step) => link(step.id, baseName(step.file.id)))))),
    file.error && html("div", { class: "callout gap" }, "This file cannot be read: ", file.error),
    drawFile(file),
    html("div", { class: "row legend" }, Object.entries(tones).map(([tone, { glyph, name }]) => used.has(tone) && badge(tone, `${glyph} ${name}`))),
    html("div", { id: "step" }),
  ];
}

const summaryOf = (step) => step.gap?.text ?? [...new Set((step.notes ?? []).map((note) => report.codes[note.code]?.title))].join("; ");

const stepList = (file) => grid(["Step", "Type", "Label", "Why"], file.steps,
  (step) => [link(step.id, step.name), step.type, badge(toneOf(step)), soft(summaryOf(step))]);

const settingsOf = (step) => step.settings ?? report.details[step.id].settings ?? [];

function stepView(step) {
  const detail = report.details[step.id];
  const settings = settingsOf(step).map(({ name, text, line }) => [
    html("dt", { title: "line " + line }, name),
    html("dd", { class: text.includes("\n") ? "long" : undefined }, text.includes("\n") && name === "sql" ? coloured(text) : text),
  ]);
  const related = (verb, ids) => ids?.length > 0 && soft(verb, " ", joined(ids.map((id) => link(id))));
  return [
    card(
      row(html("h3", {}, step.name), badge(toneOf(step)), soft(`${step.type}, line ${step.line}`),
        related("reads", detail.reads), related("writes", detail.writes), related("runs", step.calls && [step.calls])),
      detail.description && html("p", {}, detail.description),
      step.gap && reasonOf(step.gap, toneOf(step)),
      step.gap?.step && step.gap.step !== step.id && html("p", {}, "It is behind ", stepLink(step.gap.step), "."),
      detail.says && list(detail.says, (sentence) => sentence, 6),
      (step.notes ?? []).map(noteOf)),
    html("div", { class: "columns" },
      card(html("h3", {}, "In Kettle"), settings.length > 0 ? html("dl", { class: "settings" }, settings) : soft("It has no settings.")),
      card(html("h3", {}, "In dbt"), modelsOf(step, Object.entries(detail.models)))),
  ];
}

function noteOf({ code, detail }) {
  const { title, doc } = report.codes[code] ?? { title: "", doc: "" };
  return html("div", { class: "callout rewritten" }, folded([html("strong", {}, title), detail && ": " + detail, " ", soft(code)],
    () => html("p", {}, prose(doc), " ", link("rewrites:" + code, "All steps with this code"))));
}

function modelsOf(step, models) {
  if (models.length === 0) {
    if (!step.runs) return soft("Nothing: no entry point reaches this step.");
    if (step.gap) return soft("Nothing: this step is not translated.");
    return soft(step.file.kind === "job" ? "This entry has no SQL of its own." : "Nothing: no enabled model needs this step's rows.");
  }
  const [first, ...others] = models.toSorted((a, b) => b[1].length - a[1].length);
  return [
    first[1].length === 0 && html("p", { class: "soft" }, "This step needs no SQL of its own. Its rows pass through this model."),
    sqlOf(...first),
    paged(html("div"), others, ([name, ranges]) => folded(["Also in ", name], () => sqlOf(name, ranges)), 5),
  ];
}
