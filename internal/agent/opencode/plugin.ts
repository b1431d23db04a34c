// Passes OpenCode's events to "git why hook opencode", and its answers to the
// model. Without git-why it does nothing. "git why init" writes this file.
import { execFile } from "node:child_process";

interface HookInput {
  hook_event_name: "SessionStart" | "UserPromptSubmit" | "PostToolUse" | "Stop";
  source?: "startup" | "compact";
  prompt?: string;
  tool_name?: string;
  tool_input?: unknown;
  stop_hook_active?: boolean;
}

// Relay speaks for the sessions of one folder. Each method gives the text for
// the model, which is usually empty.
class Relay {
  private readonly briefs = new Map<string, Promise<string>>();

  constructor(private readonly folder: string) {}

  brief(session: string): Promise<string> {
    return this.briefs.get(session) ?? this.start(session, "startup");
  }

  start(session: string, source: "startup" | "compact"): Promise<string> {
    const brief = this.ask(session, {
      hook_event_name: "SessionStart",
      source,
    });
    this.briefs.set(session, brief);
    return brief;
  }

  async prompt(session: string, prompt: string): Promise<string> {
    await this.brief(session);
    return this.ask(session, { hook_event_name: "UserPromptSubmit", prompt });
  }

  tool(session: string, name: string, input: unknown): Promise<string> {
    return this.ask(session, {
      hook_event_name: "PostToolUse",
      tool_name: name,
      tool_input: input,
    });
  }

  // A subagent that has ended cannot be given another turn.
  stop(session: string, isSubagent: boolean): Promise<string> {
    return this.ask(session, {
      hook_event_name: "Stop",
      stop_hook_active: isSubagent,
    });
  }

  private async ask(session: string, input: HookInput): Promise<string> {
    const cwd = this.folder;
    try {
      const output = await new Promise<string>((resolve) => {
        const { stdin } = execFile(
          "git",
          ["why", "hook", "opencode"],
          { cwd, timeout: 10_000, windowsHide: true },
          (_error, stdout) => resolve(stdout),
        );
        stdin?.on("error", () => resolve(""));
        stdin?.end(JSON.stringify({ ...input, session_id: session, cwd }));
      });
      const reply = JSON.parse(output) as { additionalContext?: string };
      return reply.additionalContext ?? "";
    } catch {
      return ""; // there was nothing to say, or no git-why to say it
    }
  }
}

interface Part {
  type: string;
  text?: string;
  id?: string;
  synthetic?: boolean;
}

interface Version1 {
  directory: string;
  client: {
    session: {
      get(request: {
        path: { id: string };
      }): Promise<{ data?: { parentID?: string } }>;
      promptAsync(request: {
        path: { id: string };
        body: { parts: Part[] };
      }): Promise<unknown>;
    };
  };
}

// server is the plugin for OpenCode 1.
function server({ directory, client }: Version1) {
  const relay = new Relay(directory);
  return Promise.resolve({
    "experimental.chat.system.transform": async (
      input: { sessionID?: string },
      output: { system: string[] },
    ) => {
      const text = input.sessionID && (await relay.brief(input.sessionID));
      if (text) output.system.push(text);
    },
    "chat.message": async (
      input: { sessionID: string },
      output: { parts: Part[] },
    ) => {
      const typed = output.parts.find((p) => p.type === "text" && !p.synthetic);
      if (!typed?.text) return;
      const text = await relay.prompt(input.sessionID, typed.text);
      const id = `${typed.id}why`;
      if (text) output.parts.push({ ...typed, id, text, synthetic: true });
    },
    "tool.execute.after": async (
      input: { tool: string; sessionID: string; args: unknown },
      output: { output?: string },
    ) => {
      const text = await relay.tool(input.sessionID, input.tool, input.args);
      if (text) output.output = `${output.output}\n\n${text}`;
    },
    event: async (input: {
      event: { type: string; properties: { sessionID: string } };
    }) => {
      const { type, properties } = input.event;
      if (type === "session.compacted") {
        await relay.start(properties.sessionID, "compact");
      } else if (type === "session.idle") {
        const path = { id: properties.sessionID };
        const { data } = await client.session.get({ path });
        const text = await relay.stop(path.id, Boolean(data?.parentID));
        const body = { parts: [{ type: "text", text }] };
        if (text) await client.session.promptAsync({ path, body });
      }
    },
  });
}

type Hook<Events> = <Name extends keyof Events>(
  name: Name,
  handle: (event: Events[Name] & { sessionID: string }) => Promise<void>,
) => Promise<unknown>;

interface Version2 {
  location: { directory: string };
  session: {
    hook: Hook<{
      context: { system: Part[] };
      prompt: { prompt: { text: string } };
      compaction: object;
      "experimental.idle": object;
    }>;
    synthetic(request: { sessionID: string; text: string }): Promise<unknown>;
  };
  shell: {
    hook(
      name: "create.before",
      handle: (shell: { env: Record<string, string> }) => void,
    ): Promise<unknown>;
  };
  tool: {
    hook: Hook<{
      "execute.after": {
        tool: string;
        input: unknown;
        result?: { content?: string | Part[] };
      };
    }>;
  };
}

// setup is the plugin for OpenCode 2.
async function setup({ location, session, shell, tool }: Version2) {
  const relay = new Relay(location.directory);
  // Nothing else tells the agent's shell from a person's terminal.
  await shell.hook("create.before", ({ env }) => {
    env.GIT_WHY_OPENCODE = "1";
  });
  await session.hook("context", async ({ sessionID, system }) => {
    const text = await relay.brief(sessionID);
    if (text) system.push({ type: "text", text });
  });
  await session.hook("prompt", async ({ sessionID, prompt }) => {
    const text = await relay.prompt(sessionID, prompt.text);
    if (text) prompt.text += `\n\n${text}`;
  });
  await session.hook("compaction", async ({ sessionID }) => {
    await relay.start(sessionID, "compact");
  });
  await session.hook("experimental.idle", async ({ sessionID }) => {
    const text = await relay.stop(sessionID, false);
    if (text) await session.synthetic({ sessionID, text });
  });
  await tool.hook("execute.after", async (call) => {
    if (!call.result) return;
    const text = await relay.tool(call.sessionID, call.tool, call.input);
    if (!text) return;
    const { content = [] } = call.result;
    const parts =
      typeof content === "string" ? [{ type: "text", text: content }] : content;
    call.result = {
      ...call.result,
      content: [...parts, { type: "text", text }],
    };
  });
}

export default { id: "git-why", server, setup };
