// Starts and stops "git why lsp". One server answers for all folders of the window.

import { homedir } from "node:os";
import * as vscode from "vscode";
import { LanguageClient, type Middleware, RevealOutputChannelOn } from "vscode-languageclient/node";
import type { Decisions } from "./decisions";
import { findProgram } from "./program";
import { decisionsChanged, protocolVersion } from "./protocol";
import { messageOf } from "./text";

type State = "untrusted" | "missing" | "running";

export const settings = () => vscode.workspace.getConfiguration("gitWhy");

export class Server implements vscode.Disposable {
  private client: LanguageClient | undefined;
  /** The latest start or stop. Each waits for the one before. */
  private settled = Promise.resolve();
  private readonly log = vscode.window.createOutputChannel("git-why", { log: true });

  constructor(
    private readonly decisions: Decisions,
    private readonly middleware: Middleware,
  ) {}

  restart(): Promise<void> {
    this.settled = this.stop().then(() => this.start());
    return this.settled;
  }

  stop(): Promise<void> {
    this.settled = this.settled.then(async () => {
      const client = this.client;
      this.client = undefined;
      await client?.dispose().catch(() => undefined); // it has ended already, or is killed
    });
    return this.settled;
  }

  /** Returns the client, or tells the user why there is none. */
  async connected(): Promise<LanguageClient | undefined> {
    await this.settled;
    if (!vscode.workspace.isTrusted) {
      void offer("git-why starts only in a workspace that you trust.", { "Manage Trust": ["workbench.trust.manage"] });
    } else if (!this.client?.isRunning()) {
      await this.restart();
    }
    return this.client;
  }

  private async start(): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      await announce("untrusted");
      return;
    }
    try {
      this.client = await this.connect(findProgram(settings().get("path", "")));
      await announce("running");
    } catch (error) {
      await announce("missing");
      void offer(messageOf(error), {
        "How to Install": ["gitWhy.install"],
        "Set the Path": ["workbench.action.openSettings", "gitWhy.path"],
      });
    }
  }

  private async connect(program: string): Promise<LanguageClient> {
    const client = new LanguageClient(
      "gitWhy",
      "git-why",
      { command: program, args: ["lsp", "--stdio"], options: { cwd: homedir() } },
      {
        documentSelector: [{ scheme: "file" }],
        initializationOptions: { decisions: true, symbols: false, history: settings().get("history", true) },
        markdown: { isTrusted: false, supportHtml: false },
        middleware: this.middleware,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    client.onNotification(decisionsChanged, ({ uri, decisions }) => {
      this.decisions.set(vscode.Uri.parse(uri), decisions);
    });
    client.onDidChangeState(() => {
      if (!client.isRunning()) this.decisions.clear(); // nobody would keep them current
    });
    await client.start().catch((error: unknown) => {
      throw new Error(`${program} did not start as a language server: ${messageOf(error)}`);
    });
    const offered = client.initializeResult?.capabilities.experimental as { gitWhy?: number } | undefined;
    if ((offered?.gitWhy ?? 0) < protocolVersion) {
      await client.dispose();
      throw new Error(`${program} is older than this extension. Install a newer git-why.`);
    }
    return client;
  }

  dispose(): void {
    this.log.dispose();
  }
}

const announce = (state: State) => vscode.commands.executeCommand("setContext", "gitWhy.state", state);

/** Shows a warning with a button for each command. */
async function offer(warning: string, buttons: Record<string, [command: string, ...args: string[]]>): Promise<void> {
  const chosen = await vscode.window.showWarningMessage(warning, ...Object.keys(buttons));
  const command = chosen && buttons[chosen];
  if (command) await vscode.commands.executeCommand(...command);
}
