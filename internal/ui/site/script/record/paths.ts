// Which decisions are about a path. It follows Snapshot.About, and so "git why log PATH".

import { remembering, unique } from "../lists";
import { type Decision, decisions, wholeProject } from "./decisions";
import { isGlob, matchesGlob } from "./glob";

/** Returns the paths and patterns by which a decision passes a filter. */
export type PathFilter = (d: Decision) => string[];

/** The page knows no other files and folders than those of its decisions. */
export const knownPaths = withFolders(decisions.flatMap((d) => d.paths.filter((path) => !d.globs.includes(path))));
export const folders = new Set([...knownPaths].map((path) => path.split("/").slice(0, -1).join("/")));
const files = [...knownPaths].filter((path) => path !== wholeProject && !folders.has(path));
const presentPaths = new Set(decisions.flatMap((d) => d.spots.map((spot) => spot.path)));

function withFolders(paths: string[]): Set<string> {
  return new Set(unique(paths).flatMap(pathsDownTo));
}

/** "a/b" gives "a" and "a/b". */
export function pathsDownTo(path: string): string[] {
  const names = path.split("/");
  return names.map((_, i) => names.slice(0, i + 1).join("/"));
}

export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/");
}

/** Takes a path as people type it: "./src/" is "src", and the root is empty. */
export function cleanPath(typed: string): string {
  const path = typed.trim();
  if (knownPaths.has(path) && path !== wholeProject) return path;
  const names = path.split(isGlob(path) ? "/" : /[/\\]/);
  return names.filter((name) => name !== "" && name !== ".").join("/");
}

export function pathFilter(path: string): PathFilter {
  if (path === "") return (d) => d.paths;
  if (path === wholeProject) return (d) => d.paths.filter((own) => own === wholeProject);
  return isGlob(path) && !knownPaths.has(path) ? patternFilter(path) : nameFilter(path);
}

function nameFilter(path: string): PathFilter {
  const covers = remembering((glob: string) => globCovers(glob, path) || reachOf(glob).has(path));
  const passes = (d: Decision, own: string) => {
    if (d.globs.includes(own)) return covers(own);
    return own === path ? !hasLeft(d, path) : isWithin(own, path) || isWithin(path, own);
  };
  return (d) => d.paths.filter((own) => passes(d, own));
}

function patternFilter(pattern: string): PathFilter {
  const asked = [pattern, ...knownMatches(pattern)];
  const atOrAbove = withFolders(asked);
  const covers = remembering((glob: string) => glob === pattern || asked.some((path) => globCovers(glob, path)));
  return (d) => d.paths.filter((own) => (d.globs.includes(own) ? covers(own) : atOrAbove.has(own)));
}

const knownMatches = remembering((glob: string) => files.filter((path) => matchesGlob(glob, path)));

/** Returns the paths that a pattern matches, and the folders that hold them. */
const reachOf = remembering((glob: string) => withFolders(knownMatches(glob)));

function globCovers(glob: string, path: string): boolean {
  return matchesGlob(glob, path) || glob.replace(/^\//, "").startsWith(path + "/");
}

/** Reports whether a decision is known to be elsewhere now, while the path is still in use. */
function hasLeft(d: Decision, path: string): boolean {
  return d.spots.length > 0 && presentPaths.has(path) && !d.spots.some((spot) => isWithin(spot.path, path));
}
