// Marks the lines that have a decision, and those at which an edit disturbs one.

import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import type { Decisions } from "./decisions";
import type { FileDecision } from "./protocol";
import { settings } from "./server";

type Marks = Record<"covered" | "first" | "disturbed" | "hint", vscode.TextEditorDecorationType>;

export function showMarks(decisions: Decisions, extension: vscode.Uri): vscode.Disposable {
  const marks = makeMarks(extension);
  const drawAll = () => {
    for (const editor of vscode.window.visibleTextEditors) draw(editor, decisions.of(editor.document), marks);
  };
  return vscode.Disposable.from(
    ...Object.values(marks),
    decisions.onDidChange(drawAll),
    vscode.window.onDidChangeVisibleTextEditors(drawAll),
    vscode.debug.onDidChangeActiveDebugSession(drawAll),
  );
}

function makeMarks(extension: vscode.Uri): Marks {
  const icon = (name: string) => ({
    light: { gutterIconPath: vscode.Uri.joinPath(extension, "media", `${name}-light.svg`) },
    dark: { gutterIconPath: vscode.Uri.joinPath(extension, "media", `${name}-dark.svg`) },
    gutterIconSize: "contain",
  });
  const create = vscode.window.createTextEditorDecorationType;
  const color = new vscode.ThemeColor("editorWarning.foreground");
  return {
    covered: create({
      isWholeLine: true,
      borderStyle: "solid",
      borderWidth: "0 0 0 2px",
      borderColor: new vscode.ThemeColor("gitWhy.decided"),
    }),
    first: create(icon("decided")),
    disturbed: create(icon("disturbed")),
    hint: create({
      isWholeLine: true,
      after: { contentText: "alters a decision", color, fontStyle: "italic", margin: "0 0 0 3em" },
    }),
  };
}

// VS Code ignores a click for a breakpoint beside a line with an icon. So only the
// first line of a decision has one, and none has while a program is being debugged.
function draw(editor: vscode.TextEditor, all: FileDecision[], marks: Marks): void {
  const hasRules = settings().get<boolean>("gutter");
  const hasIcons = hasRules && !vscode.debug.activeDebugSession;
  const covered = all.flatMap((d) => d.ranges.flatMap(linesOf));
  const disturbed = all.flatMap((d) => d.disturbed.map((range) => range.start.line));
  const first = all.flatMap((d) => d.ranges[0]?.start.line ?? []).filter((line) => !disturbed.includes(line));
  editor.setDecorations(marks.hint, startsOf(disturbed));
  editor.setDecorations(marks.covered, startsOf(hasRules ? covered : []));
  editor.setDecorations(marks.first, startsOf(hasIcons ? first : []));
  editor.setDecorations(marks.disturbed, startsOf(hasIcons ? disturbed : []));
}

const linesOf = ({ start, end }: Range) => Array.from({ length: end.line - start.line + 1 }, (_, i) => start.line + i);

const startsOf = (lines: number[]) => [...new Set(lines)].map((line) => new vscode.Range(line, 0, line, 0));
