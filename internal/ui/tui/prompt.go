package tui

import (
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/internal/text/term"
)

// prompt is a question on the last line.
type prompt struct {
	label string
	// before and after are the text on either side of the cursor.
	before, after string
	// confirms makes it a question that "y" accepts and any other key declines.
	confirms bool
	accept   func(text string) tea.Cmd
	// change, if set, hears of each edit, and of the empty text on Esc.
	change func(text string) tea.Cmd
}

func (m *model) answerPrompt(msg tea.KeyPressMsg) tea.Cmd {
	p := m.prompt
	switch key := msg.String(); {
	case p.confirms && strings.EqualFold(key, "y"), !p.confirms && key == "enter":
		m.prompt = nil
		return p.accept(strings.TrimSpace(p.before + p.after))
	case p.confirms, key == "esc":
		m.prompt, p.before, p.after = nil, "", ""
		return p.changed()
	case msg.Text != "":
		return p.insert(msg.Text)
	case key == "up", key == "down", key == "ctrl+p", key == "ctrl+n":
		if p.change != nil { // the matches can be walked while typing
			return m.top().press(key)
		}
		return nil
	default:
		p.editWith(key)
		return p.changed()
	}
}

func (p *prompt) insert(text string) tea.Cmd {
	p.before += term.Escape(text)
	return p.changed()
}

func (p *prompt) changed() tea.Cmd {
	if p.change == nil {
		return nil
	}
	return p.change(p.before + p.after)
}

func (p *prompt) editWith(key string) {
	_, last := utf8.DecodeLastRuneInString(p.before)
	_, next := utf8.DecodeRuneInString(p.after)
	cut := len(p.before) - last
	switch key {
	case "backspace", "ctrl+h":
		p.before = p.before[:cut]
	case "delete", "ctrl+d":
		p.after = p.after[next:]
	case "left", "ctrl+b":
		p.before, p.after = p.before[:cut], p.before[cut:]+p.after
	case "right", "ctrl+f":
		p.before, p.after = p.before+p.after[:next], p.after[next:]
	case "home", "ctrl+a":
		p.before, p.after = "", p.before+p.after
	case "end", "ctrl+e":
		p.before, p.after = p.before+p.after, ""
	case "ctrl+u":
		p.before = ""
	case "ctrl+k":
		p.after = ""
	case "ctrl+w":
		p.before = p.before[:strings.LastIndexAny(strings.TrimRight(p.before, " /"), " /")+1]
	}
}

// draw keeps the cursor in sight, and returns its column.
func (p *prompt) draw(width int) (row, int) {
	r := line(term.Bold, " "+p.label+" ")
	if p.confirms {
		return r, r.width()
	}
	r = r.fit(min(r.width(), width/2))
	r = r.add(term.Plain, skipColumns(p.before, r.width()+term.Width(p.before)+1-width))
	return r.add(term.Plain, p.after), r.width()
}
