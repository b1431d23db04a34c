// Opens a decision or a commit: at its lines, or as a page of plain text.

import * as vscode from "vscode";
import { toRange } from "./decisions";
import { type Item, type ItemName, read } from "./protocol";
import type { Server } from "./server";

const scheme = "git-why";

export async function open(item: Item): Promise<void> {
  if (!item.location) {
    await readInFull(item);
    return;
  }
  const start = toRange(item.location.range).start;
  await vscode.window.showTextDocument(vscode.Uri.parse(item.location.uri), {
    selection: new vscode.Range(start, start),
  });
  await vscode.commands.executeCommand("editor.action.showHover");
}

export async function readInFull({ kind, id, root }: ItemName): Promise<void> {
  const path = kind === "commit" ? `${id.slice(0, 7)}.diff` : `${encodeURIComponent(id)}.txt`;
  const uri = vscode.Uri.from({ scheme, path, query: JSON.stringify({ kind, id, root }) });
  await vscode.window.showTextDocument(uri, { preview: true });
}

export function servePages(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const provider: vscode.TextDocumentContentProvider = {
    onDidChange: changed.event,
    async provideTextDocumentContent(uri, token) {
      const client = await server.connected();
      return client?.sendRequest(read, JSON.parse(uri.query) as ItemName, token);
    },
  };
  // The editor keeps a page for a while after it is closed, and the decision may have changed since.
  const refresh = (editor: vscode.TextEditor | undefined) => {
    if (editor?.document.uri.scheme === scheme) changed.fire(editor.document.uri);
  };
  return vscode.Disposable.from(
    changed,
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.workspace.registerTextDocumentContentProvider(scheme, provider),
  );
}
