// A user's machine in a scratch folder: a private home, the program, and repositories.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";

export const extensionFolder = join(__dirname, "..");

export function onPath(name: string): string {
  return execFileSync("sh", ["-c", 'command -v "$1" || { echo "$1 is not on PATH" >&2; exit 1; }', "sh", name], {
    encoding: "utf8",
  }).trim();
}

export class Machine {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "git-why-vscode-")));
  /** The folder that "go install" writes to, which is not on the editor's PATH. */
  readonly program = join(this.home, "go", "bin", "git-why");
  readonly env: NodeJS.ProcessEnv;

  constructor() {
    const bin = join(this.home, "bin");
    mkdirSync(bin);
    symlinkSync(onPath("git"), join(bin, "git"));
    this.env = { HOME: this.home, PATH: [bin, "/usr/bin", "/bin"].join(delimiter), GIT_CONFIG_NOSYSTEM: "1" };
    this.write(".gitconfig", "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n");
  }

  install(): void {
    execFileSync("go", ["build", "-o", this.program, "./cmd/git-why"], { cwd: join(extensionFolder, "..", "..") });
  }

  write(path: string, content: string | Buffer): void {
    mkdirSync(dirname(join(this.home, path)), { recursive: true });
    writeFileSync(join(this.home, path), content);
  }

  git(repository: string, ...args: string[]): string {
    const env = { ...this.env, PATH: `${dirname(this.program)}${delimiter}${this.env.PATH ?? ""}` };
    return execFileSync("git", args, { cwd: join(this.home, repository), env, encoding: "utf8", stdio: "pipe" });
  }

  /** Writes a file of a repository, which it makes if need be, and commits it. */
  commit(repository: string, path: string, content: string | Buffer, ...paragraphs: string[]): void {
    this.write(join(repository, path), content);
    this.git(repository, "init", "--quiet");
    this.git(repository, "add", "--all");
    this.git(repository, "commit", "--quiet", "--message", paragraphs.join("\n\n"));
  }

  remove(): void {
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }
}
