package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/internal/text/term"
)

// View implements [tea.Model].
func (m *model) View() tea.View {
	view := tea.View{AltScreen: true}
	if m.width < 1 || m.height < 1 {
		return view
	}
	var b strings.Builder
	for _, r := range m.upperRows() {
		r.fit(m.width).render(&b)
		b.WriteByte('\n')
	}
	last, cursor := m.lastLine() // a page knows its hints once it is drawn
	last.fit(m.width).render(&b)
	view.Content = b.String()
	if m.prompt != nil {
		view.Cursor = tea.NewCursor(min(cursor, m.width-1), m.height-1)
	}
	return view
}

// upperRows returns all rows but the last. The title gives way first.
func (m *model) upperRows() []row {
	rows := make([]row, m.height-1)
	body := rows
	if len(rows) > 1 {
		body = rows[1:]
	}
	if len(body) > 0 {
		copy(body, m.top().draw(m.width, len(body)))
	}
	if len(rows) > 1 {
		rows[0] = m.titleLine()
	}
	return rows
}

func (m *model) titleLine() row {
	left, right := m.top().title()
	r := line(term.Bold, " git why ").add(term.Faint, "· ")
	right = " " + right + " "
	if m.width < 2*term.Width(right) {
		right = ""
	}
	return r.add(term.Plain, left).fit(m.width-term.Width(right)).add(term.Faint, right)
}

func (m *model) lastLine() (last row, cursor int) {
	switch {
	case m.prompt != nil:
		return m.prompt.draw(m.width)
	case len(m.notice) > 0 && m.notice.text() != "":
		return append(line(term.Plain, " "), m.notice...), 0
	case m.writing:
		return line(term.Faint, " Retiring…"), 0
	case m.waiting.running():
		return line(term.Faint, " Reading… Esc gives up"), 0
	}
	for hint := range strings.SplitSeq(m.top().hints(), ", ") {
		key, effect, _ := strings.Cut(hint, " ")
		last = last.add(term.Cyan, " "+key).add(term.Faint, " "+effect+" ")
	}
	return last, 0
}

func rule(width int) row { return line(term.Faint, strings.Repeat("─", width)) }
