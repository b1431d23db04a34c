// One decision on a page of its own.

import { byId, chain, type Decision, statusNames } from "../record/decisions";
import { card, noEmphasis } from "./card";
import { type Content, current, element, fill, part, quote } from "./dom";
import { linkTo } from "./facts";

export const single = part("single", HTMLElement);

export function drawSingle(id: string, d: Decision | undefined, listAddress: string): void {
  const back = element("a", { class: "back", href: listAddress }, "← Back to the list");
  const missing = element("p", { class: "empty" }, "No decision on this page has the id ", quote(id), ".");
  fill(single, back, d ? [card(d, "alone", noEmphasis), wayToCommit(d), supersessions(d)] : missing);
}

function wayToCommit(d: Decision): Content {
  const command = element("code", {}, "git why show ", quote(d.id));
  return !d.commit && element("p", { class: "hint" }, "In a clone, ", command, " names its commit.");
}

function supersessions(d: Decision): Content {
  const steps = chain(d).map((id) =>
    element("li", current(id === d.id), linkTo(id), element("small", {}, standing(id))),
  );
  return steps.length > 1 && [element("h2", {}, "Supersessions"), element("ol", { class: "chain" }, steps)];
}

function standing(id: string): string {
  const d = byId.get(id);
  return d ? `${d.day} · ${statusNames.get(d.status) ?? d.status}` : "Not on this page";
}
