// Asks for the words of a change to the record, and has the server make it.

import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient, ResponseError } from "vscode-languageclient/node";
import { type Change, commands, type Refusal } from "./protocol";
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

/** Records a decision for the selected lines, or for the line with the cursor. */
export async function recordSelection(client: LanguageClient): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.scheme !== "file") {
    void vscode.window.showInformationMessage("Open a file of a repository, and select the lines that were decided.");
    return;
  }
  // Saving may format the file, which moves the selection along with its lines.
  if (!(await save(editor.document))) return;
  const converter = client.code2ProtocolConverter;
  await change(client, commands.record, {
    uri: converter.asUri(editor.document.uri),
    range: converter.asRange(editor.selection),
  });
}

/** Runs one of the server's commands. If that is refused, the user's words are not lost. */
export async function change(client: LanguageClient, command: string, first: Change): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(first.uri));
  let wanted = await ask(command, first);
  while (wanted && (await save(document))) {
    try {
      await client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [wanted] });
      return;
    } catch (error) {
      wanted = await mend(command, wanted, error);
    }
  }
}

const save = async (document: vscode.TextDocument) => !document.isDirty || (await document.save());

/** Returns the change with its words, or nothing if the user gives up. */
async function ask(command: string, before: Change): Promise<Change | undefined> {
  const form = forms.get(command);
  if (!form) return before;
  const heading = before.title ? `${form.heading} “${before.title}”` : form.heading;
  const after = { ...before };
  for (const [i, question] of form.questions.entries()) {
    after[question.field] = await vscode.window.showInputBox({
      title: form.questions.length > 1 ? `${heading} (${i + 1}/${form.questions.length})` : heading,
      prompt: question.prompt,
      placeHolder: `For example: ${question.example}`,
      value: before[question.field],
      ignoreFocusOut: true,
      validateInput: (text) => (question.required && !text.trim() ? `${question.prompt} This cannot be empty.` : null),
    });
    if (after[question.field] === undefined) return undefined;
  }
  return after;
}

async function mend(command: string, refused: Change, error: unknown): Promise<Change | undefined> {
  const edit = "Edit";
  const insist = "It Is No Secret";
  const buttons = forms.has(command) ? [edit] : [];
  if (error instanceof ResponseError && (error.data as Refusal | undefined)?.secret) buttons.push(insist);
  const chosen = await vscode.window.showErrorMessage(messageOf(error), ...buttons);
  if (chosen === insist) return { ...refused, allowSecret: true };
  return chosen === edit ? ask(command, refused) : undefined;
}
