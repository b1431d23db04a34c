package tui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/internal/text/term"
)

func (m *model) press(msg tea.KeyPressMsg) tea.Cmd {
	key := msg.String()
	switch {
	case m.writing:
		return nil // a retirement is not left half done
	case key == "ctrl+c":
		return tea.Quit
	case key == "ctrl+z":
		return tea.Suspend
	case key == "ctrl+l":
		return tea.ClearScreen
	case m.prompt != nil:
		return m.answerPrompt(msg)
	}
	// Whoever presses on no longer wants the screen that was being fetched.
	wasWaiting := m.waiting.running()
	m.waiting.stop()
	if wasWaiting && key == "esc" {
		return nil
	}
	return m.act(key)
}

func (m *model) act(key string) tea.Cmd {
	switch at, onList := m.top().focus(), len(m.screens) == 1; {
	case key == "Q", key == "q" && onList:
		return tea.Quit
	case key == "q", key == "esc" && !onList:
		m.screens = m.screens[:len(m.screens)-1]
		return nil
	case key == "?":
		m.push(m.helpPage())
		return nil
	case key == "r":
		return m.reload()
	case key == "f":
		return m.openFile(at)
	case key == "c":
		return m.openCommit(at)
	case key == "e":
		return m.openEditor(at)
	case key == "R":
		return m.askToRetire(at)
	}
	return m.top().press(key)
}

func (m *model) reload() tea.Cmd {
	var cmds []tea.Cmd
	for _, s := range m.screens {
		cmds = append(cmds, s.reload())
	}
	return tea.Batch(cmds...)
}

func (m *model) helpPage() *page {
	keys := [][2]string{
		{"", "Everywhere"},
		{"j k ↓ ↑", "Move by a line"},
		{"Space b", "Move by a screen; also PgDn and PgUp, and by half with Ctrl-D and Ctrl-U"},
		{"g G", "Go to the top or the end"},
		{"h l ← →", "Scroll code sideways"},
		{"f", "Show the decision's file, with decisions in the margin"},
		{"c", "Show the commit"},
		{"e", "Open the editor at the line"},
		{"R", "Retire the decision, after a reason and a confirmation"},
		{"r", "Read the repository again"},
		{"q Esc", "Go back; Q or Ctrl-C quits at once"},
		{"", "In the list"},
		{"Enter", "Show the decision in full"},
		{"/", "Search as you type"},
		{"s S", "Choose the next or the previous status"},
		{"p", "Keep to a file, a folder or a pattern"},
		{"Esc", "Clear the search, and then the path"},
		{"", "In a file"},
		{"Enter", "Explain the line"},
		{"n N", "Go to the next or the previous decision"},
		{"", "On a page"},
		{"Tab", "Choose a decision, file or commit; Enter opens it"},
	}
	return m.newPage("keys", target{}, func(s *sheet) {
		for _, k := range keys {
			if k[0] == "" {
				s.heading(k[1])
			} else {
				s.field(k[0], term.Plain, k[1])
			}
		}
	})
}
