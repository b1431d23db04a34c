// One user's first hour, step by step. Each test goes on from where the one before has stopped.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Editor } from "./editor";
import { Machine } from "./machine";
import { makeShop, markup } from "./shop";

const machine = new Machine();
let editor: Editor;

const listed = '[aria-label="Decisions"] .monaco-list-row';
const toast = ".notification-toast";
const log = (...args: string[]) => machine.git("billing", "why", "log", ...args);

before(async () => {
  editor = await Editor.start(machine, makeShop(machine));
});
afterEach(async (t) => {
  await editor.photograph(`after ${t.name}`);
  await editor.page.keyboard.press("Escape");
  await editor.run("Notifications: Clear All Notifications");
});
after(async () => {
  await (editor as Editor | undefined)?.stop();
  machine.remove();
});

async function replace(word: string, typed: string): Promise<void> {
  await (await editor.word(word)).dblclick();
  await editor.page.keyboard.type(typed);
}

test("nothing runs until the workspace is trusted", async () => {
  machine.install();
  await editor.open("pay.py");
  await editor.run("git-why: List This File's Decisions");
  await editor.sees(".welcome-view", "only once you trust the workspace");
  await editor.run("git-why: Record a Decision");
  await editor.sees(toast, "only in a workspace that you trust");
  assert.ok(!existsSync(join(machine.home, "billing/.git/why")));

  await editor.click(".welcome-view .monaco-button", "Manage Workspace Trust");
  await editor.click(".workspace-trust-editor .monaco-button", /^Trust/);
  await editor.sees(".workspace-trust-editor", "You trust this workspace");
  await editor.page.keyboard.press("Escape");
  await editor.open("pay.py");
  await editor.sees(listed, "Retry three times");
  assert.ok(existsSync(join(machine.home, "billing/.git/why")));
});

test("a missing program is explained", async () => {
  editor.configure({ "gitWhy.path": "/nowhere/git-why" });
  await editor.sees(toast, "not the full path of a program: /nowhere/git-why");
  await editor.sees(".welcome-view", "needs the git-why program");
  await editor.click(`${toast} .monaco-button`, "How to Install");
  await editor.sees(".tab.active", "install.md");
  await editor.click(".tab.active .codicon-close", "");
  editor.configure({});
  await editor.sees(listed, "Retry three times");
});

test("the hover gives the decision, or else the commit, with links", async () => {
  await editor.marks("decided", 1);
  const decided = await editor.hover("sleep", "exponential backoff: pushes p95 past 800 ms");
  assert.equal(await decided.locator("a").first().getAttribute("data-href"), "https://github.com/shop/billing/pull/61");
  await editor.photograph("hover light");
  await editor.hover("TIMEOUT_SECONDS", "a late reply would charge twice");

  editor.configure({ "workbench.colorTheme": "Default Dark Modern" });
  await editor.sees(".monaco-workbench.vs-dark");
  await editor.hover("sleep", "the gateway already rate-limits");
  await editor.photograph("hover dark");
});

test("a breakpoint can be set within a decision's lines", async () => {
  const mark = await (await editor.sees(".glyph-margin-widgets > div")).boundingBox();
  assert.ok(mark);
  await editor.page.mouse.click(mark.x + mark.width / 2, mark.y + mark.height * 1.5);
  await editor.sees(".codicon-debug-breakpoint");
  await editor.run("Remove All Breakpoints");
});

