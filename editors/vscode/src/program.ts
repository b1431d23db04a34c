// Finds the git-why program.

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

const fileName = process.platform === "win32" ? "git-why.exe" : "git-why";

/** Returns the program's full path, or throws an error that says where it looked. */
export function findProgram(setting: string, env: NodeJS.ProcessEnv = process.env): string {
  const found = (setting ? chosenPaths(setting) : usualPaths(env)).find(isProgram);
  if (found) return found;
  throw new Error(
    setting
      ? `The setting gitWhy.path is not the full path of a program: ${setting}`
      : "The git-why program is not installed, or is not on PATH.",
  );
}

function chosenPaths(setting: string): string[] {
  const path = unquoted(setting).replace(/^~(?=[\\/])/, homedir);
  return [path, `${path}.exe`, join(path, fileName)];
}

// An editor that was started from the desktop often lacks the PATH of the user's shell.
function usualPaths(env: NodeJS.ProcessEnv): string[] {
  const listed = (variable = "") => variable.split(delimiter).map(unquoted);
  const folders = [
    ...listed(env.PATH),
    ...listed(env.GOBIN),
    ...listed(env.GOPATH).map((folder) => join(folder, "bin")),
    ...["go/bin", ".local/bin", "scoop/shims"].map((folder) => join(homedir(), folder)),
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/home/linuxbrew/.linuxbrew/bin",
  ];
  return folders.map((folder) => join(folder, fileName));
}

const unquoted = (path: string) => path.trim().replace(/^"(.*)"$/, "$1");

// A relative path could lead into the workspace, and run whatever that holds.
function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isAbsolute(path) && statSync(path).isFile();
  } catch {
    return false;
  }
}
