// The weights and the lists of words. Go's package searchrules has them, and says what they mean.

import { readData } from "../record/decisions";

interface Rules {
  numbers: Record<
    | "inDecision"
    | "inOption"
    | "inConstraint"
    | "inBecause"
    | "inWhyNot"
    | "inDetail"
    | "exact"
    | "inflected"
    | "begun"
    | "pairBonus"
    | "longField"
    | "longestEnding"
    | "maxWords"
    | "shortestId",
    number
  >;
  words: Record<"common" | "commonRussian" | "particles" | "openers" | "asking" | "fillers", string[]>;
}

const rules = readData("search-rules") as Rules;

export const numbers = rules.numbers;
export const common = new Set(rules.words.common);
export const commonRussian = new Set(rules.words.commonRussian);
export const particles = new Set(rules.words.particles);
export const openers = new Set(rules.words.openers);
export const asking = new Set(rules.words.asking);
export const fillers = new Set(rules.words.fillers);
