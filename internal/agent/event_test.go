package agents

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"
)

func checkEvent(t *testing.T, agent, input string, want Event) {
	t.Helper()
	got, err := ParseEvent(agent, []byte(input))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Event{}, "Agent", "Session", "Dir", "Model", "name")); diff != "" {
		t.Errorf("%.200s (-want +got):\n%s", input, diff)
	}
}

func TestCapturedPayloads(t *testing.T) {
	want := map[string]Event{
		"claude/SessionStart-startup-interactive": {Kind: SessionStart, Source: "startup"},
		"claude/SessionStart-compact":             {Kind: SessionStart, Source: "compact"},
		"claude/UserPromptSubmit":                 {Kind: Prompt, Prompt: "Change the greeting"},
		"claude/PostToolUse-Read-subagent":        {Kind: Tool, Subagent: "aa9b3f1c0b110816d", Read: []string{"/repo/sub/b.txt"}},
		"claude/PostToolUse-Edit":                 {Kind: Tool, Edited: []string{"/repo/a.txt"}},
		"claude/PostToolUse-Write":                {Kind: Tool, Edited: []string{"/repo/new.txt"}},
		"claude/SubagentStart":                    {Kind: SubagentStart, Subagent: "aa9b3f1c0b110816d"},
		"claude/SubagentStop":                     {Kind: Ignored, Subagent: "aa9b3f1c0b110816d"},
		"claude/Stop":                             {Kind: Stop},
		"claude/Stop-active":                      {Kind: Stop, Continued: true},
		"claude/SessionEnd":                       {Kind: SessionEnd},
		"codex/SessionStart-resume":               {Kind: SessionStart, Source: "resume"},
		"codex/UserPromptSubmit":                  {Kind: Prompt, Prompt: "Change the greeting"},
		"codex/PostToolUse-Bash-workdir":          {Kind: Tool, Read: []string{"/repo/sub/b.txt"}},
		"codex/PostToolUse-Bash-subagent":         {Kind: Tool, Subagent: "01a2ab54-870a-7023-96bb-f7ee9189f968", Read: []string{"/repo/a.txt"}},
		"codex/PostToolUse-apply_patch":           {Kind: Tool, Edited: []string{"/repo/a.txt", "/repo/new.txt"}},
		"codex/PostToolUse-apply_patch-via-shell": {Kind: Tool, Edited: []string{"/repo/viash.txt"}},
		"codex/SubagentStart":                     {Kind: SubagentStart, Subagent: "01a2ab54-870a-7023-96bb-f7ee9189f968"},
		"codex/Stop":                              {Kind: Stop},
		"gemini/SessionStart-startup":             {Kind: SessionStart, Source: "startup"},
		"gemini/SessionStart-clear":               {Kind: SessionStart, Source: "clear", Muted: true},
		"gemini/BeforeAgent":                      {Kind: Prompt, Prompt: "Change the greeting"},
		"gemini/BeforeTool-invoke_agent":          {Kind: SubagentStart, Muted: true},
		"gemini/AfterTool-read_file":              {Kind: Tool, Read: []string{"/repo/a.txt"}},
		"gemini/AfterTool-replace":                {Kind: Tool, Edited: []string{"/repo/a.txt"}},
		"gemini/AfterTool-write_file":             {Kind: Tool, Edited: []string{"/repo/new.txt"}},
		"gemini/AfterTool-run_shell_command":      {Kind: Tool, Git: []string{"why"}},
		"gemini/AfterTool-invoke_agent":           {Kind: SubagentEnd},
		"gemini/AfterAgent-active":                {Kind: Stop, Continued: true},
		"gemini/SessionEnd":                       {Kind: SessionEnd},
	} // the others are ignored
	archive, err := txtar.ParseFile("testdata/payloads.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		agent, _, _ := strings.Cut(file.Name, "/")
		checkEvent(t, agent, string(file.Data), want[file.Name])
		checkEvent(t, agent, "\ufeff"+string(file.Data), want[file.Name])
		delete(want, file.Name)
	}
	if len(want) > 0 {
		t.Errorf("no payload for %v", want)
	}
}

func TestUnusualPayloads(t *testing.T) {
	reminded, _ := json.Marshal(reminder)
	for input, want := range map[string]Event{
		`"hook_event_name": "PostToolUse", "tool_input": 7`:                                      {},
		`"hook_event_name": "FromALaterVersion"`:                                                 {},
		`"hook_event_name": "BeforeAgent", "prompt": ` + string(reminded):                        {},
		`"hook_event_name": "Stop", "model": {"id": "m"}, "stop_hook_active": true`:              {Kind: Stop, Continued: true},
		`"hook_event_name": "UserPromptSubmit", "prompt": "see @a.go#L3, @b.go. me@example.com"`: {Kind: Prompt, Prompt: "see @a.go#L3, @b.go. me@example.com", Read: []string{"/r/a.go", "/r/b.go"}},
		`"hook_event_name": "AfterTool", "tool_name": "replace", "tool_input": {"file_path": "a"},
			"tool_response": {"error": {"message": "no match"}}`: {Kind: Tool, Read: []string{"/r/a"}},
		`"hook_event_name": "PostToolUse", "tool_name": "apply_patch", "tool_response": "Exit code: 1\n",
			"tool_input": {"command": "*** Update File: a\n"}`: {Kind: Tool, Read: []string{"/r/a"}},
		`"hook_event_name": "PostToolUse", "tool_name": "apply_patch",
			"tool_input": {"command": "*** Update File: a b\r\n*** Move to: ../c\r\n+*** Add File: no\r\n*** Delete File: /d\r\n"}`: {Kind: Tool, Edited: []string{"/r/a b", "/c", "/d"}},
		`"hook_event_name": "AfterTool", "tool_name": "run_shell_command",
			"tool_input": {"command": "cat a", "dir_path": "sub"}`: {Kind: Tool, Read: []string{"/r/sub/a"}},
	} {
		checkEvent(t, Gemini, `{"cwd": "/r", `+input+`}`, want)
	}
}

