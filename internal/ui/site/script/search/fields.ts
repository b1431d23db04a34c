// The port of rank/fields.go.

import { remembering } from "../lists";
import type { Decision } from "../record/decisions";
import { fold, type Folded } from "./fold";
import { byteLength } from "./letters";
import { numbers } from "./rules";

export interface Field {
  text: Folded;
  weight: number;
}

/** Returns what is ranked, weighted by how much a match there says about the subject of the decision. */
export const fieldsOf = remembering((d: Decision): Field[] => {
  const prose = d.details.filter(({ key, value }) => value.includes(" ") || key === "Outcome");
  return [
    field(d.text, numbers.inDecision),
    field(d.because.join("\n"), numbers.inBecause),
    ...d.rejected.flatMap((r) => [field(r.option, numbers.inOption), field(r.why_not, numbers.inWhyNot)]),
    ...d.constraints.map((text) => field(text, numbers.inConstraint)),
    ...d.links.map((link) => field(link.text, numbers.inDetail)),
    ...prose.map((detail) => field(detail.value, numbers.inDetail)),
  ];
});

/** A short field says more than a long one. */
function field(source: string, weight: number): Field {
  const text = fold(source);
  const length = Math.min(byteLength(text.letters.slice(0, numbers.longField)), numbers.longField);
  return { text, weight: weight / (1 + length / (2 * numbers.longField)) };
}
