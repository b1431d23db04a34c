// The port of rank/letters.go.

import { remembering } from "../lists";

export type Kind = "letter" | "capital" | "digit" | "mark" | "unspaced" | "ignored" | "joint" | "space" | "stop";

/** The first that fits is a character's kind. */
const kinds: [Kind, RegExp][] = [
  ["ignored", /[\u0300-\u036f]|(?=\p{Mn})[\u0591-\u0670]|\p{Cf}/u],
  ["mark", /\p{M}/u],
  [
    "unspaced",
    /[ー\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u,
  ],
  ["capital", /\p{Lu}/u],
  ["letter", /\p{L}/u],
  ["digit", /\p{Nd}/u],
  ["joint", /[-_.'’\u2010\u2013]/],
  ["space", /\p{White_Space}/u],
];

const plainLetters: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
  й: "й",
};

export interface Character {
  kind: Kind;
  /** In lower case, and without its accent. */
  plain: string;
  length: number;
}

function describe(code: number): Character {
  const char = String.fromCodePoint(code);
  const kind = kinds.find(([, pattern]) => pattern.test(char))?.[0] ?? "stop";
  return {
    kind,
    plain: kind === "letter" || kind === "capital" ? plain(char.toLowerCase()) : char,
    length: char.length,
  };
}

function plain(letter: string): string {
  const [base = letter] = letter.normalize("NFD");
  return plainLetters[letter] ?? base;
}

const ascii = Array.from({ length: 128 }, (_, code) => describe(code));
const others = remembering(describe);

export function characterAt(text: string, at: number): Character {
  const code = text.codePointAt(at) ?? 0;
  return ascii[code] ?? others(code);
}

export function isLatin(word: string): boolean {
  return word.charCodeAt(0) < 128;
}

/** Go measures text in UTF-8. */
export function byteLength(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : new TextEncoder().encode(text).length;
}
