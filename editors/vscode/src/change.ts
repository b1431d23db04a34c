// Asks for the words of a change to the record, and has the server make it.

import * as vscode from "vscode";
import { ExecuteCommandRequest, type Range, ResponseError } from "vscode-languageclient/node";
import { type Change, commands, type Refusal } from "./protocol";
import type { Server } from "./server";
import { messageOf } from "./text";

interface Question {
  field: "decision" | "because" | "rejected";
  prompt: string;
  example: string;
  required?: boolean;
}

const aboutDecision: Question[] = [
  { field: "decision", prompt: "What was decided?", example: "Retry three times with a fixed delay", required: true },
  { field: "because", prompt: "Because of what?", example: "the gateway already rate-limits" },
  { field: "rejected", prompt: "What was rejected, if anything, and why?", example: "exponential backoff: too slow" },
];

const aboutRetirement: Question[] = [
  {
    field: "because",
    prompt: "Why does it no longer hold?",
    example: "the gateway retries by itself now",
    required: true,
  },
];

const forms = new Map([
  [commands.record, { heading: "Record a decision", questions: aboutDecision }],
  [commands.supersede, { heading: "Supersede", questions: aboutDecision }],
  [commands.retire, { heading: "Retire", questions: aboutRetirement }],
]);

type Words = Pick<Change, Question["field"]>;

/** What was typed for a change that was not made, by command and decision. The next try begins with it. */
const unused = new Map<string, Words>();

/** Records a decision for the selected lines, or for the line with the cursor. */
export async function recordSelection(server: Server): Promise<void> {
  if (!(await server.connected())) return;
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.scheme === "file") {
    await save(editor.document); // that may format the file, and the selection moves along
    const { start, end } = editor.selection;
    const range = { start: toPosition(start), end: toPosition(end) };
    await change(server, commands.record, { uri: editor.document.uri.toString(), range });
  } else {
    void vscode.window.showInformationMessage("Open a file of a repository, and select the lines that were decided.");
  }
}

const toPosition = ({ line, character }: vscode.Position) => ({ line, character });

/** Runs one of the server's commands. If that is refused or given up, the user's words are not lost. */
export async function change(server: Server, command: string, about: Change): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(about.uri));
  const key = `${command} ${about.id ?? ""}`;
  const words = unused.get(key) ?? {};
  unused.set(key, words);
  const wanted = { ...about, text: about.range && linesAt(document, about.range) };
  let ready = await ask(command, wanted, words);
  while (ready) {
    try {
      await send(server, document, command, { ...wanted, ...words });
      unused.delete(key);
      return;
    } catch (error) {
      const answer = await offerRemedy(command, error);
      wanted.allowSecret = answer === insist;
      ready = answer === edit ? await ask(command, wanted, words) : answer === insist;
    }
  }
}

// A selection that ends at the start of a line leaves that line out.
function linesAt(document: vscode.TextDocument, { start, end }: Range): string {
  const below = end.character === 0 && end.line > start.line ? end.line : end.line + 1;
  return document.getText(new vscode.Range(start.line, 0, below, 0));
}

/** If that fails, the server refuses the change and says why. */
async function save(document: vscode.TextDocument): Promise<void> {
  if (document.isDirty) await document.save();
}

async function send(server: Server, document: vscode.TextDocument, command: string, wanted: Change): Promise<void> {
  await save(document);
  const client = await server.connected();
  if (!client) throw new Error("Nothing was recorded, because git-why is not running.");
  await client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [wanted] });
}

/** Fills in the words, and reports whether the user has answered every question. */
async function ask(command: string, about: Change, words: Words): Promise<boolean> {
  const form = forms.get(command);
  if (!form) return true;
  const heading = about.title ? `${form.heading} “${about.title}”` : form.heading;
  for (const [i, question] of form.questions.entries()) {
    const answer = await vscode.window.showInputBox({
      title: form.questions.length > 1 ? `${heading} (${i + 1}/${form.questions.length})` : heading,
      prompt: question.prompt,
      placeHolder: `For example: ${question.example}`,
      value: words[question.field],
      ignoreFocusOut: true,
      validateInput: (text) => (question.required && !text.trim() ? `${question.prompt} This cannot be empty.` : null),
    });
    if (answer === undefined) return false;
    words[question.field] = answer;
  }
  return true;
}

const edit = "Edit";
const insist = "It Is No Secret";

function offerRemedy(command: string, error: unknown): Thenable<string | undefined> {
  const buttons = forms.has(command) ? [edit] : [];
  if (error instanceof ResponseError && (error.data as Refusal | undefined)?.secret) buttons.push(insist);
  return vscode.window.showErrorMessage(messageOf(error), ...buttons);
}
