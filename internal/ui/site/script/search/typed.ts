// The port of searchrules/query.go and rank/phrase.go.

import { fold, type Folded, none, stop } from "./fold";
import { numbers } from "./rules";

/** What was typed, in lower case. The phrases stood in quotes, and the words outside them. */
export interface Typed {
  phrases: string[];
  words: string[];
}

const quoted = /["“”„]([^"“”„]*)["“”„]/g;

export function parseTyped(text: string): Typed {
  const lower = text.toLowerCase();
  const phrases = Array.from(lower.matchAll(quoted), ([phrase]) => wordsIn(phrase).join(" "));
  return { phrases: phrases.filter((phrase) => phrase !== ""), words: wordsIn(lower.replace(quoted, " ")) };
}

function wordsIn(text: string): string[] {
  return text.match(/[^\s"“”„]+/g) ?? [];
}

/** Reports whether the query is just this id. After a "#", its beginning will do. */
export function names({ words, phrases }: Typed, id: string): boolean {
  const [word] = words;
  if (word === undefined || words.length > 1 || phrases.length > 0) return false;
  const typed = word.replace(/^#/, "");
  return id === typed || (typed !== word && typed.length >= numbers.shortestId && id.startsWith(typed));
}

export function foldedPhrases({ phrases }: Typed): Folded[] {
  return phrases.map(fold).filter((phrase) => phrase.letters !== "");
}

/** Returns each position at which a phrase stands in text, word for word. */
export function findPhrase(phrase: Folded, text: Folded): number[] {
  return positionsOf(phrase.letters, text.letters).filter((at) => {
    const gaps = text.gaps.subarray(at, at + phrase.gaps.length);
    const isWhole = gaps[0] !== none && gaps.at(-1) !== none;
    return isWhole && gaps.every((gap, i) => gap !== stop || phrase.gaps[i] === stop);
  });
}

export function positionsOf(sought: string, text: string): number[] {
  const positions = [];
  for (let at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + 1)) positions.push(at);
  return positions;
}
