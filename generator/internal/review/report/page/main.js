// The sidebar, and the view that the address names.

const main = document.getElementById("main");
const search = document.getElementById("search");
const views = { "": overview, tables: tablesView, rewrites: rewritesView, questions: questionsView, scheduler: schedulerView, search: searchView };
const navLinks = new Map();

function navLink(id, ...children) {
  navLinks.set(id, html("a", { href: href(id), title: nameOf(id) || undefined }, children));
  return navLinks.get(id);
}

function fileTone(file) {
  const used = new Set(file.steps.map(toneOf));
  return file.error ? "gap" : Object.keys(tones).findLast((tone) => tone !== "dormant" && used.has(tone)) ?? "dormant";
}

fill(document.getElementById("nav"), {}, [
  ["", "Overview"],
  ["tables:", "Tables", stored.length],
  ["rewrites:", "Rewrites", report.rewrites.length],
  ["questions:", "Open questions", report.questions.length],
  ["scheduler:", "Scheduler checklist", report.checklist.length],
].map(([id, title, n]) => navLink(id, html("span", {}, title), soft(n))));

fill(document.getElementById("files"), {}, [...Map.groupBy(report.files, (file) => nameOf(file.id).replace(/\/[^/]*$/, ""))].map(([folder, inside]) =>
  html("section", {}, html("p", {}, folder), inside.map((file) => navLink(file.id, html("span", { class: "dot " + fileTone(file) }), html("span", {}, baseName(file.id)))))));

function replace(parent, content) {
  parent.replaceChildren();
  fill(parent, {}, [content]);
}

function choose(links, isChosen) {
  for (const a of links) {
    if (isChosen(a)) fill(a, { "aria-current": "true" }, []).scrollIntoView({ block: "nearest", inline: "nearest" });
    else a.removeAttribute("aria-current");
  }
}

// The drawing stays as it is, with its zoom, while the reviewer goes from step to step.
let drawn;

function show(id) {
  const step = steps.get(id);
  const file = step?.file ?? files.get(id);
  const kind = id.split(":", 1)[0];
  if (!file || file !== drawn) {
    const view = Object.hasOwn(views, kind) ? views[kind] : () => heading("Not in this report", id);
    replace(main, file ? fileView(file) : kind === "table" ? tableView(id) : view(nameOf(id)));
    main.scrollTop = 0;
  }
  if ((drawn = file)) {
    replace(document.getElementById("step"), step ? stepView(step) : stepList(file));
    choose(main.querySelectorAll(".node"), (node) => node.getAttribute("href") === href(id));
  }
  const section = navLinks.get(file?.id ?? (kind && (kind === "table" ? "tables" : kind) + ":"));
  choose(navLinks.values(), (a) => a === section);
}

function route() {
  const id = new URLSearchParams("id=" + location.hash.slice(1)).get("id");
  search.value = id.startsWith("search:") ? nameOf(id) : "";
  show(id);
}

search.addEventListener("input", () => {
  const id = search.value.trim() && "search:" + search.value;
  history[location.hash.startsWith("#search") ? "replaceState" : "pushState"](null, "", href(id));
  show(id);
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});
addEventListener("hashchange", route);
route();
