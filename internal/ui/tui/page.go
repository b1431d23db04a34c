package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"
)

// page is a screen of text, whose links are chosen with Tab.
type page struct {
	*model
	// scroll's cursor is the first row in sight.
	scroll
	name    string
	subject target
	// compose is called for each drawing, so the page follows the width and
	// what becomes known.
	compose func(*sheet)
	laid    sheet
	// chosen is an index into laid.links, or -1.
	chosen int
}

func (m *model) newPage(name string, subject target, compose func(*sheet)) *page {
	return &page{model: m, name: name, subject: subject, compose: compose, chosen: -1}
}

func (p *page) title() (left, right string) {
	if n := len(p.laid.rows); n > p.scroll.height {
		right = fmt.Sprintf("%d%%", 100*(p.cursor+p.scroll.height)/n)
	}
	return p.name, right
}

func (p *page) hints() string {
	if len(p.laid.links) == 0 {
		return "? help, j/k scroll, q back"
	}
	return "? help, Tab choose, Enter open, f file, c commit, e edit, R retire, q back"
}

func (p *page) focus() target { return p.subject }

func (p *page) reload() tea.Cmd { return nil }

func (p *page) press(key string) tea.Cmd {
	switch n := len(p.laid.links); {
	case key == "tab" && n > 0:
		p.choose((p.chosen + 1) % n)
	case key == "shift+tab" && n > 0:
		p.choose((max(p.chosen, 0) + n - 1) % n)
	case key == "enter" && p.chosen >= 0 && p.chosen < n:
		return p.follow(p.laid.links[p.chosen].to)
	default:
		p.move(key, p.stops())
	}
	return nil
}

func (p *page) choose(link int) {
	row := p.laid.links[link].row
	p.chosen, p.cursor = link, max(min(p.cursor, row), row-p.scroll.height+1)
}

// stops is the number of rows that can be the first in sight.
func (p *page) stops() int { return len(p.laid.rows) - p.scroll.height + 1 }

func (p *page) draw(width, height int) []row {
	p.laid, p.scroll.height = sheet{model: p.model, width: width}, height
	p.compose(&p.laid)
	if p.chosen >= 0 && p.chosen < len(p.laid.links) {
		at := p.laid.links[p.chosen].row
		p.laid.rows[at] = p.laid.rows[at].fit(width).selected()
	}
	p.clamp(p.stops())
	return p.laid.rows[p.cursor:min(p.cursor+height, len(p.laid.rows))]
}
