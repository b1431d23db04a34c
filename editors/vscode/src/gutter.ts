// Marks the lines that have a decision, and those at which an edit disturbs one.

import * as vscode from "vscode";
import { type Decisions, toRange } from "./decisions";
import { settings } from "./server";

export function showMarks(decisions: Decisions, extension: vscode.Uri): vscode.Disposable {
  const mark = (name: string, more: vscode.DecorationRenderOptions = {}) =>
    vscode.window.createTextEditorDecorationType({
      light: { gutterIconPath: vscode.Uri.joinPath(extension, "media", `${name}-light.svg`) },
      dark: { gutterIconPath: vscode.Uri.joinPath(extension, "media", `${name}-dark.svg`) },
      gutterIconSize: "contain",
      ...more,
    });
  const decided = mark("decided");
  const disturbed = mark("disturbed", {
    isWholeLine: true,
    after: {
      contentText: "alters a decision",
      color: new vscode.ThemeColor("editorWarning.foreground"),
      fontStyle: "italic",
      margin: "0 0 0 3em",
    },
  });

  function draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const all = decisions.of(editor.document);
      const altered = new Set(all.flatMap((d) => d.disturbed.map(toRange).flatMap(linesOf)));
      const covered = new Set(all.flatMap((d) => d.ranges.map(toRange).flatMap(linesOf)));
      const quiet = [...covered].filter((line) => !altered.has(line));
      editor.setDecorations(decided, settings().get<boolean>("gutter") ? quiet.map(startOf) : []);
      editor.setDecorations(disturbed, [...altered].map(startOf));
    }
  }

  return vscode.Disposable.from(
    decided,
    disturbed,
    decisions.onDidChange(draw),
    vscode.window.onDidChangeVisibleTextEditors(draw),
    vscode.workspace.onDidChangeConfiguration(draw),
  );
}

const linesOf = ({ start, end }: vscode.Range) =>
  Array.from({ length: end.line - start.line + 1 }, (_, i) => start.line + i);

const startOf = (line: number) => new vscode.Range(line, 0, line, 0);
