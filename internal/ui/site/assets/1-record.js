// The decisions, and the questions that the page asks of them. The scripts are
// joined into one module, in the order of their names.

const decisions = JSON.parse(document.getElementById("decisions").textContent).map((d) => ({
  day: "", paths: ["."], because: [], rejected: [], constraints: [], links: [], supersedes: [], supersededBy: [], details: [], ...d,
}));
const byId = new Map(decisions.map((d) => [d.id, d]));

const statusNames = new Map([
  ["active", "In force"], ["superseded", "Superseded"], ["retired", "Retired"], ["expired", "Expired"], ["reverted", "Reverted"],
]);

// fold makes text blind to case and accents.
const fold = (text) => text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]/g, "");

const wordsOf = (query) => query.split(/\s+/).filter(Boolean);

function searchable(d) {
  d.folded ??= fold([
    d.id, d.text, ...d.because, d.retiredBecause, d.author, d.agent, ...d.constraints, ...d.paths,
    ...d.rejected.flatMap((r) => [r.option, r.why_not]), ...d.details.map((f) => f.value), ...d.links.map((l) => l.text),
  ].join("\n"));
  return d.folded;
}

const isWithin = (path, folder) => !folder || path === folder || path.startsWith(folder + "/");

// select returns the decisions that pass a filter, newest first.
function select({ q, status, path, period }) {
  const words = wordsOf(fold(q));
  return decisions.filter((d) =>
    (!status || d.status === status) && d.day.startsWith(period) &&
    d.paths.some((p) => isWithin(p, path)) && words.every((w) => searchable(d).includes(w)));
}

// groupBy files each decision under every key that it has.
function groupBy(list, keysOf) {
  const groups = new Map();
  for (const d of list) {
    for (const key of new Set(keysOf(d))) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(d);
    }
  }
  return groups;
}

const byName = (groups) => [...groups].sort(([a], [b]) => (a === "." ? -1 : b === "." || a > b ? 1 : -1));

// chain returns the ids of all that came to supersede d, of d, and of all that
// it superseded, newest first.
function chain(d) {
  const walk = (key) => {
    const found = new Set([d.id]);
    for (const id of found) byId.get(id)?.[key].forEach((next) => found.add(next));
    return [...found];
  };
  return [...new Set([...walk("supersededBy").reverse(), ...walk("supersedes")])];
}

