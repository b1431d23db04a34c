// Where a decision's code is now. Only a page from "export --code" knows.

import type { Decision, Spot } from "../record/decisions";
import { type Content, count, element, outward, quote } from "./dom";

export function code(d: Decision): Content[] {
  const quoted = d.spots.filter((spot) => spot.excerpt);
  const others = d.spots.filter((spot) => !spot.excerpt).map((spot) => element("li", {}, address(spot)));
  const list = others.length > 0 && element("ul", { class: "spots" }, others);
  return [d.fate !== "" && quote(d.fate), ...quoted.map(excerpt), list];
}

function address({ path, line, endLine, url }: Spot): Content {
  const from = line ? `:${line}` : "";
  const to = endLine && endLine !== line ? `–${endLine}` : "";
  return outward(url, quote(path + from + to));
}

function excerpt(spot: Spot): HTMLElement {
  const { line = 1, endLine = line, excerpt: lines = [] } = spot;
  const numbered = lines.map((text, i) => element("span", { "data-line": String(line + i) }, `${text}\n`));
  const leftOut = endLine - line + 1 - lines.length;
  const caption = element(
    "figcaption",
    {},
    address(spot),
    leftOut > 0 && element("small", {}, count(leftOut, "more line")),
  );
  return element("figure", {}, caption, element("pre", {}, element("code", {}, numbered)));
}
