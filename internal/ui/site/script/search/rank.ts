// The port of rank/search.go, with the order of app/search. TestPageRanksAsSearchDoes holds them together.

import { type Decision, decisions } from "../record/decisions";
import { fieldsOf } from "./fields";
import type { Folded } from "./fold";
import { type Part, partsOf } from "./query";
import { numbers } from "./rules";
import { findPhrase, foldedPhrases, parseTyped } from "./typed";

export interface Ranking {
  hits: Decision[];
  /** No decision has all of the words and phrases. The hits then have the most, or words that begin with them. */
  isPartial: boolean;
}

/** For each word of the query, the best score of a whole word in a decision, and of a word's beginning. */
interface Candidate {
  decision: Decision;
  whole: number[];
  begun: number[];
}

interface Hit {
  decision: Decision;
  score: number;
  matched: number;
}

/** How many decisions have a word whole, and how much it therefore counts. */
interface Spread {
  holders: number;
  rarity: number;
}

export function rank(query: string): Ranking {
  const parts = partsOf(query);
  if (parts.length === 0) return { hits: [], isPartial: false };
  const candidates = decisions.map((d) => collect(d, parts)).filter((c) => c.whole.length + c.begun.length > 0);
  const spreads = parts.filter((part) => !part.isPair).map((part) => spreadOf(part.first, candidates));
  const phrases = foldedPhrases(parseTyped(query));
  const quoting = candidates.filter((c) => phrases.every((phrase) => hasPhrase(c.decision, phrase)));
  const scored = (quoting.length > 0 ? quoting : candidates).map((c) => score(c, spreads));
  const most = scored.reduce((most, hit) => Math.max(most, hit.matched), 1);
  const hits = scored.filter((hit) => hit.matched === most).sort(byMerit);
  const lacksSome = quoting.length === 0 || most < spreads.length || spreads.some((spread) => spread.holders === 0);
  return { hits: hits.map((hit) => hit.decision), isPartial: hits.length > 0 && lacksSome };
}

function collect(decision: Decision, parts: Part[]): Candidate {
  const candidate: Candidate = { decision, whole: [], begun: [] };
  for (const { text, weight } of fieldsOf(decision)) {
    for (const part of parts) raise(candidate, part, part.term.find(text), weight);
  }
  return candidate;
}

function raise(candidate: Candidate, part: Part, quality: number, weight: number): void {
  const isBegun = quality === numbers.begun;
  if (quality === 0 || (part.isPair && isBegun)) return;
  const scores = isBegun ? candidate.begun : candidate.whole;
  const worth = weight * quality * (part.isPair ? numbers.pairBonus : 1);
  for (let word = part.first; word <= part.last; word++) scores[word] = Math.max(scores[word] ?? 0, worth);
}

function spreadOf(word: number, candidates: Candidate[]): Spread {
  const holders = candidates.filter((c) => c.whole[word] !== undefined).length;
  return { holders, rarity: Math.log(1 + decisions.length / Math.max(holders, 1)) };
}

function hasPhrase(d: Decision, phrase: Folded): boolean {
  return fieldsOf(d).some((field) => findPhrase(phrase, field.text).length > 0);
}

/** A word that no decision has may match the beginnings of longer ones. */
function score({ decision, whole, begun }: Candidate, spreads: Spread[]): Hit {
  const hit = { decision, score: 0, matched: 0 };
  for (const [word, { holders, rarity }] of spreads.entries()) {
    const best = holders > 0 ? whole[word] : begun[word];
    if (best === undefined) continue;
    hit.score += best * rarity;
    hit.matched++;
  }
  return hit;
}

/** What is in force comes first. Equal matches keep their order, which is the newer first. */
function byMerit(a: Hit, b: Hit): number {
  const standing = (hit: Hit) => (hit.decision.status === "active" ? 0 : 1);
  return standing(a) - standing(b) || b.score - a.score;
}
