// The order of a list, and its headings.

import { groupBy } from "../lists";
import { type Decision, wholeProject } from "../record/decisions";
import { type Filter, listAddress } from "../record/filter";
import { pathFilter } from "../record/paths";
import { periodName, weekOf } from "../record/periods";
import type { Found } from "../search/search";
import { pathName } from "./card";
import { count, element, quote } from "./dom";

/** A card, and the headings that stand before it. */
export interface Row {
  /** No other row of the list has it. */
  key: string;
  decision: Decision;
  headings: Heading[];
}

interface Heading {
  kind: "week" | "day" | "path" | "remark";
  name: string;
  size: number;
  /** It leads to a list of only this group. */
  filter?: Filter;
}

/** A week with more decisions is parted into days. */
const mostInWeek = 7;

export function timelineRows(list: Decision[], filter: Filter): Row[] {
  const group = (kind: "week" | "day", period: string, rows: Row[]) =>
    headed(rows, { kind, name: periodName(period), filter: { ...filter, period } });
  return [...groupBy(list, (d) => [weekOf(d.day)])].flatMap(([week, inWeek]) => {
    if (inWeek.length <= mostInWeek || week === "") return group("week", week, rowsOf(inWeek));
    const days = [...groupBy(inWeek, (d) => [d.day])].flatMap(([day, onDay]) => group("day", day, rowsOf(onDay)));
    return group("week", week, days);
  });
}

export function pathRows(list: Decision[], filter: Filter): Row[] {
  return byPath(groupBy(list, pathFilter(filter.path))).flatMap(([path, group]) => {
    return headed(rowsOf(group, path), { kind: "path", name: pathName(path), filter: { ...filter, path } });
  });
}

export function searchRows(list: Decision[], { ranked, isNearest }: Found): Row[] {
  const remark = (name: string, group: Decision[]) => headed(rowsOf(group), { kind: "remark", name });
  if (isNearest) return remark("No decision has all of these words. The nearest:", list);
  const hits = list.filter((d) => ranked.has(d));
  const others = list.filter((d) => !ranked.has(d));
  if (hits.length === 0) return rowsOf(others);
  return [...rowsOf(hits), ...remark("Also in a path, a name or a longer word", others)];
}

/** Sorts groups by their paths, with the whole project first. */
export function byPath<T>(groups: Map<string, T>): [string, T][] {
  const place = (path: string) => (path === wholeProject ? "" : path);
  return [...groups].sort(([a], [b]) => (place(a) < place(b) ? -1 : 1));
}

function rowsOf(list: Decision[], group = ""): Row[] {
  return list.map((decision) => ({ key: `${decision.id} ${group}`, decision, headings: [] }));
}

function headed(rows: Row[], heading: Omit<Heading, "size">): Row[] {
  rows[0]?.headings.unshift({ ...heading, size: rows.length });
  return rows;
}

export function drawHeading({ kind, name, size, filter }: Heading): HTMLElement {
  const text = filter ? element("a", { href: listAddress(filter) }, quote(name)) : name;
  return element("h2", { class: kind }, text, element("small", {}, count(size, "decision")));
}
