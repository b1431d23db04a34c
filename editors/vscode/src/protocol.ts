// What "git why lsp" adds to the Language Server Protocol. docs/lsp.md describes it.

import { type Location, NotificationType, type Range, RequestType } from "vscode-languageclient";

/** A decision or a commit, as a list shows it. */
export interface Item {
  /** A remark says what a search has not looked through. */
  kind: "decision" | "commit" | "remark";
  id: string;
  /** The URI of the repository's top folder. */
  root: string;
  title: string;
  detail: string;
  /** Where its lines are, if it has any. */
  location?: Location;
}

/** A decision of an open file. */
export interface FileDecision extends Item {
  ranges: Range[];
  /** The lines at which an uncommitted edit alters it. */
  disturbed: Range[];
}

export type ItemName = Pick<Item, "kind" | "id" | "root">;

/** The argument of the commands that change the record. */
export interface Change {
  uri: string;
  id?: string;
  title?: string;
  range?: Range;
  /** The lines of the range, by which the server finds them if they move. */
  text?: string;
  decision?: string;
  because?: string;
  rejected?: string;
  allowSecret?: boolean;
}

/** The data of the error with which a change is refused. */
export interface Refusal {
  secret?: boolean;
}

/** The least "gitWhy" among the server's experimental capabilities that has all of this. */
export const protocolVersion = 1;

export const decisionsChanged = new NotificationType<{ uri: string; decisions: FileDecision[] }>("git-why/decisions");
export const search = new RequestType<{ query: string }, Item[], void>("git-why/search");
export const read = new RequestType<ItemName, string, void>("git-why/read");

export const commands = {
  show: "git-why.show",
  record: "git-why.record",
  keep: "git-why.keep",
  supersede: "git-why.supersede",
  retire: "git-why.retire",
};
