package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/term"
)

// askToRetire asks for a reason and then for a "y". Nothing is written before both.
func (m *model) askToRetire(at target) tea.Cmd {
	switch d := m.known[at.id]; d.Status {
	case "":
		m.notice = line(term.Yellow, "There is no decision here to retire.")
	case decision.Pending:
		m.notice = line(term.Yellow, fmt.Sprintf(`It is not committed yet; "git why drop %s" discards it.`, d.ID))
	case decision.Active, decision.Expired:
		m.prompt = &prompt{label: "Why does it no longer hold?", accept: func(because string) tea.Cmd {
			m.confirmRetirement(d, because)
			return nil
		}}
	default:
		m.notice = line(term.Yellow, fmt.Sprintf("It is %s already.", d.Status))
	}
	return nil
}

func (m *model) confirmRetirement(d decision.Decision, because string) {
	if because == "" {
		m.notice = line(term.Yellow, "Nothing was retired, because that needs a reason.")
		return
	}
	const question = `Retire "%s"? [y/N]`
	label := fmt.Sprintf(question, term.Truncate(term.Escape(d.Text), m.width-len(question)-1))
	m.prompt = &prompt{label: label, confirms: true, accept: func(string) tea.Cmd { return m.retire(d.ID, because) }}
}

func (m *model) retire(id, because string) tea.Cmd {
	m.writing = true
	return func() tea.Msg {
		recorded, err := m.repo.Retire(m.ctx, id, because)
		return answer(func() tea.Cmd {
			m.writing = false
			if err != nil {
				m.fail(err)
				return nil
			}
			m.learn(recorded.Decision)
			m.list.sift()
			m.notice = line(term.Green, recorded.Where)
			if recorded.Exported != "" {
				m.notice = m.notice.add(term.Green, " Updated "+recorded.Exported+".")
			}
			return m.reload()
		})
	}
}
