// What the pointer, the boxes and the menus do.

import { backToList, currentFilter, endTyping, go, isListShown, redraw, refine, typeSearch } from "./navigate";
import { prepareSearch } from "./search/search";
import { periodMenu } from "./view/activity";
import { part } from "./view/dom";
import { drawInFull, list, toggleCard } from "./view/list";
import { drawPaths, searchBox, statusMenu } from "./view/overview";
import { beginning, currentPlace, sideBar } from "./view/place";
import { pathBox } from "./view/tree";

const filterButton = part("open-filters", HTMLElement);

export function startControls(): void {
  searchBox.addEventListener("focus", () => prepareSearch(), { once: true });
  searchBox.addEventListener("input", () => setTimeout(applySearch));
  searchBox.addEventListener("blur", () => {
    applySearch();
    endTyping();
  });
  pathBox.addEventListener("input", () => drawPaths(currentFilter()));
  statusMenu.addEventListener("change", () => refine({ status: statusMenu.value }));
  periodMenu.addEventListener("change", () => refine({ period: periodMenu.value }));
  filterButton.addEventListener("click", () => showFilters(!areFiltersShown()));
  part("close-filters", HTMLElement).addEventListener("click", () => showFilters(false));
  part("skip", HTMLElement).addEventListener("click", () => list.focus({ preventScroll: true }));
  addEventListener("click", click);
  startPrinting();
}

/** After a key it is put off, so that all the keys which were pressed during a slow search cost only one more. */
export function applySearch(): void {
  if (searchBox.value !== currentFilter().q) typeSearch(searchBox.value);
}

function click(event: MouseEvent): void {
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!(event.target instanceof Element) || wantsNewTab) return;
  const link = event.target.closest("a");
  if (link) follow(link, event);
  else clickCard(event.target);
}

function follow(link: HTMLAnchorElement, event: Event): void {
  const address = link.getAttribute("href");
  if (!address?.startsWith("#")) return;
  event.preventDefault();
  if (link.matches(".back")) backToList();
  else go(address);
}

/** A closed card opens wherever it is clicked. An open one closes only by its button, so that text can be selected. */
function clickCard(target: Element): void {
  const card = target.closest("article");
  const isSelecting = getSelection()?.isCollapsed === false;
  if (!card || !(target.matches(".opener") || (card.matches(".closed") && !isSelecting))) return;
  toggleCard(card).querySelector<HTMLElement>(".opener")?.focus({ preventScroll: true });
}

export function areFiltersShown(): boolean {
  return filterButton.ariaExpanded === "true";
}

/** On a narrow screen the side bar is a sheet that has to be opened. On any other it is always there. */
export function showFilters(isShown: boolean): void {
  if (isShown && !isListShown()) backToList();
  if (!filterButton.checkVisibility()) return;
  filterButton.ariaExpanded = String(isShown);
  sideBar.classList.toggle("shown", isShown);
  (isShown ? sideBar : filterButton).focus({ preventScroll: true });
}

function startPrinting(): void {
  let place = beginning;
  addEventListener("beforeprint", () => {
    place = currentPlace();
    if (isListShown()) drawInFull();
  });
  addEventListener("afterprint", () => redraw(place));
}
