import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join, relative } from "node:path";
import { after, test } from "node:test";
import { findProgram } from "../src/program";
import { Machine } from "./machine";

const machine = new Machine();
process.env.HOME = machine.home;
after(() => {
  machine.remove();
});

function program(folder: string, mode = 0o755): string {
  machine.write(join(folder, "git-why"), "");
  chmodSync(join(machine.home, folder, "git-why"), mode);
  return join(machine.home, folder);
}

test("the program is the first on PATH that can be run, and never a relative one", () => {
  const folders = [relative(".", program("workspace")), program("plain", 0o644), program("with space")];
  assert.equal(findProgram("", { PATH: folders.join(":") }), join(machine.home, "with space/git-why"));
});

test("the setting may be quoted, begin at home or name the folder", () => {
  const folder = program("chosen");
  for (const setting of [`"${folder}/git-why"`, "~/chosen/git-why", folder]) {
    assert.equal(findProgram(setting, {}), join(folder, "git-why"));
  }
  assert.throws(() => findProgram("git-why", { PATH: folder }), /not the full path/);
});
