// What a search lists: the ranked hits, and then what matches only literally.

import { remembering, unique } from "../lists";
import { type Decision, decisions } from "../record/decisions";
import { fieldsOf } from "./fields";
import { rank } from "./rank";
import { names, parseTyped, type Typed } from "./typed";

export interface Found {
  query: string;
  list: Decision[];
  /** Those of the list that "git why search" finds with all of the words. */
  ranked: Set<Decision>;
  /** Nothing has all of the words, and the list is what comes nearest. */
  isNearest: boolean;
}

export function search(query: string): Found {
  const typed = parseTyped(query);
  const { hits, isPartial } = rank(query);
  const named = decisions.filter((d) => names(typed, d.id));
  const ranked = new Set(isPartial ? named : [...named, ...hits]);
  const literal = new Set(literalMatches(typed));
  const list = unique([...ranked, ...hits.filter((d) => literal.has(d)), ...literal]);
  const isNearest = list.length === 0 && isPartial;
  return { query, list: isNearest ? hits : list, ranked, isNearest };
}

/** Makes text blind to case and accents, and nothing else. */
export function loosen(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "");
}

export function literalsOf({ words, phrases }: Typed): string[] {
  return [...phrases, ...words].map(loosen).filter((literal) => literal !== "");
}

function literalMatches(typed: Typed): Decision[] {
  const literals = literalsOf(typed);
  return decisions.filter((d) => literals.every((literal) => allTextOf(d).includes(literal)));
}

const allTextOf = remembering((d: Decision): string => {
  const texts = [
    [`#${d.id}`, d.text, d.retiredBecause, d.author, d.agent, d.fate],
    d.because,
    d.constraints,
    d.paths,
    d.rejected.flatMap((r) => [r.option, r.why_not]),
    d.details.map((detail) => detail.value),
    d.links.map((link) => link.text),
  ];
  return loosen(texts.flat().join("\n"));
});

/** Does the work of the first search beforehand, a slice at a time so that the page stays quick. */
export function prepareSearch(from = 0): void {
  const slice = decisions.slice(from, from + 100);
  for (const d of slice) {
    fieldsOf(d);
    allTextOf(d);
  }
  if (slice.length > 0) setTimeout(() => prepareSearch(from + slice.length));
}
