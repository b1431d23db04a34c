// The list for a filter, with the controls around it.

import { type Decision, decisions, statusNames } from "../record/decisions";
import { type Filter, listAddress, narrow, noFilter } from "../record/filter";
import { pathFilter } from "../record/paths";
import { periodName } from "../record/periods";
import { markersFor } from "../search/marks";
import { type Found, search } from "../search/search";
import { drawActivity } from "./activity";
import { type Emphasis, pathName } from "./card";
import { type Content, count, current, element, fill, numeral, part, quote } from "./dom";
import { drawList, list } from "./list";
import { pathRows, type Row, searchRows, timelineRows } from "./rows";
import { drawTree, pathBox } from "./tree";

export const overview = part("overview", HTMLElement);
export const searchBox = part("search", HTMLInputElement);
export const statusMenu = part("status", HTMLSelectElement);

fill(
  statusMenu,
  new Option("Any status", ""),
  Array.from(statusNames, ([status, name]) => new Option(name, status)),
);

let lastFound: Found | undefined;

function find(query: string): Found {
  if (lastFound?.query !== query) lastFound = search(query);
  return lastFound;
}

export function drawOverview(filter: Filter, openKeys: string[]): void {
  const found = find(filter.q);
  const shown = narrow(found.list, filter);
  list.className = shown.length > 0 ? layoutOf(filter) : "";
  drawList(rowsFor(shown, found, filter), emphasisFor(found, filter), openKeys);
  if (shown.length === 0) fill(list, excuse(found, filter));
  drawControls(filter);
  drawCount(shown.length);
  drawActivity(found.list, filter);
  drawPaths(filter);
}

export function drawPaths(filter: Filter): void {
  drawTree(find(filter.q).list, filter);
}

function layoutOf(filter: Filter): "ranked" | "paths" | "timeline" {
  if (filter.q.trim() !== "") return "ranked";
  return filter.view === "paths" ? "paths" : "timeline";
}

function rowsFor(shown: Decision[], found: Found, filter: Filter): Row[] {
  switch (layoutOf(filter)) {
    case "ranked":
      return searchRows(shown, found);
    case "paths":
      return pathRows(shown, filter);
    case "timeline":
      return timelineRows(shown, filter);
  }
}

function emphasisFor(found: Found, { path }: Filter): Emphasis {
  return { markers: markersFor(found), paths: path === "" ? () => [] : pathFilter(path) };
}

function excuse(found: Found, { q, view }: Filter): Content {
  if (decisions.length === 0) return element("p", { class: "empty" }, "No decision is recorded yet.");
  const unfiltered = `Show ${count(found.list.length, "decision")} without the filters`;
  const wayOut = found.list.length > 0 && element("a", { href: listAddress({ ...noFilter, q, view }) }, unfiltered);
  return element("p", { class: "empty" }, "No decision matches.", wayOut);
}

function drawControls(filter: Filter): void {
  statusMenu.value = filter.status;
  pathBox.value = "";
  fill(
    part("views", HTMLElement),
    layoutOf(filter) === "ranked" ? element("span", {}, "Best match first") : tabs(filter),
  );
  fill(part("chosen", HTMLElement), chosenFilters(filter));
}

function tabs(filter: Filter): Content {
  const tab = (view: string, name: string) => {
    const wanted = { ...filter, view };
    return element("a", { href: listAddress(wanted), ...current(layoutOf(wanted) === layoutOf(filter)) }, name);
  };
  return [tab("", "Timeline"), tab("paths", "By path")];
}

/** Each is a link that takes it away. */
function chosenFilters(filter: Filter): Content {
  const chip = (key: keyof Filter, name: string) => {
    const href = listAddress({ ...filter, [key]: "" });
    return filter[key] !== "" && element("a", { href, title: `Remove the filter ${name}` }, quote(name));
  };
  const status = statusNames.get(filter.status) ?? filter.status;
  return [chip("path", pathName(filter.path)), chip("period", periodName(filter.period)), chip("status", status)];
}

function drawCount(shown: number): void {
  const share = shown < decisions.length && `${numeral(shown)} of `;
  fill(part("count", HTMLElement), share, count(decisions.length, "decision"));
  fill(part("close-filters", HTMLElement), `Show ${count(shown, "decision")}`);
}
