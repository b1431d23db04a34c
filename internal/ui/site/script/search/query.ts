// The port of rank/query.go.

import { fold, type Folded, joint } from "./fold";
import { characterAt, isLatin } from "./letters";
import { asking, common, fillers, numbers, openers } from "./rules";
import { endOfPart, Term } from "./term";

/** A term that stands for one word of the query, or for two in a row. */
export interface Part {
  term: Term;
  first: number;
  last: number;
  isPair: boolean;
}

interface Word {
  text: string;
  spaced: boolean;
}

export function partsOf(text: string): Part[] {
  const all = split(fold(text));
  const telling = withoutQuestion(all);
  const words = (telling.length > 0 ? telling : all).slice(0, numbers.maxWords);
  return words.flatMap((word, i) => {
    const single = { term: new Term(word.text, word.spaced), first: i, last: i, isPair: false };
    const next = all[all.findIndex((other) => isSame(word, other)) + 1];
    if (!next || !isLatin(word.text) || !isLatin(next.text)) return [single];
    // "back off" also finds "backoff", and a phrase outranks its scattered words.
    const last = isSame(next, words[i + 1]) ? i + 1 : i;
    return [single, { term: new Term(word.text + next.text, true), first: i, last, isPair: true }];
  });
}

function isSame(word: Word, other?: Word): boolean {
  return word.text === other?.text && word.spaced === other.spaced;
}

function split(text: Folded): Word[] {
  const words: Word[] = [];
  for (let start = 0; start < text.letters.length;) {
    const pieces = piecesFrom(text, start);
    words.push(...wordsOf(pieces));
    start += pieces.join("").length;
  }
  return words;
}

/** Returns the pieces between the joints of one word. */
function piecesFrom(text: Folded, start: number): string[] {
  const pieces = [];
  let at = start;
  do {
    const end = endOfPart(text, at);
    pieces.push(text.letters.slice(at, end));
    at = end;
  } while (text.gaps[at] === joint && isUnspaced(text.letters, at) === isUnspaced(text.letters, start));
  return pieces;
}

function isUnspaced(letters: string, at: number): boolean {
  return characterAt(letters, at).kind === "unspaced";
}

/** A run in a script without spaces gives each pair of neighbours, since its words cannot be told apart. */
function wordsOf(pieces: string[]): Word[] {
  if (pieces.length > 2 && isUnspaced(pieces.join(""), 0)) {
    return pieces.slice(1).map((_, i) => ({ text: pieces.slice(i, i + 2).join(""), spaced: true }));
  }
  const isPossessive = pieces.length > 1 && pieces.at(-1) === "s";
  return [{ text: (isPossessive ? pieces.slice(0, -1) : pieces).join(""), spaced: pieces.length > 1 }];
}

/** Leaves "redis" of "was Redis already ruled out?". */
function withoutQuestion(words: Word[]): Word[] {
  const isQuestion = openers.has(words[0]?.text ?? "");
  return words.filter(({ text }, i) => {
    const onlyAsks = isQuestion && asking.has(text);
    const rulesOut = (text === "rule" || text === "ruled") && words[i + 1]?.text === "out";
    return !onlyAsks && !rulesOut && !fillers.has(text) && !common.has(text);
  });
}
