// A period is a year, a month, a week or a day, as ISO 8601 writes it: "2026", "2026-08", "2026-W34", "2026-08-22".

import { remembering } from "../lists";

const dayLength = 24 * 60 * 60 * 1000;
const monthNames = "January February March April May June July August September October November December".split(" ");
const dayNames = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * dayLength).toISOString().slice(0, 10);
}

/** Monday is 0. */
function weekday(day: string): number {
  return (new Date(day).getUTCDay() + 6) % 7;
}

export function mondayOf(day: string): string {
  return addDays(day, -weekday(day));
}

export const yearOf = (day: string) => day.slice(0, 4);
export const monthOf = (day: string) => day.slice(0, 7);

/** A week belongs to the year of its Thursday. */
export const weekOf = remembering((day: string): string => {
  if (day === "") return "";
  const thursday = addDays(mondayOf(day), 3);
  const daysBefore = (Date.parse(thursday) - Date.parse(yearOf(thursday))) / dayLength;
  const week = 1 + Math.floor(daysBefore / 7);
  return `${yearOf(thursday)}-W${String(week).padStart(2, "0")}`;
});

export function isIn(day: string, period: string): boolean {
  return period.includes("W") ? weekOf(day) === period : day.startsWith(period);
}

export function periodName(period: string): string {
  if (period === "") return "Undated";
  if (/^\d{4}-W\d\d$/.test(period)) return `Week of ${dateName(firstDayOfWeek(period))}`;
  if (Number.isNaN(Date.parse(period))) return period;
  if (/^\d{4}-\d\d-\d\d$/.test(period)) return `${dayNames[weekday(period)] ?? ""} ${dateName(period)}`;
  return /^\d{4}-\d\d$/.test(period) ? monthName(period) : period;
}

function firstDayOfWeek(week: string): string {
  const firstMonday = mondayOf(`${yearOf(week)}-01-04`);
  return addDays(firstMonday, 7 * (Number(week.slice(6)) - 1));
}

function monthName(month: string): string {
  return `${monthNames[Number(month.slice(5, 7)) - 1] ?? ""} ${yearOf(month)}`;
}

function dateName(day: string): string {
  return `${Number(day.slice(8))} ${monthName(day)}`;
}
