// The labelled rows of a card.

import { byId, type Decision, type Link, type Rejection } from "../record/decisions";
import { decisionAddress } from "../record/filter";
import type { Marker } from "../search/marks";
import { code } from "./code";
import { type Content, element, outward, quote } from "./dom";

export type Fact = [label: string, values: Content[]];

export function factList(facts: Fact[]): HTMLElement {
  const rows = facts.map(([label, values]) => {
    const given = values.filter(Boolean);
    return given.length > 0 && [element("dt", {}, quote(label)), given.map((value) => element("dd", {}, value))];
  });
  return element("dl", {}, rows);
}

export function allFacts(d: Decision, marker: Marker): Fact[] {
  const text = (value: string) => value !== "" && quote(value, marker);
  const link = (to?: Link) => to && outward(to.url, text(to.text));
  return [
    ["Because", d.because.map(text)],
    ["Rejected", d.rejected.map((r) => rejection(r, marker))],
    ["Constraint", d.constraints.map(text)],
    ["Link", d.links.map(link)],
    ["Retired", [text(d.retiredBecause)]],
    ["Expires", [text(d.expires)]],
    ["Replaced by", d.supersededBy.map(linkTo)],
    ["Replaces", d.supersedes.map(linkTo)],
    ["Commit", [link(d.commit)]],
    ["Request", [link(d.request)]],
    ["Code", code(d)],
    ...d.details.map(({ key, value }): Fact => [key, [text(value)]]),
  ];
}

function rejection({ option, why_not }: Rejection, marker: Marker): Content {
  return [
    element("span", { class: "option" }, quote(option, marker)),
    why_not !== "" && element("span", { class: "why-not" }, " — ", quote(why_not, marker)),
  ];
}

export function linkTo(id: string): Content {
  const d = byId.get(id);
  return d ? element("a", { href: decisionAddress(id) }, quote(d.text)) : quote(id);
}
