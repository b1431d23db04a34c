// The decisions of the open files, as the server last told them.

import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import type { FileDecision } from "./protocol";

export class Decisions implements vscode.Disposable {
  private readonly byFile = new Map<string, FileDecision[]>();
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChange = this.changed.event;

  of(document: vscode.TextDocument | undefined): FileDecision[] {
    return (document && this.byFile.get(document.uri.toString())) ?? [];
  }

  set(uri: vscode.Uri, decisions: FileDecision[]): void {
    if (decisions.length > 0) {
      this.byFile.set(uri.toString(), decisions);
    } else {
      this.byFile.delete(uri.toString());
    }
    this.changed.fire(undefined);
  }

  clear(): void {
    this.byFile.clear();
    this.changed.fire(undefined);
  }

  dispose(): void {
    this.changed.dispose();
  }
}

export const toRange = ({ start, end }: Range) =>
  new vscode.Range(start.line, start.character, end.line, end.character);
