// The list. It has its full length at once, in blocks that are filled when they come near,
// so that any place in it can be reached without drawing all that lies above.

import { card, type Emphasis, noEmphasis } from "./card";
import { element, fill, part, topOfSight } from "./dom";
import { drawHeading, type Row } from "./rows";

const blockSize = 25;
/** In rem, as a guess for a block that is not filled. */
const rowHeight = 7.5;

export const list = part("list", HTMLElement);

let rows: Row[] = [];
let emphasis = noEmphasis;
let blocks: HTMLElement[] = [];
/** The keys of the rows that are open. */
let opened = new Set<string>();

const approaching = new IntersectionObserver(
  (entries) => {
    const near = entries.filter((entry) => entry.isIntersecting);
    keepingSight(() => near.forEach(({ target }) => fillBlock(blocks.findIndex((block) => block === target))));
  },
  { rootMargin: "1500px" },
);

export function drawList(newRows: Row[], newEmphasis: Emphasis, openKeys: string[]): void {
  rows = newRows;
  emphasis = newEmphasis;
  opened = new Set(openKeys);
  approaching.disconnect();
  blocks = Array.from({ length: Math.ceil(rows.length / blockSize) }, (_, i) => emptyBlock(i));
  fill(list, blocks);
  fillBlock(0);
}

function rowsIn(block: number): Row[] {
  return rows.slice(block * blockSize, (block + 1) * blockSize);
}

function emptyBlock(index: number): HTMLElement {
  const block = element("div", {});
  block.style.height = `${rowsIn(index).length * rowHeight}rem`;
  approaching.observe(block);
  return block;
}

function fillBlock(index: number, isAllOpen = false): void {
  const block = blocks[index];
  if (!block || (block.hasChildNodes() && !isAllOpen)) return;
  fill(
    block,
    rowsIn(index).map((row) => [row.headings.map(drawHeading), drawCard(row, isAllOpen)]),
  );
  block.style.height = "";
}

function drawCard({ key, decision }: Row, isAllOpen = false): HTMLElement {
  const drawn = card(decision, isAllOpen || opened.has(key) ? "open" : "closed", emphasis);
  drawn.dataset.key = key;
  return drawn;
}

/** Not every browser keeps what is in sight in its place when something above changes height. */
function keepingSight(change: () => void): void {
  const anchor = cardInSight();
  const top = anchor?.getBoundingClientRect().top ?? 0;
  change();
  const moved = (anchor?.getBoundingClientRect().top ?? 0) - top;
  if (Math.abs(moved) >= 1) scrollBy(0, moved);
}

export function cardInSight(): HTMLElement | undefined {
  const top = topOfSight();
  const first = [...list.querySelectorAll("article")].find((drawn) => drawn.getBoundingClientRect().bottom > top);
  return first && first.getBoundingClientRect().top < innerHeight ? first : undefined;
}

/** Returns the card of a row, or of one that is some steps from it. It draws that and its surroundings. */
export function cardOf(key: string | undefined, steps = 0): HTMLElement | undefined {
  const from = rows.findIndex((row) => row.key === key);
  if (from < 0) return undefined;
  const block = Math.floor((from + steps) / blockSize);
  keepingSight(() => [block - 1, block, block + 1].forEach((near) => fillBlock(near)));
  return blocks[block]?.querySelectorAll("article")[(from + steps) % blockSize];
}

export function firstCard(): HTMLElement | undefined {
  return cardOf(rows[0]?.key);
}

/** Opens or closes a card, and returns what stands in its place. */
export function toggleCard(drawn: HTMLElement): HTMLElement {
  const row = rows.find((other) => other.key === drawn.dataset.key);
  if (!row) return drawn;
  if (!opened.delete(row.key)) opened.add(row.key);
  const redrawn = drawCard(row);
  drawn.replaceWith(redrawn);
  return redrawn;
}

export function openKeys(): string[] {
  return [...opened];
}

export function drawInFull(): void {
  blocks.forEach((_, index) => fillBlock(index, true));
}
