// What a closed card says under its title: the text that matched, or else how its reasons begin.

import type { Decision } from "../record/decisions";
import type { Mark, Marker } from "../search/marks";
import { type Content, element, quote, quoteMarked } from "./dom";
import { type Fact, factList } from "./facts";

const mostPassages = 3;
const passageLength = 170;
const lengthBefore = 50;

interface Text {
  label: string;
  text: string;
}

export function summary(d: Decision, marker: Marker): Content {
  const texts = textsOf(d);
  const matches = passages(d, texts, marker);
  if (matches.length > 0) return factList(matches);
  const [first] = texts;
  if (!first) return undefined;
  const label = first.label !== "Because" && `${first.label}: `;
  return element("p", { class: "lead" }, label, quote(first.text.slice(0, 2 * passageLength), marker));
}

function textsOf(d: Decision): Text[] {
  const labelled = (label: string, texts: string[]) => texts.map((text) => ({ label, text }));
  const rejections = d.rejected.map((r) => (r.why_not ? `${r.option} — ${r.why_not}` : r.option));
  return [
    ...labelled("Because", d.because),
    ...labelled("Rejected", rejections),
    ...labelled("Constraint", d.constraints),
    ...labelled("Retired", [d.retiredBecause]),
    ...d.links.map((link) => ({ label: "Link", text: link.text })),
    ...d.details.map((detail) => ({ label: detail.key, text: detail.value })),
    ...labelled("Code", [d.fate]),
  ].filter(({ text }) => text !== "");
}

/** Returns a passage for each word of the search that the card does not show yet. */
function passages(d: Decision, texts: Text[], marker: Marker): Fact[] {
  const shown = new Set(marker(d.text).map((mark) => mark.word));
  const found: Fact[] = [];
  for (const { label, text } of texts) {
    const marks = marker(text);
    for (const mark of marks) {
      if (shown.has(mark.word)) continue;
      const [start, end] = boundsAround(text, mark);
      const inside = marks.filter((other) => start <= other.start && other.end <= end);
      for (const other of inside) shown.add(other.word);
      found.push([label, [passage(text, start, end, inside)]]);
    }
  }
  return found.slice(0, mostPassages);
}

/** The bounds fall between words where they can. */
function boundsAround(text: string, mark: Mark): [number, number] {
  const earliest = Math.max(0, Math.min(mark.start - lengthBefore, text.length - passageLength));
  const latest = Math.max(earliest + passageLength, mark.end);
  const firstSpace = text.indexOf(" ", earliest);
  const lastSpace = text.lastIndexOf(" ", latest);
  const start = earliest > 0 && firstSpace >= 0 && firstSpace < mark.start ? firstSpace + 1 : earliest;
  const end = latest < text.length && lastSpace >= mark.end ? lastSpace : latest;
  return [start, end];
}

function passage(text: string, start: number, end: number, marks: Mark[]): Content {
  const shifted = marks.map((mark) => ({ ...mark, start: mark.start - start, end: mark.end - start }));
  return [start > 0 && "…", quoteMarked(text.slice(start, end), shifted), end < text.length && "…"];
}
