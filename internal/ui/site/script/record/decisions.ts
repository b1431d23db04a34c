// The decisions, as data.go and code.go write them into the page.

import { unique } from "../lists";

export type Status = "active" | "superseded" | "retired" | "expired" | "reverted";

export interface Rejection {
  option: string;
  why_not: string;
}

export interface Spot {
  path: string;
  line?: number;
  endLine?: number;
  excerpt?: string[];
  url?: string;
}

export interface Link {
  text: string;
  /** Only an address that is safe to click is given. */
  url?: string;
}

export interface Decision {
  id: string;
  day: string;
  status: Status;
  text: string;
  because: string[];
  rejected: Rejection[];
  constraints: string[];
  links: Link[];
  files: string[];
  globs: string[];
  supersedes: string[];
  supersededBy: string[];
  retiredBecause: string;
  expires: string;
  author: string;
  agent: string;
  source: string;
  details: { key: string; value: string }[];
  /** What has become of its lines, if anything, and if the export was asked to say. */
  fate: string;
  isStale: boolean;
  spots: Spot[];
  commit?: Link;
  request?: Link;
  /** Where it is now, and then what it was recorded for. */
  paths: string[];
}

export const wholeProject = ".";

export function readData(id: string): unknown {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

/** Fills in what the data leaves out because it is empty. */
function complete(entry: Partial<Decision>): Decision {
  const d: Decision = {
    id: "",
    day: "",
    status: "active",
    text: "",
    because: [],
    rejected: [],
    constraints: [],
    links: [],
    files: [],
    globs: [],
    supersedes: [],
    supersededBy: [],
    retiredBecause: "",
    expires: "",
    author: "",
    agent: "",
    source: "",
    details: [],
    fate: "",
    isStale: false,
    spots: [],
    paths: [],
    ...entry,
  };
  d.paths = unique([...d.spots.map((spot) => spot.path), ...d.files, ...d.globs]);
  if (d.paths.length === 0) d.paths = [wholeProject];
  return d;
}

/** Newest first. */
export const decisions = (readData("decisions") as Partial<Decision>[]).map(complete);
export const byId = new Map(decisions.map((d) => [d.id, d]));

export const statusNames = new Map([
  ["active", "In force"],
  ["superseded", "Superseded"],
  ["retired", "Retired"],
  ["expired", "Expired"],
  ["reverted", "Reverted"],
]);

/** Takes an id, or a beginning that only one has. */
export function findDecision(id: string): Decision | undefined {
  const begun = decisions.filter((d) => d.id.startsWith(id.toLowerCase()));
  return byId.get(id) ?? byId.get(id.toLowerCase()) ?? (begun.length === 1 ? begun[0] : undefined);
}

/** Returns the ids of all that came to supersede d, of d, and of all that it superseded, newest first. */
export function chain(d: Decision): string[] {
  return unique([...follow(d, "supersededBy").reverse(), ...follow(d, "supersedes")]);
}

function follow(d: Decision, direction: "supersededBy" | "supersedes"): string[] {
  const found = new Set([d.id]);
  for (const id of found) {
    for (const next of byId.get(id)?.[direction] ?? []) found.add(next);
  }
  return [...found];
}