test("an unsaved edit brings a hint, and keep answers it", async () => {
  await replace("3", "5");
  await editor.marks("disturbed", 1);
  await editor.sees(".tab.active.dirty");
  await editor.page.keyboard.press("Control+Period");
  await editor.sees(".action-widget", "Retire");
  await editor.photograph("hint dark");
  await editor.page.keyboard.press("Escape");
  await editor.fix("Keep");
  await editor.marks("disturbed", 0);
  assert.match(machine.git("billing", "why", "review", "--json"), /"kept": \[\s*\{[^}]*Retry three times/);
});

test("supersede asks for the new decision", async () => {
  editor.configure({});
  await replace("5", "9");
  await editor.marks("disturbed", 1);
  await editor.photograph("hint light");
  await editor.fix("Supersede");
  await editor.answer("What was decided?", "Try nine times");
  await editor.answer("Because of what?", "the new gateway drops requests");
  await editor.answer("What was rejected", "");
  await editor.sees(listed, "(pending) Try nine times");
  assert.match(log("--all", "--oneline"), /superseded.*Retry three times/);
});

test("a decision is recorded for the selection, and a refusal loses no words", async () => {
  await (await editor.word("cancel")).click({ clickCount: 3 });
  await editor.run("git-why: Record a Decision");
  await editor.answer("What was decided?", "Refund without a mail");
  await editor.answer("Because of what?", "see https://dev:" + "hunter2hunter2@example.com");
  await editor.sees(".quick-input-message", "What was rejected");
  await editor.photograph("record");
  await editor.page.keyboard.press("Escape");
  await editor.run("git-why: Record a Decision");
  for (const question of ["What was decided?", "Because of what?"]) {
    await editor.sees(".quick-input-message", question);
    await editor.page.keyboard.press("Enter");
  }
  await editor.answer("What was rejected", "a mail for each: floods the inbox");
  await editor.sees(`${toast} .monaco-button`, "It Is No Secret");
  await editor.photograph("refusal");
  await editor.click(`${toast} .monaco-button`, "Edit");
  await editor.sees(".quick-input-message", "What was decided?");
  await editor.page.keyboard.press("Enter");
  await editor.answer("Because of what?", "support writes by hand");
  await editor.sees(".quick-input-message", "What was rejected");
  await editor.page.keyboard.press("Enter");
  await editor.sees(toast, "Recorded on");
  await editor.sees(listed, "Refund without a mail");
  const answer = machine.git("billing", "why", "pay.py:19");
  assert.match(answer, /Refund without a mail[^]*support writes by hand[^]*floods the inbox[^]*High/);
});

test("retire asks why", async () => {
  await replace("False", "True");
  await editor.marks("disturbed", 1);
  await editor.fix("Retire");
  await editor.answer("Why does it no longer hold?", "customers asked for the mail");
  await editor.marks("disturbed", 0);
  assert.match(log("--all"), /Retired: customers asked for the mail/);
});

test("the search covers both folders, and leads to lines and to commits", async () => {
  await editor.run("git-why: Search Decisions and History");
  await editor.sees(".quick-input-list", "Greet in French");
  await editor.photograph("search");
  await editor.pick("why would it charge twice?", "Charge within the gateway's window");
  await editor.sees(".editor-instance .monaco-editor.focused", /The.gateway.forgets/);
  await editor.run("git-why: Search Decisions and History");
  await editor.pick("greeting in french", "storefront/greet.py:1");
  await editor.sees(".tab.active", "greet.py");
  await editor.sees(".editor-instance .monaco-hover", /Greet in French.*high/s); // the file is in Latin-1
});

test("recorded text stays text", async () => {
  editor.configure({ "gitWhy.codeLens": true });
  await editor.open("cart.py");
  const lens = await editor.sees(".codelens-decoration", "zap");
  const hover = await editor.hover("basket_limit", markup);
  assert.equal(await hover.locator(".rendered-markdown :is(a, b, img, .codicon)").count(), 0);
  const row = await editor.sees(listed, "zap");
  for (const place of [lens, row]) assert.equal(await place.locator("b, img, .codicon-zap").count(), 0);

  await editor.page.mouse.move(0, 0);
  await lens.locator("a").click();
  await editor.sees(".tab.active", ".txt");
  await editor.sees(".editor-instance .monaco-editor.focused .view-lines", /Decision:.See.*<b>now/);
  await editor.run("git-why: Search Decisions and History");
  await editor.sees(".quick-input-list .monaco-list-row", "zap");
  assert.equal(await editor.page.locator(".quick-input-list .codicon-zap").count(), 0);
});
