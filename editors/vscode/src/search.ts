// Searches the decisions and the history of all folders, as the user types.

import { setTimeout as pause } from "node:timers/promises";
import * as vscode from "vscode";
import { open } from "./open";
import { type Item, search } from "./protocol";
import type { Server } from "./server";
import { messageOf, withoutIcons } from "./text";

interface Row extends vscode.QuickPickItem {
  item?: Item;
}

export async function showSearch(server: Server): Promise<void> {
  if (!(await server.connected())) return;
  const picker = vscode.window.createQuickPick<Row>();
  picker.placeholder = "Search decisions and history: a few words, or a question";
  // The rows are ranked already, and VS Code would move up those whose labels match.
  Object.assign(picker, { sortByLabel: false });
  let asking = new vscode.CancellationTokenSource();

  async function update(query: string): Promise<void> {
    asking.cancel();
    asking = new vscode.CancellationTokenSource();
    const token = asking.token;
    picker.busy = true;
    const rows = await rowsFor(server, query, token);
    if (token.isCancellationRequested) return;
    picker.items = rows;
    picker.busy = false;
  }

  picker.onDidChangeValue(update);
  picker.onDidAccept(async () => {
    const item = picker.selectedItems[0]?.item;
    if (!item) return;
    picker.hide();
    await open(item);
  });
  picker.onDidHide(() => {
    asking.cancel();
    picker.dispose();
  });
  picker.show();
  await update("");
}

async function rowsFor(server: Server, query: string, token: vscode.CancellationToken): Promise<Row[]> {
  const typingPause = 150;
  await pause(query ? typingPause : 0);
  if (token.isCancellationRequested) return [];
  try {
    const client = await server.connected();
    const items = (await client?.sendRequest(search, { query }, token)) ?? [];
    return items.length > 0 ? items.map(row) : [remark(query ? "Nothing matches." : "Type to search history.")];
  } catch (error) {
    return [remark(messageOf(error))];
  }
}

const remark = (text: string): Row => ({ label: withoutIcons(text), alwaysShow: true });

function row(item: Item): Row {
  if (item.kind === "remark") return remark(item.title);
  return {
    item,
    label: withoutIcons(item.title),
    description: withoutIcons(placeOf(item)),
    detail: withoutIcons(item.detail),
    iconPath: new vscode.ThemeIcon(item.kind === "commit" ? "git-commit" : "question"),
    alwaysShow: true,
  };
}

// With several folders open, a relative path begins with its folder's name.
function placeOf({ location, root }: Item): string {
  if (location) {
    return `${vscode.workspace.asRelativePath(vscode.Uri.parse(location.uri))}:${location.range.start.line + 1}`;
  }
  const several = (vscode.workspace.workspaceFolders?.length ?? 0) > 1;
  return several ? (vscode.Uri.parse(root).path.split("/").pop() ?? "") : "";
}
