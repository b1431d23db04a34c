//go:build e2e && linux

package e2e

import (
	"cmp"
	"strings"
	"testing"
)

func (p *project) recordRetry() {
	p.write("pay.py", code)
	p.git("why", "note", "Retry with a fixed delay", "--rejected", rejected+": slow", "--file", "pay.py")
	p.commit()
}

// Copilot runs Claude Code's hooks after its own, and must hear everything once.
func TestCopilotHandsOver(t *testing.T) {
	p, a := newProject(t, "--agents", "claude,copilot"), copilot()
	s := p.play(a, a.create(p.path("pay.py"), code), call{}, a.shell(note))
	s.told(1, reminder, 0)
	s.told(2, reminder, 1)
	p.commit()
	p.expectRecorded(a)
	if timeline := p.git("why", "timeline"); strings.Contains(timeline, "claude") {
		t.Errorf("Copilot passes for Claude Code:\n%s", timeline)
	}
	p.takeOver(claude())
	p.takeOver(a)
}

func TestCopilotAsAGuestOfClaude(t *testing.T) {
	p, a := newProject(t, "--agents", "claude"), copilot()
	p.recordRetry()
	s := p.play(a, a.read(p.path("pay.py")))
	s.told(0, rejected, 1)
	s.told(1, rejected, 2)
	p.expect(p.git("why", "status"), "copilot")
}

func TestOpenCodeHandsOver(t *testing.T) {
	for _, a := range []agent{opencode(), opencode2()} {
		t.Run(cmp.Or(a.program, a.name), func(t *testing.T) {
			p := newProject(t, "--agents", "codex,opencode")
			p.play(a, a.create(p.path("pay.py"), code), a.shell(note))
			p.commit()
			p.expectRecorded(a)
			p.takeOver(codex())
			p.takeOver(a)
		})
	}
}

// The record is too large to come whole at the start.
func TestPromptsAndEditsBringTheirDecisions(t *testing.T) {
	for _, a := range []agent{claude(), codex(), gemini(), copilot(), opencode(), opencode2()} {
		t.Run(cmp.Or(a.program, a.name), func(t *testing.T) {
			p := newProject(t, "--agents", "claude,codex,gemini,copilot,opencode")
			p.write("queue.py", "QUEUE = []\n")
			p.git("why", "note", "Queue payments in memory", "--rejected", "a table of payments: needs a server", "--file", "queue.py")
			p.recordRetry()
			p.fillRecord()
			s := p.play(a, a.shell("echo 'def retry(charge): charge()' > pay.py"))
			s.told(0, "needs a server", 1)
			s.told(0, rejected, 0)
			s.told(1, rejected, 1)
			s.told(1, "alters what was decided", 1)
		})
	}
}

// fillRecord adds decisions that bear on nothing.
func (p *project) fillRecord() {
	for _, letter := range "abcdefghijklmnopqrstuvwx" {
		p.write("other/"+string(letter), string(letter)+"\n")
		p.git("why", "note", "Keep the letter "+string(letter), "--file", "other/"+string(letter))
	}
	p.commit()
}
