// The packaged extension in a real code-server, driven through Chromium as a user would.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { extensionFolder, type Machine, onPath } from "./machine";

const quietChromium = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];
const quietServer = ["--disable-telemetry", "--disable-update-check", "--disable-getting-started-override"];

const usualSettings = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.reduceMotion": "on",
  "chat.disableAIFeatures": true,
  "extensions.ignoreRecommendations": true,
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": false,
  "debug.allowBreakpointsEverywhere": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
};

export class Editor {
  private constructor(
    private readonly machine: Machine,
    private readonly server: ChildProcess,
    private readonly browser: Browser,
    readonly page: Page,
  ) {}

  /** Opens a workspace file of the machine, which is not trusted yet. */
  static async start(machine: Machine, workspace: string): Promise<Editor> {
    const vsix = join(machine.home, "git-why.vsix");
    const program = onPath("code-server");
    const env = { ...machine.env, EXTENSIONS_GALLERY: "{}" };
    execFileSync("npm", ["run", "package", "--", "--out", vsix], { cwd: extensionFolder, stdio: "pipe" });
    execFileSync(program, ["--install-extension", vsix], { env, stdio: "pipe" });
    machine.write(".local/share/code-server/User/settings.json", JSON.stringify(usualSettings));
    machine.write(".local/share/code-server/Machine/settings.json", "{}");
    const browser = await chromium.launch({ executablePath: onPath("chromium"), args: quietChromium });
    const page = await browser.newPage({ viewport: { width: 1100, height: 620 } });
    const server = spawn(program, ["--auth", "none", "--bind-addr", "127.0.0.1:0", ...quietServer], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const editor = new Editor(machine, server, browser, page);
    try {
      page.setDefaultTimeout(90_000);
      await page.goto(`${await addressOf(server.stdout)}?workspace=${join(machine.home, workspace)}`);
      await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
    } catch (error) {
      await editor.stop();
      throw error;
    }
    return editor;
  }

  async stop(): Promise<void> {
    await this.browser.close();
    if (this.server.pid === undefined || this.server.exitCode !== null) return;
    process.kill(-this.server.pid, "SIGKILL");
    await once(this.server, "exit");
  }

  configure(settings: Record<string, unknown>): void {
    this.machine.write(".local/share/code-server/Machine/settings.json", JSON.stringify(settings));
  }

  /** Waits for an element that matches and has the text. */
  async sees(selector: string, hasText: string | RegExp = ""): Promise<Locator> {
    const found = this.page.locator(selector).filter({ hasText, visible: true }).first();
    await found.waitFor();
    return found;
  }

  async seesNo(selector: string): Promise<void> {
    await this.page.locator(selector).filter({ visible: true }).first().waitFor({ state: "hidden" });
  }

  async click(selector: string, text: string | RegExp): Promise<void> {
    await (await this.sees(selector, text)).click();
  }

  /** Types into the box at the top of the window, and chooses the row that comes first. */
  async pick(typed: string, row: string): Promise<void> {
    await (await this.sees(".quick-input-box input")).fill(typed);
    await this.sees(".quick-input-list .monaco-list-row.focused", row);
    await this.page.keyboard.press("Enter");
  }

  async run(command: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.pick(`>${command}`, command);
  }

  async open(file: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.pick(file, file);
    await this.sees(".tab.active", file);
  }

  async answer(prompt: string, text: string): Promise<void> {
    await this.sees(".quick-input-message", prompt);
    await this.page.locator(".quick-input-box input").fill(text);
    await this.page.keyboard.press("Enter");
  }

  word(text: string): Promise<Locator> {
    return this.sees(".editor-instance .view-line > span > span", text);
  }

  /** Rests the mouse on a word, until the hover has the text. */
  async hover(word: string, text: string): Promise<Locator> {
    await this.page.mouse.move(0, 0);
    await this.seesNo(".editor-instance .monaco-hover");
    await (await this.word(word)).hover();
    return this.sees(".editor-instance .monaco-hover", text);
  }

  /** Runs a quick fix of the line with the cursor. */
  async fix(title: string): Promise<void> {
    await this.page.keyboard.press("Control+Period");
    await this.sees(".action-widget .monaco-list-row", title);
    while (!(await this.page.locator(".action-widget .monaco-list-row.focused").innerText()).includes(title)) {
      await this.page.keyboard.press("ArrowDown");
    }
    await this.page.keyboard.press("Enter");
  }

  /** Waits until so many marks of a kind stand in the gutter. */
  async marks(kind: "decided" | "disturbed", count: number): Promise<void> {
    await this.page.waitForFunction(
      `[...document.querySelectorAll(".glyph-margin-widgets > div")]
        .filter((mark) => getComputedStyle(mark).backgroundImage.includes("${kind}-")).length === ${count}`,
    );
  }

  /** Saves a picture, if SCREENSHOTS names a folder for them. */
  async photograph(name: string): Promise<void> {
    const folder = process.env.SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}

async function addressOf(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /HTTP server listening on (\S+)/.exec(line)?.[1];
    if (address) {
      setImmediate(() => output.resume()); // nobody reads the rest
      return address;
    }
  }
  throw new Error("code-server ended before it listened");
}
