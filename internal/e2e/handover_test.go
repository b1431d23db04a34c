//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"
)

const (
	code = "def retry(charge):\n    for attempt in range(3):\n        charge(delay=0.1)\n"
	note = `git why note "Retry with a fixed delay" --because "the gateway rate-limits" --rejected "` + rejected + `: slow" --file pay.py`
	// rejected occurs once wherever the decision is passed on.
	rejected    = "exponential backoff"
	instruction = "reviewers, subagents and dispatched agents"
	reminder    = "you changed code and recorded no decision"
)

func (p *project) expect(output, want string) {
	p.t.Helper()
	if !strings.Contains(output, want) {
		p.t.Fatalf("want %q in:\n%s", want, output)
	}
}

// expectRecorded checks that the decision is on the code, and is a's.
func (p *project) expectRecorded(a agent) {
	p.t.Helper()
	answer := p.git("why", "explain", "pay.py:2", "--json")
	for _, want := range []string{`"confidence": "high"`, `"status": "active"`, `"agent": "` + a.name + `"`} {
		p.expect(answer, want)
	}
}

// takeOver checks that a gets the decision unprompted, at the start and with
// the file but only once, and that it can ask for it through MCP.
func (p *project) takeOver(a agent) {
	p.t.Helper()
	read := a.read(p.path("pay.py"))
	s := p.play(a, read, a.shell("cat pay.py"), a.mcp("explain", object{"path": "pay.py", "line": 2}))
	if a.name == "copilot" {
		s.told(0, instruction, 2) // it also follows the import in CLAUDE.md
	} else {
		s.told(0, instruction, 1)
	}
	for request, want := range []int{1, 2, 2, 3} {
		s.told(request, rejected, want)
	}
	p.expect(p.git("why", "timeline", "--include-prompts"), task)
}

func TestCodexHandsOverFromItsSandbox(t *testing.T) {
	p, a := newProject(t), codex()
	// No rule allows a command that has a redirection, so this one stays in the sandbox.
	s := p.play(a, a.create("pay.py", code), a.shell(note+" >/dev/null && test -d .why/spool && echo spooled-$?"))
	if len(s.requests) != 3 {
		t.Errorf("Codex was reminded although it had recorded")
	}
	s.told(2, "spooled-0", 1)
	p.commit()
	p.expectRecorded(a)
	p.takeOver(claude())
	p.takeOver(gemini())
}

func TestClaudeHandsOverWhenReminded(t *testing.T) {
	p, a := newProject(t), claude()
	s := p.play(a, a.create(p.path("pay.py"), code), call{}, a.shell(note))
	s.told(1, reminder, 0)
	s.told(2, reminder, 1)
	p.commit()
	p.expectRecorded(a)
	p.takeOver(codex())
}

func TestGeminiCommitsWithoutGitHooks(t *testing.T) {
	p, a := newProject(t), gemini()
	s := p.play(a, a.create("pay.py", code), call{}, a.shell(note), a.shell("git add -A && git commit -qm Retry"))
	s.told(2, reminder, 1)
	p.expect(p.git("notes", "--ref=why", "show"), rejected)
	p.expectRecorded(a)
	if timeline := p.git("why", "timeline", "--include-prompts"); strings.Contains(timeline, reminder) {
		t.Errorf("the reminder passes for a prompt:\n%s", timeline)
	}
}

func TestRecordingThroughMCP(t *testing.T) {
	for _, a := range []agent{claude(), codex(), gemini()} {
		t.Run(a.name, func(t *testing.T) {
			p := newProject(t)
			s := p.play(a, a.create(p.path("pay.py"), code), call{}, a.mcp("note", object{
				"decision": "Retry with a fixed delay", "rejected": []string{rejected + ": slow"}, "files": []string{"pay.py"},
			}))
			s.told(2, reminder, 1)
			p.commit()
			p.expectRecorded(a)
		})
	}
}

func TestSubagentsGetTheBrief(t *testing.T) {
	p := newProject(t)
	p.write("pay.py", code)
	p.git("why", "note", "Retry with a fixed delay", "--rejected", rejected+": slow", "--file", "pay.py")
	p.commit()

	a := claude()
	dispatch := call{"Agent", object{"description": "Review", "prompt": "Review it", "subagent_type": "general-purpose", "run_in_background": false}}
	s := p.play(a, dispatch, a.read(p.path("pay.py")), call{})
	s.told(1, task, 0)
	s.told(1, rejected, 1)
	s.told(2, rejected, 2)

	// Gemini's gets it with the result of its first tool. What it reads is still news to its parent.
	a = gemini()
	dispatch = call{"invoke_agent", object{"agent_name": "generalist", "prompt": "Review it"}}
	s = p.play(a, dispatch, a.read("pay.py"), call{"complete_task", object{"result": object{"response": "Fine."}}}, a.read("pay.py"))
	s.told(2, task, 0)
	s.told(2, rejected, 2)
	s.told(4, task, 1)
	s.told(4, rejected, 2)
}

func TestTeammateWithoutGitWhyIsNotDisturbed(t *testing.T) {
	p := newProject(t)
	p.hideGitWhy()
	for _, a := range []agent{claude(), codex(), gemini()} {
		s := p.play(a, a.create(p.path(a.name+".py"), code), a.read(p.path("README")))
		s.told(2, "A project", 1)
		s.told(2, "not a git command", 0)
	}
}

func TestRunAttachesTheBriefWithoutHooks(t *testing.T) {
	p := newProject(t)
	p.git("why", "note", "Retry with a fixed delay", "--rejected", rejected+": slow")
	p.git("why", "uninstall", "--yes")
	// The task is also the name of one of Claude Code's own commands.
	s := p.playThrough([]string{"git", "why", "run", "claude", "mcp", "--", "-p"}, claude())
	s.told(0, instruction, 0)
	s.told(0, rejected, 1)
}
