// Patterns, as gitx.MatchGlob reads them.

import { remembering } from "../lists";

export function isGlob(text: string): boolean {
  return /[*?[]/.test(text);
}

/** Reports whether a path, or a folder above it, matches a pattern by the rules of .gitignore. */
export function matchesGlob(glob: string, path: string): boolean {
  if (glob.startsWith("!") || !literalsOf(glob).every((literal) => path.includes(literal))) return false;
  const pattern = glob.replace(/\/$/, "");
  const names = path.split("/");
  const unmatched = pattern.includes("/") ? matchFromRoot(pattern, names) : matchAtAnyDepth(pattern, names);
  return unmatched !== undefined && (unmatched > 0 || !glob.endsWith("/"));
}

/** A path that lacks one of these cannot match, which is far quicker to tell. */
const literalsOf = remembering((glob: string): string[] => (/[[\\]/.test(glob) ? [] : (glob.match(/[^*?/]+/g) ?? [])));

/** Returns how many names lie below the match, if there is one. */
function matchAtAnyDepth(pattern: string, names: string[]): number | undefined {
  const at = names.findIndex((name) => matchesName(pattern, name));
  return at < 0 ? undefined : names.length - at - 1;
}

function matchFromRoot(pattern: string, names: string[]): number | undefined {
  let rest = names;
  let maySkip = false;
  for (const part of pattern.split("/")) {
    if (part !== "" && part !== "**") {
      const at = part.includes("**") ? -1 : rest.findIndex((name) => matchesName(part, name));
      if (at < 0 || (at > 0 && !maySkip)) return undefined;
      rest = rest.slice(at + 1);
    }
    maySkip = part === "**";
  }
  return rest === names ? undefined : rest.length;
}

/** One regular expression for the whole name could take very long to fail, as the pattern is recorded text. */
function matchesName(pattern: string, name: string): boolean {
  const pieces = piecesOf(pattern);
  let at = 0;
  for (const piece of pieces) {
    piece.lastIndex = at;
    if (!piece.test(name)) return false;
    at = piece.lastIndex;
  }
  return true;
}

/** Returns an expression for each stretch between stars. */
const piecesOf = remembering((pattern: string): RegExp[] => {
  const tokens = pattern.match(/\[\^?(?:\\.|[^\]\\])+\]|\\.|./gsu) ?? [];
  const sources = `^${tokens.map(translate).join("")}$`.split("*");
  try {
    return sources.map((source) => new RegExp(source, "gsu"));
  } catch {
    return [/(?!)/]; // a malformed pattern matches nothing
  }
});

/** Leaves a star as it is, and a lone bracket malformed. */
function translate(token: string): string {
  if (token === "?") return ".";
  if (token === "*" || token === "[") return token;
  if (!token.startsWith("[")) return escapeCharacter(token);
  const negation = token.startsWith("[^") ? "^" : "";
  const members = token.slice(1 + negation.length, -1);
  return `[${negation}${members.replace(/\\.|[^-]/gsu, escapeCharacter)}]`;
}

function escapeCharacter(token: string): string {
  const code = token.codePointAt(token.length > 1 && token.startsWith("\\") ? 1 : 0) ?? 0;
  return `\\u{${code.toString(16)}}`;
}
