// The overview: the list, which is drawn as it is scrolled to, and its side bar.

const monthNames = "January February March April May June July August September October November December".split(" ");

// periodName names a year, or a month such as "2026-03".
const periodName = (period) => (period.length > 4 ? `${monthNames[period.slice(5) - 1]} ${period.slice(0, 4)}` : period || "Undated");

function* rows(found, { view, path, q }) {
  const groups = view === "paths"
    ? byName(groupBy(found, (d) => d.paths.filter((p) => isWithin(p, path)))).map(([p, list]) => [pathName(p), list])
    : [...groupBy(found, (d) => [d.day.slice(0, 7)])].map(([month, list]) => [periodName(month), list]);
  for (const [name, list] of groups) {
    yield element("h2", {}, quote(name), element("small", {}, count(list.length, "decision")));
    for (const d of list) yield card(d, { query: q });
  }
}

let undrawn = [].values();

function drawMore() {
  for (let i = 0; i < 50; i++) {
    const { value, done } = undrawn.next();
    $("more").hidden = done;
    if (done) return;
    $("list").append(value);
  }
}

function drawOverview(filter) {
  const found = select(filter);
  undrawn = rows(found, filter);
  $("list").className = found.length ? filter.view || "timeline" : "";
  $("list").replaceChildren();
  drawMore();
  if (!found.length) {
    $("list").append(element("p", { class: "empty" }, decisions.length ? "No decision matches." : "No decision is recorded yet."));
  }
  drawTools(filter, found.length);
  $("paths").replaceChildren(...pathLinks(filter));
  $("activity").replaceChildren(...activity(filter));
}

function drawTools(filter, found) {
  const tab = (view, name) => element("a", { href: listAddress({ ...filter, view }), "aria-current": filter.view === view }, name);
  $("views").replaceChildren(tab("", "Timeline"), tab("paths", "By path"));
  $("status").value = filter.status;
  $("count").textContent = (found < decisions.length ? `${found.toLocaleString("en")} of ` : "") +
    count(decisions.length, "decision") + (filter.period && `, in ${periodName(filter.period)}`);
}

// pathLinks leads to the folders above the chosen path, and to what lies directly below it.
function pathLinks(filter) {
  const most = 300;
  const found = select({ ...filter, path: "" });
  const parts = filter.path ? filter.path.split("/") : [];
  const link = (path, name, n, below) =>
    element("a", { href: listAddress({ ...filter, path }), class: below && "below", "aria-current": path === filter.path },
      quote(name), element("small", {}, n.toLocaleString("en")));
  const above = ["", ...parts.map((_, i) => parts.slice(0, i + 1).join("/"))].map((path, i) =>
    link(path, pathName(parts[i - 1] ?? "All paths"), found.filter((d) => d.paths.some((p) => isWithin(p, path))).length));
  const start = filter.path ? filter.path.length + 1 : 0;
  const children = groupBy(found, (d) => d.paths
    .filter((p) => p !== filter.path && isWithin(p, filter.path))
    .map((p) => p.slice(0, p.indexOf("/", start) + 1 || undefined)));
  const below = byName(children).slice(0, most).map(([path, list]) =>
    link(path.replace(/\/$/, ""), pathName(path.slice(start)), list.length, true));
  return children.size > most ? [...above, ...below, `and ${children.size - most} more`] : [...above, ...below];
}

// periods returns the months up to the last decision, or the years if the months are too many.
function periods() {
  const dated = decisions.filter((d) => d.day);
  if (!dated.length) return [];
  const [first, last] = [dated.at(-1), dated[0]].map((d) => d.day.slice(0, 4) * 12 + (d.day.slice(5, 7) - 1));
  const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
  const year = (month) => Math.floor(month / 12);
  if (last - first >= 36) return range(Math.max(year(first), year(last) - 35), year(last)).map(String);
  return range(Math.min(first, last - 11), last).map((m) => `${year(m)}-${String((m % 12) + 1).padStart(2, "0")}`);
}

// activity is a bar for each period. Choosing one keeps the list to it, and choosing it again undoes that.
function activity(filter) {
  const all = periods();
  if (!all.length) return [];
  const groups = groupBy(select({ ...filter, period: "" }), (d) => [d.day.slice(0, all[0].length)]);
  const sizes = all.map((period) => groups.get(period)?.length ?? 0);
  const bars = all.map((period, i) => {
    const bar = element("i", {}), chosen = period === filter.period;
    bar.style.height = `${sizes[i] && 6 + (94 * sizes[i]) / Math.max(...sizes)}%`;
    const href = (sizes[i] || chosen) && listAddress({ ...filter, period: chosen ? "" : period });
    return element("a", { href, "aria-current": chosen, title: `${periodName(period)}: ${count(sizes[i], "decision")}` }, bar);
  });
  const ends = [all[0], all.at(-1)].map((period) => element("span", {}, periodName(period)));
  return [element("div", { class: "bars" }, bars), element("div", { class: "axis" }, ends)];
}

