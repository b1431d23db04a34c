// Package agenttest is the test suite that every adapter for an agent must pass.
package agenttest

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Facts are what is known of an agent from running it.
type Facts struct {
	// Events says what the payloads in testdata/payloads.txtar mean, by their
	// names there. The others must be ignored.
	Events map[string]agent.Event
	// Variable is one that it sets in its shell.
	Variable string
	// PromptInput is the input of a hook at a prompt, with a %s for that in JSON.
	PromptInput string
	// PromptIsMuted is set if no reply to that input reaches the model.
	PromptIsMuted bool
	// Told and Continued are the replies with the text "T" to that input.
	Told, Continued string
}

// Run tests a.
func Run(t *testing.T, a agent.Agent, facts Facts) {
	for name, test := range map[string]func(*testing.T, agent.Agent, Facts){
		"Payloads": testPayloads, "BadInput": testBadInput, "Prompts": testPrompts, "Replies": testReplies,
		"Detect": testDetect, "Command": testCommand, "SetUp": testSetUp, "Personal": testPersonal,
	} {
		t.Run(name, func(t *testing.T) { test(t, a, facts) })
	}
}

// CheckEvent compares what a makes of input with want, apart from the fields that it only copies.
func CheckEvent(t *testing.T, a agent.Agent, input string, want agent.Event) {
	t.Helper()
	got, err := a.ParseEvent([]byte(input))
	Must(t, err)
	for i, path := range got.Edited {
		got.Edited[i] = filepath.ToSlash(path)
	}
	for i, reading := range got.Read {
		got.Read[i].Path = filepath.ToSlash(reading.Path)
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(agent.Event{}, "Name", "Session", "Dir", "Model")); diff != "" {
		t.Errorf("%.200s (-want +got):\n%s", input, diff)
	}
}

// Whole returns the readings of whole files.
func Whole(paths ...string) []agent.Reading {
	return lists.Map(paths, func(path string) agent.Reading { return agent.Reading{Path: path} })
}

// Part returns the reading of some lines.
func Part(path string, first, last int) []agent.Reading {
	return []agent.Reading{{Path: path, Lines: agent.Lines{First: first, Last: last}}}
}

func testPayloads(t *testing.T, a agent.Agent, facts Facts) {
	archive, err := txtar.ParseFile("testdata/payloads.txtar")
	Must(t, err)
	unmet := maps.Clone(facts.Events)
	for _, file := range archive.Files {
		CheckEvent(t, a, string(file.Data), facts.Events[file.Name])
		CheckEvent(t, a, "\ufeff"+string(file.Data), facts.Events[file.Name])
		if e, _ := a.ParseEvent(file.Data); e.Kind != agent.Ignored && (e.Session == "" || e.Dir == "") {
			t.Errorf("%s has no session or no folder: %+v", file.Name, e)
		}
		delete(unmet, file.Name)
	}
	if len(unmet) > 0 {
		t.Errorf("no payload for %v", unmet)
	}
}

func testBadInput(t *testing.T, a agent.Agent, _ Facts) {
	for _, input := range []string{"", "not json", "[]", "null", "{}", `{"hook_event_name": "Stop"`, strings.Repeat("[", 100_000)} {
		if _, err := a.ParseEvent([]byte(input)); err == nil {
			t.Errorf("%.30q was accepted", input)
		}
	}
	CheckEvent(t, a, `{"hook_event_name": "FromALaterVersion", "model": {"id": "m"}, "tool_input": 7}`, agent.Event{})
}

func (f Facts) prompt(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return fmt.Sprintf(f.PromptInput, encoded)
}

func testPrompts(t *testing.T, a agent.Agent, facts Facts) {
	const mentions = "see @/a.go#L3, @/b.go. me@example.com"
	read := append(Part("/a.go", 3, 3), Whole("/b.go")...)
	CheckEvent(t, a, facts.prompt(mentions), agent.Event{Kind: agent.Prompt, Prompt: mentions, Read: read, Muted: facts.PromptIsMuted})
	CheckEvent(t, a, facts.prompt(agent.Reminder), agent.Event{Muted: facts.PromptIsMuted})
	launched := agent.Launch{Task: "-v fails", Brief: "see @.env"}.Prompt()
	CheckEvent(t, a, facts.prompt(launched), agent.Event{Kind: agent.Prompt, Prompt: "-v fails", Muted: facts.PromptIsMuted})
}

func testReplies(t *testing.T, a agent.Agent, facts Facts) {
	e, err := a.ParseEvent([]byte(facts.prompt("Go")))
	Must(t, err)
	got := []string{string(a.Tell(e, "T")), string(a.Continue(e, "T"))}
	if diff := cmp.Diff([]string{facts.Told + "\n", facts.Continued + "\n"}, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func testDetect(t *testing.T, a agent.Agent, facts Facts) {
	if a.Detect(Environment()) != agent.Absent || a.Detect(Environment(facts.Variable)) == agent.Absent {
		t.Errorf("%s does not decide whether it is detected", facts.Variable)
	}
}

// Environment returns a getenv for which just these variables are set.
func Environment(names ...string) func(string) string {
	return func(name string) string {
		if slices.Contains(names, name) {
			return "1"
		}
		return ""
	}
}

func testCommand(t *testing.T, a agent.Agent, _ Facts) {
	program, args := a.Command(agent.Launch{Task: "-v fails", Brief: "The brief", Args: []string{"--model", "m"}})
	line := strings.Join(args, " ")
	if program == "" || !strings.Contains(line, "--model m ") || strings.Count(line, "The brief") != 1 || !strings.HasSuffix(line, "-v fails") {
		t.Errorf("got %s %q", program, args)
	}
}

func testSetUp(t *testing.T, a agent.Agent, _ Facts) {
	installed, problems := RoundTrip(t, Files{}, a)
	Must(t, problems)
	if a.IsSetUp(agent.Tree(t.TempDir())) || !a.IsSetUp(agent.Tree(installed.Write(t))) {
		t.Error("installing does not decide whether it is set up")
	}
	profile := a.Profile()
	for path := range installed {
		if path != agent.InstructionFile && !profile.Owns(path) {
			t.Errorf("%s is not among the paths of its profile", path)
		}
	}
	if !strings.Contains(fmt.Sprint(installed), "git why hook "+profile.Name) || profile.TrustStep == "" {
		t.Errorf("no hook or no trust step for %q", profile.Name)
	}
}

func testPersonal(t *testing.T, a agent.Agent, _ Facts) {
	root := Files{}.Write(t)
	Must(t, Apply(t, root, agent.InstallPersonal, a))
	if _, instructs := Snapshot(t, root)[agent.InstructionFile]; instructs || !a.IsSetUp(agent.Tree(root)) {
		t.Errorf("a personal set-up gives %q", slices.Sorted(maps.Keys(Snapshot(t, root))))
	}
	Must(t, Apply(t, root, agent.Remove, a))
	if left := Snapshot(t, root); len(left) > 0 {
		t.Errorf("removing leaves %q", left)
	}
}
