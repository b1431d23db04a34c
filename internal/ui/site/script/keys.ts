// What the keys do.

import { applySearch, areFiltersShown, showFilters } from "./controls";
import { backToList, currentFilter, isListShown, refine } from "./navigate";
import { noFilter } from "./record/filter";
import { cleanPath } from "./record/paths";
import { activity } from "./view/activity";
import { controlsIn } from "./view/dom";
import { cardInSight, cardOf, firstCard, list, toggleCard } from "./view/list";
import { drawPaths, searchBox } from "./view/overview";
import { pathBox, tree } from "./view/tree";

type Keys = Record<string, (() => void) | undefined>;

const pageKeys: Keys = {
  "/": () => {
    searchBox.focus();
    searchBox.select();
  },
  f: () => {
    showFilters(true);
    pathBox.focus();
  },
  j: () => stepInList(1),
  k: () => stepInList(-1),
  o: toggleFocusedCard,
  t: () => refine({ view: "" }),
  p: () => refine({ view: "paths" }),
  Escape: stepOut,
};

const searchKeys: Keys = {
  Enter: enterList,
  ArrowDown: enterList,
  Escape: () => {
    searchBox.value = "";
    searchBox.blur();
  },
};

const pathKeys: Keys = {
  Enter: () => refine({ path: cleanPath(pathBox.value) }),
  ArrowDown: () => controlsIn(tree)[0]?.focus(),
  Escape: () => {
    pathBox.value = "";
    drawPaths(currentFilter());
    list.focus({ preventScroll: true });
  },
};

const treeKeys: Keys = {
  ...pageKeys,
  ArrowDown: () => stepAmong(controlsIn(tree), 1),
  ArrowUp: () => stepAmong([pathBox, ...controlsIn(tree)], -1),
};

const barKeys: Keys = {
  ...pageKeys,
  ArrowRight: () => stepAmong(controlsIn(activity), 1),
  ArrowLeft: () => stepAmong(controlsIn(activity), -1),
};

export function startKeys(): void {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const action = keysOf(document.activeElement)[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function keysOf(focused: Element | null): Keys {
  if (focused === searchBox) return searchKeys;
  if (focused === pathBox) return pathKeys;
  if (tree.contains(focused)) return treeKeys;
  return activity.contains(focused) ? barKeys : pageKeys;
}

function stepAmong(controls: HTMLElement[], steps: number): void {
  const at = controls.findIndex((control) => control === document.activeElement);
  controls[at + steps]?.focus();
}

function focusedCard(): HTMLElement | undefined {
  return document.activeElement?.closest<HTMLElement>("#list article") ?? undefined;
}

function enterList(): void {
  applySearch();
  stepInList(1);
}

/** With no card focused, it takes the first in sight. */
function stepInList(steps: number): void {
  if (!isListShown()) return;
  const from = focusedCard();
  focusCard(from ? cardOf(from.dataset.key, steps) : (cardInSight() ?? firstCard()));
}

function toggleFocusedCard(): void {
  const card = focusedCard() ?? cardInSight();
  if (card) focusCard(toggleCard(card));
}

function focusCard(card: HTMLElement | undefined): void {
  card?.querySelector("a")?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

function stepOut(): void {
  if (!isListShown()) backToList();
  else if (areFiltersShown()) showFilters(false);
  else refine({ ...noFilter, view: currentFilter().view });
}
