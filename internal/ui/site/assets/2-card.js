// How one decision is drawn. Text enters the page only as text nodes.

const $ = (id) => document.getElementById(id);

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

// visible spells out the characters that would hide or reorder text.
const visible = (text) =>
  text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (c) => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"));

// quote shows recorded text, and marks the words that were searched for.
function quote(text, query = "") {
  const words = wordsOf(query).map((w) => w.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const parts = words.length ? visible(text).split(new RegExp(`(${words.join("|")})`, "i")) : [visible(text)];
  return element("bdi", {}, parts.map((part, i) => (i % 2 ? element("mark", {}, part) : part)));
}

const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const pathName = (path) => (path === "." ? "Whole project" : path);
const addressOf = (id) => "#" + encodeURIComponent(id);

function linkTo(id) {
  return byId.has(id) ? element("a", { href: addressOf(id) }, quote(byId.get(id).text)) : quote(id);
}

function reasons(d, query) {
  const text = (value) => value && quote(value, query);
  const rejection = (r) => [
    element("span", { class: "option" }, text(r.option)),
    r.why_not && element("span", { class: "why-not" }, " — ", text(r.why_not)),
  ];
  const link = (l) => (l.safe ? element("a", { href: l.text, rel: "noopener noreferrer" }, text(l.text)) : text(l.text));
  return [
    ["Because", d.because.map(text)],
    ["Rejected", d.rejected.map(rejection)],
    ["Constraint", d.constraints.map(text)],
    ["Link", d.links.map(link)],
    ["Retired", [text(d.retiredBecause)]],
    ["Expires", [text(d.expires)]],
    ["Replaced by", d.supersededBy.map(linkTo)],
    ["Replaces", d.supersedes.map(linkTo)],
  ];
}

function definitions(rows) {
  return element("dl", {}, rows.map(([label, values]) =>
    values.some(Boolean) && [element("dt", {}, label), values.map((value) => element("dd", {}, value))]));
}

function footer(d, query, mostPaths) {
  const chips = d.paths.slice(0, mostPaths).map((path) =>
    element("a", { class: "chip", href: listAddress({ ...noFilter, path }) }, quote(pathName(path), query)));
  const origin = [d.day, d.author, d.agent && `with ${d.agent}`, d.source && `from ${d.source}`].filter(Boolean);
  return element("footer", {}, chips, d.paths.length > mostPaths && `and ${d.paths.length - mostPaths} more`,
    element("span", { class: "origin" }, origin.map((part, i) => [i > 0 && " · ", quote(part, query)]),
      element("a", { class: "id", href: addressOf(d.id), title: "Link to this decision" }, "#", quote(d.id, query))));
}

// card draws d for a list, or whole, with all its paths and details.
function card(d, { query, whole }) {
  const details = whole ? d.details.map((f) => [quote(f.key), [quote(f.value)]]) : [];
  return element("article", { class: d.status },
    element("div", { class: "headline" },
      element("h3", {}, element("a", { href: addressOf(d.id) }, quote(d.text, query))),
      (whole || d.status !== "active") && element("span", { class: "badge" }, statusNames.get(d.status))),
    definitions([...reasons(d, query), ...details]),
    footer(d, query, whole ? Infinity : 4));
}

function chainOf(d) {
  const ids = chain(d);
  const step = (id, other = byId.get(id)) =>
    element("li", { "aria-current": id === d.id }, linkTo(id),
      element("small", {}, other ? `${other.day} · ${statusNames.get(other.status)}` : "Not on this page"));
  return ids.length > 1 && [element("h2", {}, "Supersessions"), element("ol", { class: "chain" }, ids.map((id) => step(id)))];
}

