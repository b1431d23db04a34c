// A thin client of "git why lsp". The server decides all that is said; this asks for words, and draws.

import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import { change, recordSelection } from "./change";
import { Decisions } from "./decisions";
import { showMarks } from "./gutter";
import { showList } from "./list";
import { open, readInFull, servePages } from "./open";
import { type Change, commands } from "./protocol";
import { showSearch } from "./search";
import { Server, settings } from "./server";
import { withoutIcons } from "./text";

let server: Server;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const decisions = new Decisions();
  server = new Server(decisions, { executeCommand, provideCodeLenses });
  const guide = vscode.Uri.joinPath(context.extensionUri, "media", "install.md");
  const command = vscode.commands.registerCommand;
  context.subscriptions.push(
    decisions,
    server,
    showMarks(decisions, context.extensionUri),
    showList(decisions),
    servePages(server),
    command("gitWhy.record", () => recordSelection(server)),
    command("gitWhy.search", () => showSearch(server)),
    command("gitWhy.list", () => vscode.commands.executeCommand("gitWhy.decisions.focus")),
    command("gitWhy.open", open),
    command("gitWhy.read", readInFull),
    command("gitWhy.install", () => vscode.commands.executeCommand("markdown.showPreview", guide)),
    command("gitWhy.restart", () => server.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("gitWhy") && server.restart()),
  );
  await server.restart();
}

export const deactivate = () => server.stop();

/** Runs the command of a lens or of a code action. */
const executeCommand: Middleware["executeCommand"] = (command, args) => {
  if (command !== commands.show) return change(server, command, args[0] as Change);
  const [root, id] = args as [string, string];
  return readInFull({ kind: "decision", id, root });
};

const provideCodeLenses: Middleware["provideCodeLenses"] = async (document, token, next) => {
  const lenses = settings().get<boolean>("codeLens") ? await next(document, token) : [];
  for (const { command } of lenses ?? []) {
    if (command) command.title = withoutIcons(command.title);
  }
  return lenses;
};
