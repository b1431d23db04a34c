// How one decision is drawn.

import { unique } from "../lists";
import { type Decision, statusNames, wholeProject } from "../record/decisions";
import { decisionAddress, listAddress, noFilter } from "../record/filter";
import type { Marker, Markers } from "../search/marks";
import { type Content, element, noMarks, quote } from "./dom";
import { allFacts, factList } from "./facts";
import { summary } from "./summary";

/** What a card points out, because the list is kept to it. */
export interface Emphasis {
  markers: Markers;
  paths: (d: Decision) => string[];
}

export const noEmphasis: Emphasis = { markers: { prose: () => noMarks, literal: noMarks }, paths: () => [] };

/** A card on a page of its own is "alone". */
export type Shape = "closed" | "open" | "alone";

const longPath = 36;

export function card(d: Decision, shape: Shape, emphasis: Emphasis): HTMLElement {
  const marker = emphasis.markers.prose(d);
  const body = shape === "closed" ? summary(d, marker) : factList(allFacts(d, marker));
  const foot = element("footer", {}, paths(d, shape, emphasis), origin(d, shape, emphasis.markers.literal));
  return element("article", { class: `${d.status} ${shape}` }, headline(d, shape, emphasis), body, foot);
}

function headline(d: Decision, shape: Shape, { markers }: Emphasis): HTMLElement {
  const title = element("a", { href: decisionAddress(d.id) }, quote(d.text, markers.prose(d)));
  const showsStatus = shape === "alone" || d.status !== "active";
  return element(
    "div",
    { class: "headline" },
    element("h3", {}, title),
    showsStatus && element("span", { class: "badge" }, statusNames.get(d.status)),
    d.isStale && element("span", { class: "badge stale", title: d.fate }, "Stale"),
    shape !== "alone" && opener(shape === "open"),
  );
}

function opener(isOpen: boolean): HTMLElement {
  const label = isOpen ? "Show less" : "Show all of it";
  return element("button", {
    class: "opener",
    type: "button",
    title: label,
    "aria-label": label,
    "aria-expanded": String(isOpen),
  });
}

export function pathName(path: string): string {
  return path === wholeProject ? "Whole project" : path;
}

/** The paths that matched come first. */
function paths(d: Decision, shape: Shape, emphasis: Emphasis): Content {
  const marker = emphasis.markers.literal;
  const matched = emphasis.paths(d);
  const pointedOut = unique([...matched, ...d.paths.filter((path) => marker(path).length > 0)]);
  const all = unique([...pointedOut, ...d.paths]);
  const shown = shape === "closed" ? firstPaths(all) : all;
  const chips = shown.map((path) => {
    const name = shape === "closed" && !pointedOut.includes(path) ? shorten(path) : pathName(path);
    return chip(path, name, matched.includes(path), marker);
  });
  return [chips, shown.length < all.length && element("span", {}, `+${all.length - shown.length}`)];
}

/** Two, if they leave room on their line. */
function firstPaths(all: string[]): string[] {
  const two = all.slice(0, 2);
  return two.join("").length > longPath ? all.slice(0, 1) : two;
}

function chip(path: string, name: string, isMatched: boolean, marker: Marker): HTMLElement {
  const href = listAddress({ ...noFilter, path });
  const title = `List the decisions about ${pathName(path)}`;
  return element("a", { class: isMatched ? "chip matched" : "chip", href, title }, quote(name, marker));
}

/** Leaves out the folders in the middle of a long path. */
function shorten(path: string): string {
  return path.length > longPath ? path.replace(/\/.+\//, "/…/") : pathName(path);
}

function origin(d: Decision, shape: Shape, marker: Marker): HTMLElement {
  const agent = d.agent && `with ${d.agent}`;
  const source = shape !== "closed" && d.source ? `from ${d.source}` : "";
  const parts = [d.author, agent, source].filter(Boolean).map((text) => quote(text, marker));
  const id = element(
    "a",
    { class: "id", href: decisionAddress(d.id), title: "Link to this decision" },
    quote(`#${d.id}`, marker),
  );
  const told = [d.day, ...parts].filter(Boolean).map((text, i) => [i > 0 && " · ", text]);
  return element("span", { class: "origin" }, told, " ", id);
}
