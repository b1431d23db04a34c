// The ways to choose a path: links to the folders around the chosen one, and a box to type any.

import { groupBy, unique } from "../lists";
import { type Decision, wholeProject } from "../record/decisions";
import { type Filter, listAddress, narrow } from "../record/filter";
import { cleanPath, folders, isWithin, knownPaths, pathFilter, pathsDownTo } from "../record/paths";
import { pathName } from "./card";
import { type Content, current, element, fill, numeral, part, quote } from "./dom";
import { byPath } from "./rows";

const mostLinks = 200;
const mostSuggestions = 30;

export const pathBox = part("path", HTMLInputElement);
export const tree = part("paths", HTMLElement);

export function drawTree(found: Decision[], filter: Filter): void {
  const list = narrow(found, { ...filter, path: "" });
  const typed = cleanPath(pathBox.value);
  fill(tree, typed === "" ? surroundings(list, filter) : suggestions(typed, filter));
}

/** Leads to the folders above the chosen path, and to what lies directly below it. */
function surroundings(list: Decision[], filter: Filter): Content {
  const above = ["", ...stepsTo(filter.path)].map((path) => link(path, lastName(path), countIn(list, path), filter));
  const children = byPath(groupBy(list, (d) => childrenOf(filter.path, d)));
  children.sort(([a], [b]) => kindOf(a) - kindOf(b));
  // Only these can be about a child without naming it, or anything in it.
  const broad = list.filter((d) => d.globs.length > 0 || d.paths.some((path) => isWithin(filter.path, path)));
  const below = children.slice(0, mostLinks).map(([path, naming]) => {
    const total = countIn(unique([...naming, ...broad]), path);
    return total > 0 && link(path, lastName(path), total, filter);
  });
  return [above, element("div", { class: "below" }, below), leftOut(children.length - mostLinks)];
}

/** The whole project comes first, and then the folders. */
function kindOf(path: string): number {
  if (path === wholeProject) return 0;
  return folders.has(path) ? 1 : 2;
}

/** A pattern has no folders above it. */
function stepsTo(path: string): string[] {
  return path === "" ? [] : pathsDownTo(path).filter((step) => step === path || knownPaths.has(step));
}

function childrenOf(folder: string, d: Decision): string[] {
  const start = folder === "" ? 0 : folder.length + 1;
  const inside = d.paths.filter((path) => folder === "" || (path !== folder && isWithin(path, folder)));
  return inside.map((path) => {
    const end = path.indexOf("/", start);
    const child = end < 0 ? path : path.slice(0, end);
    return knownPaths.has(child) ? child : path;
  });
}

function countIn(list: Decision[], path: string): number {
  const matchingPaths = pathFilter(path);
  return list.filter((d) => matchingPaths(d).length > 0).length;
}

function lastName(path: string): string {
  if (path === "") return "All paths";
  return withSlash(path).slice(knownPaths.has(path) ? path.lastIndexOf("/") + 1 : 0);
}

function withSlash(path: string): string {
  return folders.has(path) ? `${path}/` : pathName(path);
}

function suggestions(typed: string, filter: Filter): Content {
  const isAlike = (path: string) => path !== wholeProject && path.toLowerCase().includes(typed.toLowerCase());
  const alike = [...knownPaths].filter(isAlike).sort((a, b) => a.length - b.length || a.localeCompare(b));
  const links = alike.slice(0, mostSuggestions).map((path) => link(path, withSlash(path), undefined, filter));
  const hint = element(
    "p",
    { class: "hint" },
    "Enter lists the decisions about ",
    element("code", {}, quote(typed)),
    ".",
  );
  return [hint, links, leftOut(alike.length - mostSuggestions)];
}

function link(path: string, name: string, total: number | undefined, filter: Filter): HTMLElement {
  const attributes = { href: listAddress({ ...filter, path }), ...current(path === filter.path) };
  return element("a", attributes, quote(name), element("small", {}, total !== undefined && numeral(total)));
}

function leftOut(more: number): Content {
  return more > 0 && element("p", { class: "hint" }, `And ${numeral(more)} more. Type a part of the path to find one.`);
}
