// What is shown follows from the address. Every change of it is a step in the browser's history.

import { findDecision } from "./record/decisions";
import { type Filter, filterIn, idIn, listAddress } from "./record/filter";
import { keepPlace, newStep, placeAt, savePlaces, type Step, stepInHistory } from "./steps";
import { part } from "./view/dom";
import { list } from "./view/list";
import { drawOverview, overview, searchBox } from "./view/overview";
import { beginning, currentPlace, type Place, returnTo } from "./view/place";
import { drawSingle, single } from "./view/single";

const pageTitle = document.title;

/** What is on the screen. When Back is heard of, the history is already elsewhere. */
let shown = { step: newStep(), address: "#?" };
/** While this is set, a change of the search takes the place of the last one. */
let isTyping = false;

export function startNavigation(): void {
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    leave();
    arrive();
  });
  addEventListener("pagehide", () => {
    leave();
    savePlaces();
  });
  arrive();
}

export function isListShown(): boolean {
  return idIn(shown.address) === undefined;
}

/** The list that is shown, or else the one that the reader came from. */
function lastList(): Step["list"] {
  return isListShown() ? { key: shown.step.key, address: shown.address } : shown.step.list;
}

export function currentFilter(): Filter {
  return filterIn(lastList()?.address ?? "");
}

export function go(address: string, place?: Place): void {
  const isSame = idIn(address) === undefined && isListShown() && address === listAddress(currentFilter());
  const step = isSame ? shown.step : newStep(lastList());
  leave();
  history[isSame ? "replaceState" : "pushState"](step, "", address);
  show(step, place);
}

export function refine(change: Partial<Filter>): void {
  go(listAddress({ ...currentFilter(), ...change }));
}

export function typeSearch(q: string): void {
  if (isTyping) {
    history.replaceState(shown.step, "", listAddress({ ...currentFilter(), q }));
    show(shown.step);
  } else {
    refine({ q });
  }
  isTyping = true;
}

export function endTyping(): void {
  isTyping = false;
}

export function backToList(): void {
  go(listAddress(currentFilter()), placeAt(lastList()?.key));
}

/** Draws the list anew, and leaves the reader where they are. */
export function redraw(place: Place): void {
  show(shown.step, place);
}

function leave(): void {
  endTyping();
  keepPlace(shown.step, currentPlace());
}

function arrive(): void {
  const step = stepInHistory() ?? newStep(lastList());
  history.replaceState(step, "");
  show(step, placeAt(step.key));
}

function show(step: Step, place = beginning): void {
  const focused = document.activeElement;
  const group = focused?.closest("nav");
  shown = { step, address: location.hash };
  const id = idIn(shown.address);
  overview.hidden = part("chosen", HTMLElement).hidden = id !== undefined;
  single.hidden = id === undefined;
  if (searchBox.value !== currentFilter().q) searchBox.value = currentFilter().q;
  if (id === undefined) showList(place);
  else showDecision(id);
  if (focused !== document.body) keepFocus(group);
  returnTo(place);
}

function showList(place: Place): void {
  document.title = pageTitle;
  drawOverview(currentFilter(), place.open);
}

function showDecision(id: string): void {
  const d = findDecision(id);
  document.title = d ? `${d.text} · ${pageTitle}` : pageTitle;
  drawSingle(id, d, listAddress(currentFilter()));
}

/** If what had the focus is gone, that goes to the chosen link of the same group, or else to what is shown. */
function keepFocus(group: Element | null | undefined): void {
  const focused = document.activeElement;
  if (focused !== document.body && focused?.checkVisibility()) return;
  const link = group?.querySelector<HTMLElement>("[aria-current], .bars a:not([tabindex])");
  const heir = link?.checkVisibility() ? link : undefined;
  (heir ?? (isListShown() ? list : single)).focus({ preventScroll: true });
}
