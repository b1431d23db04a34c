// What a list is kept to, and the addresses: "#ID" is one decision, and "#?q=…" a list.

import type { Decision } from "./decisions";
import { pathFilter } from "./paths";
import { isIn } from "./periods";

export interface Filter {
  q: string;
  status: string;
  path: string;
  period: string;
  view: string;
}

export const noFilter: Filter = { q: "", status: "", path: "", period: "", view: "" };

export function listAddress(filter: Filter): string {
  const parts = Object.entries({ ...filter }).filter(([, value]) => value !== "");
  return `#?${new URLSearchParams(parts).toString()}`;
}

export function decisionAddress(id: string): string {
  return `#${encodeURIComponent(id)}`;
}

/** Returns nothing for the address of a list. */
export function idIn(address: string): string | undefined {
  if (address.length <= 1 || address.startsWith("#?")) return undefined;
  return new URLSearchParams(`id=${address.slice(1)}`).get("id") ?? undefined;
}

export function filterIn(address: string): Filter {
  const asked = new URLSearchParams(address.slice(1));
  const part = (name: keyof Filter) => asked.get(name) ?? "";
  return { q: part("q"), status: part("status"), path: part("path"), period: part("period"), view: part("view") };
}

/** Keeps to the status, the period and the path. The words are for a search. */
export function narrow(list: Decision[], { status, period, path }: Filter): Decision[] {
  const matchingPaths = pathFilter(path);
  return list.filter(
    (d) => (status === "" || d.status === status) && isIn(d.day, period) && matchingPaths(d).length > 0,
  );
}
