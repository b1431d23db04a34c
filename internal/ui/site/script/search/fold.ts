// The port of rank/fold.go.

import { characterAt } from "./letters";

/** What stood before a letter, from the narrowest: nothing, the joint of a name, a space, or punctuation. */
export const none = 0;
export const joint = 1;
export const space = 2;
export const stop = 3;

/** Text as lower-case letters and digits without accents, with all that stood between them set aside. */
export interface Folded {
  letters: string;
  /** It has one element more than letters. */
  gaps: Uint8Array;
}

/** Folds one text after another in the same memory. */
class Folder {
  private codes = new Uint16Array();
  private gaps = new Uint8Array();
  private count = 0;
  /** The gap before the next letter. */
  private next = stop;

  fold(text: string, origins?: number[]): Folded {
    this.reset(2 * text.length + 1);
    for (let at = 0; at < text.length;) {
      const length = this.take(text, at);
      while (origins && origins.length < this.count) origins.push(at);
      at += length;
    }
    this.gaps[this.count] = stop;
    return { letters: decoder.decode(this.codes.subarray(0, this.count)), gaps: this.gaps.slice(0, this.count + 1) };
  }

  private reset(room: number): void {
    if (this.codes.length < room) {
      this.codes = new Uint16Array(room);
      this.gaps = new Uint8Array(room);
    }
    this.count = 0;
    this.next = stop;
  }

  /** Takes in one character, and returns its length. */
  private take(text: string, at: number): number {
    const { kind, plain, length } = characterAt(text, at);
    switch (kind) {
      case "letter":
        this.add(plain, none);
        break;
      case "capital":
        this.add(plain, isHump(text, at) ? joint : none);
        break;
      case "digit":
        this.add(plain, isNumbered(text, at) ? joint : none);
        break;
      case "unspaced":
        this.add(plain, joint);
        this.next = joint;
        break;
      case "mark":
        this.write(plain, none);
        break;
      case "joint":
      case "space":
        this.next = Math.max(this.next, kind === "joint" ? joint : space);
        break;
      case "stop":
        if (this.next === none && isSuffix(text, at)) this.write(plain, none);
        else this.next = stop;
    }
    return length;
  }

  private add(letter: string, leastGap: number): void {
    this.write(letter, Math.max(this.next, leastGap));
    this.next = none;
  }

  private write(letter: string, gap: number): void {
    for (let i = 0; i < letter.length; i++) {
      this.codes[this.count] = letter.charCodeAt(i);
      this.gaps[this.count++] = i === 0 ? gap : none;
    }
  }
}

const folder = new Folder();
const decoder = new TextDecoder("utf-16le");

export function fold(text: string): Folded {
  return folder.fold(text.normalize("NFKC"));
}

/** Folds text that is in the form NFKC, and also returns the position in it of each letter. */
export function foldWithOrigins(text: string): Folded & { origins: number[] } {
  const origins: number[] = [];
  return { ...folder.fold(text, origins), origins };
}

function standsAt(pattern: RegExp): (text: string, at: number) => boolean {
  return (text, at) => {
    pattern.lastIndex = at;
    return pattern.test(text);
  };
}

/** A capital begins a part of a name, as in "backOff" and "HTTPServer". */
const isHump = standsAt(/(?<=[a-z])|(?<=[A-Z])[A-Z][a-z]{2}/y);

/** A digit follows a name, as in "OAuth2" but not "p95". */
const isNumbered = standsAt(/(?<=[a-zA-Z]{3})/y);

/** This keeps "C++" and "C#" apart from "C". */
const isSuffix = standsAt(/[+#](?!\+?[a-zA-Z0-9])/y);
