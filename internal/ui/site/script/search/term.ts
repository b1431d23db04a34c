// The port of rank/term.go.

import { stemmer as stemRussian } from "@orama/stemmers/russian";
import { stem as stemEnglish } from "porter2";
import { remembering } from "../lists";
import { type Folded, none, space, stop } from "./fold";
import { byteLength, isLatin } from "./letters";
import { common, commonRussian, numbers, particles } from "./rules";

/** A stretch of folded letters, and how well it matches. */
export interface Match {
  start: number;
  end: number;
  quality: number;
}

const stem = remembering((word: string): string => {
  if (word.length <= 2 || common.has(word) || commonRussian.has(word)) return word;
  if (isLatin(word)) return stemEnglish(word);
  return /^\p{sc=Cyrillic}/u.test(word) ? stemRussian(word) : word;
});

/** One word to look for. If it was typed in parts, it is spaced, and they may stand apart. */
export class Term {
  /** What all forms of the word begin with. */
  private readonly root: string;
  private readonly likeness = remembering((word: string) => likeness(word, this.word));
  private readonly longest: number;

  constructor(
    readonly word: string,
    private readonly spaced: boolean,
  ) {
    this.root = rootOf(word);
    this.longest = word.length + (numbers.longestEnding * word.length) / byteLength(word);
  }

  /** Returns the quality of the best match, and 0 if there is none. */
  find(text: Folded): number {
    let best = 0;
    for (let at = this.nextStart(text, 0); at >= 0 && best < numbers.exact; at = this.nextStart(text, at + 1)) {
      best = Math.max(best, this.matchAt(text, at).quality);
    }
    return best;
  }

  findAll(text: Folded): Match[] {
    const matches = [];
    for (let at = this.nextStart(text, 0); at >= 0; at = this.nextStart(text, at + 1)) {
      matches.push(this.matchAt(text, at));
    }
    return matches;
  }

  private nextStart({ letters, gaps }: Folded, from: number): number {
    let at = letters.indexOf(this.root, from);
    while (at >= 0 && gaps[at] === none) at = letters.indexOf(this.root, at + 1);
    return at;
  }

  /** Tries each end that the word at start may have. */
  private matchAt(text: Folded, start: number): Match {
    let best = { start, end: start, quality: 0 };
    for (let end = endOfPart(text, start); ; end = endOfPart(text, end)) {
      const quality = end - start >= this.root.length ? this.likeness(text.letters.slice(start, end)) : 0;
      if (quality > best.quality) best = { start, end, quality };
      if (!this.mayGoOn(text, start, end)) return best;
    }
  }

  private mayGoOn(text: Folded, start: number, end: number): boolean {
    if (text.gaps[end] === stop || end - start > this.longest) return false;
    if (text.gaps[end] !== space) return true;
    return end - start < this.word.length && (this.spaced || isCompound(text, start, end));
  }
}

function rootOf(word: string): string {
  const stemmed = stem(word);
  let length = 0;
  while (length < word.length && word[length] === stemmed[length]) length++;
  if (length > 2 && "eiy".includes(word.charAt(length - 1))) length--; // endings replace these: retry, retries
  return word.slice(0, Math.max(length, 1));
}

function likeness(found: string, sought: string): number {
  if (found === sought) return numbers.exact;
  if (stem(found) === stem(sought)) return numbers.inflected;
  return byteLength(sought) >= 3 && found.startsWith(sought) ? numbers.begun : 0;
}

export function endOfPart({ gaps }: Folded, start: number): number {
  let end = start + 1;
  while (gaps[end] === none) end++;
  return end;
}

/** The words on both sides of the space at end could as well be one: "back off" could, "red is" could not. */
function isCompound(text: Folded, start: number, end: number): boolean {
  const first = text.letters.slice(start, end);
  const second = text.letters.slice(end, endOfPart(text, end));
  return isTelling(first) && (isTelling(second) || particles.has(second));
}

function isTelling(word: string): boolean {
  return byteLength(word) >= 3 && !common.has(word);
}
