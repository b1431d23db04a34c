import { load, save } from "./storage";
import { part } from "./view/dom";

const settings = document.documentElement.dataset;

export function startTheme(): void {
  settings.theme = load("localStorage", "theme") ?? "";
  part("theme", HTMLElement).addEventListener("click", switchTheme);
}

function switchTheme(): void {
  const isDark = settings.theme ? settings.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  settings.theme = isDark ? "light" : "dark";
  save("localStorage", "theme", settings.theme);
}
