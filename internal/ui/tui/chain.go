package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
)

// chain returns a decision between all that came to supersede it and all that
// it superseded, newest first, as far as they are known.
func (m *model) chain(id string) []string {
	seen := map[string]bool{id: true}
	walk := func(next func(decision.Decision) []string) []string {
		found := []string{id}
		for i := 0; i < len(found); i++ {
			for _, other := range next(m.known[found[i]]) {
				if !seen[other] {
					found, seen[other] = append(found, other), true
				}
			}
		}
		return found
	}
	later := walk(func(d decision.Decision) []string { return d.SupersededBy })
	slices.Reverse(later)
	return append(later, walk(func(d decision.Decision) []string { return d.Supersedes })[1:]...)
}

// fetchChain looks up a member of the chain that no listing has brought. Its
// answer leads here again, for the next.
func (m *model) fetchChain(id string) tea.Cmd {
	for _, member := range m.chain(id) {
		if _, ok := m.known[member]; ok || member == "" {
			continue
		}
		m.learn(decision.Decision{ID: member})
		return func() tea.Msg {
			d, err := m.repo.Show(m.ctx, member)
			return answer(func() tea.Cmd {
				if err == nil { // otherwise it is on another branch, and is shown by its id
					m.known[member] = d
				}
				return nil
			})
		}
	}
	return nil
}

func (s *sheet) supersessions(id string) {
	chain := s.chain(id)
	if len(chain) == 1 {
		return
	}
	label := "Chain"
	for _, member := range chain {
		switch d := s.known[member]; {
		case d.Status == "":
			s.field(label, term.Faint, "○ "+member)
		case member == id:
			s.field(label, term.Bold, "● "+d.Date.Format(time.DateOnly)+" this decision")
		default:
			s.link(target{id: member}, label, textStyle(d), "○ "+d.Date.Format(time.DateOnly)+" "+phrase.Caption(d))
		}
		label = ""
	}
}
