// Where the reader is: what is in sight, what is open, and what has the focus.

import { controlsIn, part } from "./dom";
import { cardInSight, cardOf, openKeys } from "./list";

export interface Place {
  /** The first card in sight and its distance from the top of the window, or no card and that of the page. */
  card?: string;
  top: number;
  sideTop: number;
  open: string[];
  focus?: Focus;
}

/** A control, counted within a card or within the nearest element that has an id. At -1 it is that element. */
interface Focus {
  card?: string;
  id: string;
  index: number;
}

export const sideBar = part("filters", HTMLElement);

export const beginning: Place = { top: 0, sideTop: 0, open: [] };

export function currentPlace(): Place {
  const card = cardInSight();
  const top = card?.getBoundingClientRect().top ?? -scrollY;
  return { card: card?.dataset.key, top, sideTop: sideBar.scrollTop, open: openKeys(), focus: currentFocus() };
}

function currentFocus(): Focus | undefined {
  const holder = document.activeElement?.closest<HTMLElement>("[data-key], [id]");
  if (!holder) return undefined;
  const index = controlsIn(holder).findIndex((control) => control === document.activeElement);
  return { card: holder.dataset.key, id: holder.id, index };
}

/** The list must have been drawn with the cards of the place open. */
export function returnTo(place: Place): void {
  if (place.focus) restoreFocus(place.focus);
  const card = cardOf(place.card);
  scrollTo(0, (card ? scrollY + card.getBoundingClientRect().top : 0) - place.top);
  sideBar.scrollTop = place.sideTop;
}

function restoreFocus({ card, id, index }: Focus): void {
  const holder = cardOf(card) ?? document.getElementById(id);
  if (holder) (controlsIn(holder)[index] ?? holder).focus({ preventScroll: true });
}