func TestBadPayloadsAreErrors(t *testing.T) {
	for _, input := range []string{"", "not json", "[]", "null", "{}", `{"hook_event_name": "Stop"`, strings.Repeat("[", 100_000)} {
		if _, err := ParseEvent(Claude, []byte(input)); err == nil {
			t.Errorf("%.30q was accepted", input)
		}
	}
}

func TestShellCommands(t *testing.T) {
	for script, want := range map[string]string{
		`sed -n '1,80p' a.go`:                           "read a.go",
		`nl -ba "my file.go" | sed -n '10,20p'`:         "read my file.go",
		`cat my\ file.go app/[id].tsx`:                  "read my file.go, read app/[id].tsx",
		`cd sub && cat a; cat ../b`:                     "read sub/a, read b",
		`(cd sub; cat a); cat b`:                        "read sub/a, read b",
		`rg -n 'x|y' a.go`:                              "read a.go",
		`bash -lc 'tail a'`:                             "read a",
		`timeout 5 env A=1 /bin/cat a`:                  "read a",
		`cat "$file" $(ls) dir/$name`:                   "",
		`echo "cat a"; ls b # cat c`:                    "",
		"cat > a <<'EOF'\ncat b\nEOF\nmake 2>/dev/null": "edited a",
		`sed -i.bak s/x/y/ a; perl -0pi -e s/x/y/ b`:    "edited a, edited b",
		`sort < a | tee -a b; mv c d; cp e f`:           "read a, edited b, edited c, edited d, edited f",
		`git -C sub show HEAD:a`:                        "read sub/a, git show",
		`git add . && git -c x=y commit -m 'cat a'`:     "git add, git commit",
		`cat 'unclosed`:                                 "",
	} {
		if got := describe(script, ""); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func describe(script, dir string) string {
	var e Event
	e.readScript(script, dir)
	var facts []string
	for i, list := range [][]string{e.Read, e.Edited, e.Git} {
		for _, item := range list {
			facts = append(facts, []string{"read ", "edited ", "git "}[i]+strings.TrimPrefix(item, dir+"/"))
		}
	}
	return strings.Join(facts, ", ")
}

func TestShellPatternsExpand(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.go", "b.go", "c.txt"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := describe("cat *.go", dir), "read a.go, read b.go"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyShellCommandNamesOnlyItsWords(t *testing.T) {
	words := rapid.SampledFrom(strings.Fields(`git -C -c cat sed -i env bash cp show ( ) $( " ' \ > < <<E && | ; '' a b 5 x=y`))
	rapid.Check(t, func(t *rapid.T) {
		var e Event
		script := strings.Join(rapid.SliceOfN(words, 0, 8).Draw(t, "words"), " ")
		e.readScript(script, "/r")
		for _, path := range append(e.Read, e.Edited...) {
			if !strings.HasPrefix(path, "/r/") {
				t.Fatalf("%q names %q", script, path)
			}
		}
	})
}

func TestReplies(t *testing.T) {
	for agent, opening := range map[string]string{
		Claude: `{"hookSpecificOutput":{"hookEventName":"Stop","additionalContext":"git-why: `,
		Codex:  `{"decision":"block","reason":"git-why: `,
		Gemini: `{"decision":"block","reason":"git-why: `,
	} {
		e := Event{Agent: agent, name: "Stop"}
		if got := string(e.Remind()); !strings.HasPrefix(got, opening) || !json.Valid([]byte(got)) {
			t.Errorf("%s is reminded with %s", agent, got)
		}
		if got := e.Tell(""); got != nil {
			t.Errorf("%s is told %s", agent, got)
		}
	}
}

func TestDetect(t *testing.T) {
	for variables, want := range map[string]string{
		"":                              "",
		"CLAUDECODE":                    Claude,
		"CODEX_SESSION_ID":              Codex,
		"GEMINI_CLI CLAUDE_PROJECT_DIR": Gemini,
		"CLAUDE_PROJECT_DIR CODEX_HOME GEMINI_API_KEY":               "",
		"CLAUDECODE CODEX_SESSION_ID":                                "",
		"CLAUDECODE CODEX_SESSION_ID CODEX_SANDBOX_NETWORK_DISABLED": Codex,
	} {
		env := map[string]string{}
		for name := range strings.FieldsSeq(variables) {
			env[name] = "1"
		}
		if got := Detect(func(name string) string { return env[name] }); got != want {
			t.Errorf("%s: got %q, want %q", variables, got, want)
		}
	}
}
