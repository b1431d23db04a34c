// The steps of the browser's history, and where the reader was in each.
//
// The places are kept beside the history and not in it, since a step that Back has left can no longer be written.

import { load, save } from "./storage";
import type { Place } from "./view/place";

export interface Step {
  key: string;
  /** The last list that was seen before this step. */
  list?: { key: string; address: string };
}

const mostPlaces = 100;

const places = new Map(JSON.parse(load("sessionStorage", "places") ?? "[]") as [string, Place][]);

export function newStep(list?: Step["list"]): Step {
  return { key: Math.random().toString(36).slice(2), list };
}

/** A step that began with an address from outside has none yet. */
export function stepInHistory(): Step | undefined {
  return (history.state as Step | null) ?? undefined;
}

export function placeAt(key: string | undefined): Place | undefined {
  return places.get(key ?? "");
}

export function keepPlace(step: Step, place: Place): void {
  places.delete(step.key); // so that it counts as the newest
  places.set(step.key, place);
}

export function savePlaces(): void {
  save("sessionStorage", "places", JSON.stringify([...places].slice(-mostPlaces)));
}
