// Making and finding elements. Text enters the page only as text nodes.

import type { Mark, Marker } from "../search/marks";

/** What is false, undefined or empty is left out. */
export type Content = Node | string | false | undefined | Content[];

type Attributes = Record<string, string | false | undefined>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes,
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value) made.setAttribute(name, value);
  }
  append(made, content);
  return made;
}

export function fill(parent: Element, ...content: Content[]): void {
  parent.replaceChildren();
  append(parent, content);
}

function append(parent: Element, content: Content): void {
  if (Array.isArray(content)) {
    for (const part of content) append(parent, part);
  } else if (content) {
    parent.append(content);
  }
}

/** Returns an element of page.html. */
export function part<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} "${id}"`);
  return found;
}

export function controlsIn(parent: Element): HTMLElement[] {
  return [...parent.querySelectorAll<HTMLElement>("a[href], button, input, select")];
}

/** The header covers all that is above this. */
export function topOfSight(): number {
  return part("header", HTMLElement).getBoundingClientRect().bottom;
}

export const noMarks: Marker = () => [];

/** Shows recorded text, whose direction of writing stays its own. */
export function quote(text: string, marker = noMarks): HTMLElement {
  return quoteMarked(text, marker(text));
}

export function quoteMarked(text: string, marks: Mark[]): HTMLElement {
  const content: Content[] = [];
  let done = 0;
  for (const { start, end } of marks) {
    if (end <= done) continue;
    content.push(text.slice(done, Math.max(start, done)), element("mark", {}, text.slice(Math.max(start, done), end)));
    done = end;
  }
  return element("bdi", {}, content, text.slice(done));
}

/** Leads out of the page, if there is an address. */
export function outward(url: string | undefined, content: Content): Content {
  return url ? element("a", { class: "outward", href: url, rel: "noopener noreferrer" }, content) : content;
}

export function current(isCurrent: boolean): Attributes {
  return { "aria-current": isCurrent && "true" };
}

export function numeral(n: number): string {
  return n.toLocaleString("en");
}

export function count(n: number, noun: string): string {
  return `${numeral(n)} ${noun}${n === 1 ? "" : "s"}`;
}
