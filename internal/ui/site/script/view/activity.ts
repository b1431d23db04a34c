// The ways to choose a time: a bar for each period, and a menu of the months and weeks.

import { groupBy, unique } from "../lists";
import { type Decision, decisions } from "../record/decisions";
import { type Filter, listAddress, narrow } from "../record/filter";
import { addDays, isIn, mondayOf, monthOf, periodName, weekOf, yearOf } from "../record/periods";
import { type Content, count, current, element, fill, part } from "./dom";

const fewestDays = 14;
const mostBars = 36;

export const periodMenu = part("period", HTMLSelectElement);
export const activity = part("activity", HTMLElement);

/** Newest first. */
const days = unique(decisions.map((d) => d.day)).filter(Boolean);
const scale = chooseScale();

/** The bars stand for the shortest periods of which the record has few enough. */
function chooseScale() {
  const units = [
    { periodOf: (day: string) => day, step: 1 },
    { periodOf: weekOf, step: 7 },
    { periodOf: monthOf, step: 28 },
  ];
  for (const { periodOf, step } of units) {
    const periods = periodsBack(periodOf, step);
    if (periods.length <= mostBars) return { periodOf, periods: periods.reverse() };
  }
  return { periodOf: yearOf, periods: periodsBack(yearOf, 365).slice(0, mostBars).reverse() };
}

/** Goes from the newest decision to the oldest, but no further than to one period too many. */
function periodsBack(periodOf: (day: string) => string, step: number): string[] {
  const newest = days[0];
  if (!newest) return [];
  const [oldest = newest] = [days.at(-1), addDays(newest, 1 - fewestDays)].sort();
  const periods = new Set<string>();
  for (let day = newest; day > oldest && periods.size <= mostBars; day = addDays(day, -step))
    periods.add(periodOf(day));
  return [...(periods.size <= mostBars ? periods.add(periodOf(oldest)) : periods)];
}

/** The menu has this entry for a chosen period that it does not offer. */
const otherPeriod = new Option();
fill(periodMenu, new Option("Any time", ""), otherPeriod, monthGroups());

function monthGroups(): Content {
  const mondays = groupBy(unique(days.map(mondayOf)), (monday) => [monthOf(monday)]);
  const months = new Set(days.map(monthOf));
  return unique([...months, ...mondays.keys()])
    .sort()
    .reverse()
    .map((month) => {
      const weeks = (mondays.get(month) ?? []).map((monday) => new Option(periodName(weekOf(monday)), weekOf(monday)));
      const whole = months.has(month) && new Option(`All of ${periodName(month)}`, month);
      return element("optgroup", { label: periodName(month) }, weeks, whole);
    });
}

export function drawActivity(found: Decision[], filter: Filter): void {
  choosePeriod(filter.period);
  const groups = groupBy(narrow(found, { ...filter, period: "" }), (d) => [scale.periodOf(d.day)]);
  const tallest = Math.max(...scale.periods.map((period) => groups.get(period)?.length ?? 0));
  const bars = scale.periods.map((period) => bar(period, groups.get(period) ?? [], tallest, filter));
  // They are one stop for Tab, and the arrow keys move among them.
  const stop = bars.find((drawn) => drawn.hasAttribute("aria-current")) ?? bars.findLast((drawn) => drawn.href);
  stop?.removeAttribute("tabindex");
  const ends = [scale.periods[0], scale.periods.at(-1)].map(
    (period) => period && element("span", {}, shortName(period)),
  );
  fill(activity, element("div", { class: "bars" }, bars), element("div", { class: "axis" }, ends));
}

function choosePeriod(period: string): void {
  otherPeriod.value = "other";
  periodMenu.value = period;
  otherPeriod.hidden = periodMenu.value === period && periodMenu.selectedIndex >= 0;
  if (otherPeriod.hidden) return;
  otherPeriod.text = periodName(period);
  otherPeriod.value = period;
  otherPeriod.selected = true;
}

/** Choosing a bar keeps the list to its period, and choosing it again undoes that. */
function bar(period: string, group: Decision[], tallest: number, filter: Filter): HTMLAnchorElement {
  const isChosen = period === filter.period;
  const column = element("i", {
    class: filter.period !== "" && !group.some((d) => isIn(d.day, filter.period)) && "outside",
  });
  column.style.height = `${group.length > 0 ? 6 + (94 * group.length) / tallest : 0}%`;
  const href = (group.length > 0 || isChosen) && listAddress({ ...filter, period: isChosen ? "" : period });
  const title = `${periodName(period)}: ${count(group.length, "decision")}`;
  return element("a", { href, title, tabindex: "-1", ...current(isChosen) }, column);
}

function shortName(period: string): string {
  const name = periodName(period);
  return name.replace(/^(Week of|\w+day) /, "");
}
