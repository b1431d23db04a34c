// What is shown follows from the address: "#ID" is one decision, and "#?q=…" a list.

const noFilter = { q: "", status: "", path: "", period: "", view: "" };
let filter = noFilter;
// place is where the reader left the list for a decision.
let place = null;

function listAddress(wanted) {
  return "#?" + new URLSearchParams(Object.entries(wanted).filter(([, value]) => value));
}

function route() {
  const address = location.hash.slice(1);
  if (address && !address.startsWith("?")) return showDecision(new URLSearchParams("id=" + address).get("id"));
  const asked = new URLSearchParams(address);
  showList(Object.fromEntries(Object.keys(noFilter).map((key) => [key, asked.get(key) ?? ""])));
}

function showList(wanted) {
  const returning = place && listAddress(wanted) === listAddress(filter) ? place : null;
  [filter, place, document.title] = [wanted, null, "Decisions"];
  [$("overview").hidden, $("single").hidden] = [false, true];
  if ($("search").value !== filter.q) $("search").value = filter.q;
  if (!returning) drawOverview(filter);
  scrollTo(0, returning?.top ?? 0);
  returning?.focus.focus({ preventScroll: true });
}

// showDecision takes an id, or a beginning that only one has.
function showDecision(id) {
  const begun = decisions.filter((d) => d.id.startsWith(id.toLowerCase()));
  const d = byId.get(id) ?? (begun.length === 1 ? begun[0] : null);
  if (!$("overview").hidden) place = { top: scrollY, focus: document.activeElement };
  [$("overview").hidden, $("single").hidden] = [true, false];
  document.title = d ? visible(d.text) : "Decisions";
  $("single").replaceChildren(...element("div", {},
    element("a", { class: "back", href: listAddress(filter) }, "← All decisions"),
    d ? [card(d, { whole: true }), chainOf(d)] : element("p", { class: "empty" }, "No decision on this page has the id ", quote(id), "."),
  ).childNodes);
  scrollTo(0, 0);
  $("single").focus({ preventScroll: true });
}

// refine changes the filter, without a step in the browser's history for each key.
function refine(change) {
  const wanted = { ...filter, ...change };
  const leavesDecision = $("overview").hidden;
  showList(wanted);
  history[leavesDecision ? "pushState" : "replaceState"](null, "", listAddress(wanted));
}

// step moves the focus among the cards. With none focused, it takes the first in sight.
function step(by) {
  const cards = () => [...$("list").querySelectorAll("article")];
  const at = cards().indexOf(document.activeElement.closest("article"));
  if (at >= cards().length - 2) drawMore();
  const top = document.querySelector("header").offsetHeight;
  const next = at < 0 ? cards().find((c) => c.getBoundingClientRect().bottom > top) : cards()[at + by];
  next?.querySelector("h3 a").focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

const pageKeys = new Map([
  ["/", () => { $("search").focus(); $("search").select(); }],
  ["j", () => step(1)],
  ["k", () => step(-1)],
  ["t", () => refine({ view: "" })],
  ["p", () => refine({ view: "paths" })],
  ["Escape", () => refine($("overview").hidden ? {} : { ...noFilter, view: filter.view })],
]);
const searchKeys = new Map([
  ["Enter", () => step(1)],
  ["ArrowDown", () => step(1)],
  ["Escape", () => { refine({ q: "" }); $("search").blur(); }],
]);

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const action = (event.target === $("search") ? searchKeys : pageKeys).get(event.key);
  if (!action) return;
  event.preventDefault();
  action();
}

// remember reads or sets the chosen theme. A browser may refuse storage to a file.
function remember(theme) {
  try {
    if (theme) localStorage.setItem("git-why-theme", theme);
    return localStorage.getItem("git-why-theme");
  } catch {
    return theme;
  }
}

const root = document.documentElement;
root.dataset.theme = remember() ?? "";
$("theme").addEventListener("click", () => {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = remember(isDark ? "light" : "dark");
});

$("status").append(new Option("Any status", ""), ...[...statusNames].map(([status, name]) => new Option(name, status)));
$("status").addEventListener("change", () => refine({ status: $("status").value }));
$("search").addEventListener("input", () => refine({ q: $("search").value }));
$("more").addEventListener("click", drawMore);
new IntersectionObserver((seen, observer) => {
  if (!seen.at(-1).isIntersecting) return;
  drawMore();
  observer.disconnect(); // starting afresh reports the end again, if it stays in sight
  observer.observe($("more"));
}, { rootMargin: "800px" }).observe($("more"));
addEventListener("beforeprint", () => { for (const row of undrawn) $("list").append(row); });
addEventListener("keydown", press);
addEventListener("hashchange", route);
history.scrollRestoration = "manual";
route();
