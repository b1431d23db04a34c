// The view that lists the decisions of the active file.

import * as vscode from "vscode";
import type { Decisions } from "./decisions";
import type { FileDecision } from "./protocol";

export function showList(decisions: Decisions): vscode.Disposable {
  const changed = new vscode.EventEmitter<undefined>();
  const refresh = () => {
    changed.fire(undefined);
  };
  const provider: vscode.TreeDataProvider<FileDecision> = {
    onDidChangeTreeData: changed.event,
    getChildren: (parent) => (parent ? [] : decisions.of(vscode.window.activeTextEditor?.document)),
    getTreeItem: row,
  };
  return vscode.Disposable.from(
    changed,
    decisions.onDidChange(refresh),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.window.registerTreeDataProvider("gitWhy.decisions", provider),
  );
}

// A tooltip that is a string is shown as plain text.
function row(d: FileDecision): vscode.TreeItem {
  const item = new vscode.TreeItem(d.title);
  item.id = d.id;
  item.description = d.location ? `line ${d.location.range.start.line + 1}` : "";
  item.tooltip = `${d.title}\n${d.detail}`.trim();
  item.iconPath = icon(d);
  item.command = { command: "gitWhy.open", title: "Open", arguments: [d] };
  return item;
}

function icon(d: FileDecision): vscode.ThemeIcon {
  if (d.disturbed.length > 0) return new vscode.ThemeIcon("warning", new vscode.ThemeColor("list.warningForeground"));
  return new vscode.ThemeIcon(d.location ? "code" : "file");
}
