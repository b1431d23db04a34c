// Where in a text the words of a search stand.

import type { Decision } from "../record/decisions";
import { type Folded, foldWithOrigins } from "./fold";
import { type Part, partsOf } from "./query";
import { common, numbers } from "./rules";
import { type Found, literalsOf, loosen } from "./search";
import { findPhrase, foldedPhrases, parseTyped, positionsOf } from "./typed";

export interface Mark {
  start: number;
  end: number;
  /** It is the same wherever the same word of the query is found. */
  word: string;
}

/** Returns the marks in a text, in order. They may overlap. */
export type Marker = (text: string) => Mark[];

export interface Markers {
  /** For the sentences of a decision. */
  prose: (d: Decision) => Marker;
  /** For its paths, its author and its id. */
  literal: Marker;
}

export function markersFor({ query, ranked, isNearest }: Found): Markers {
  const typed = parseTyped(query);
  const parts = partsOf(isNearest ? query : typed.words.join(" "));
  const phrases = foldedPhrases(typed);
  const literals = withoutCommon(literalsOf(typed));
  const whole: Marker = (text) => inOrder(wholeMarks(text, parts, phrases));
  const literal: Marker = (text) => inOrder(literalMarks(text, literals));
  const both: Marker = (text) => inOrder([...whole(text), ...literal(text)]);
  return { prose: (d) => (ranked.has(d) ? whole : both), literal };
}

function withoutCommon(words: string[]): string[] {
  const telling = words.filter((word) => !common.has(word));
  return telling.length > 0 ? telling : words;
}

function inOrder(marks: Mark[]): Mark[] {
  return marks.sort((a, b) => a.start - b.start);
}

function wholeMarks(text: string, parts: Part[], phrases: Folded[]): Mark[] {
  if (parts.length + phrases.length === 0) return [];
  const normal = convert(text, (piece) => piece.normalize("NFKC"));
  const folded = foldWithOrigins(normal.text);
  const mark = (start: number, end: number, word: string) =>
    normal.mark(folded.origins[start] ?? 0, (folded.origins[end - 1] ?? 0) + 1, word);
  const words = parts.flatMap(({ term }) => {
    const matches = term.findAll(folded).filter((match) => match.quality >= numbers.inflected);
    return matches.map((match) => mark(match.start, match.end, term.word));
  });
  const quotes = phrases.flatMap((phrase) => {
    return findPhrase(phrase, folded).map((at) => mark(at, at + phrase.letters.length, phrase.letters));
  });
  return [...words, ...quotes];
}

function literalMarks(text: string, literals: string[]): Mark[] {
  if (literals.length === 0) return [];
  const loose = convert(text, loosen);
  return literals.flatMap((word) => positionsOf(word, loose.text).map((at) => loose.mark(at, at + word.length, word)));
}

/** Changes each character of a text, and can then mark in the original what was found in the result. */
function convert(original: string, change: (piece: string) => string) {
  let text = "";
  const starts: number[] = [];
  const ends: number[] = [];
  // A run of ASCII changes letter for letter, and so is taken at once.
  for (const { 0: piece, 1: run, index } of original.matchAll(/([ -~]+)(?!\p{M})|.\p{M}*/gsu)) {
    text += change(piece);
    for (let i = 0; starts.length < text.length; i++) {
      starts.push(run ? index + i : index);
      ends.push(run ? index + i + 1 : index + piece.length);
    }
  }
  const mark = (start: number, end: number, word: string): Mark => {
    return { start: starts[start] ?? 0, end: ends[end - 1] ?? 0, word };
  };
  return { text, mark };
}
