package tui

import (
	"fmt"
	"path"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
)

// list is the first screen: decisions, newest first, and a pane with the one
// under the cursor.
type list struct {
	*model
	scroll
	filter
	// path leads from the root, and is "." for all of the project.
	path string

	loading, checking, searching job
	loaded                       []entry
	// shown holds the ids that pass the filter.
	shown []string
	// idWidth is enough to tell the loaded ids apart.
	idWidth int
}

func (l *list) title() (left, right string) {
	left = statuses()[l.status].name
	if l.path != "." {
		left += " · " + l.path
	}
	if l.query != "" {
		left += " · /" + l.query
	}
	if l.nearest {
		left += " · none has all words; the nearest"
	}
	right = l.position(len(l.shown))
	if l.incomplete() {
		right += ", loading…"
	}
	return left, right
}

func (l *list) hints() string {
	return "? help, Enter open, / search, s status, p path, f file, c commit, q quit"
}

func (l *list) focus() target {
	if l.cursor >= len(l.shown) {
		return target{}
	}
	return l.about(l.shown[l.cursor])
}

func (l *list) press(key string) tea.Cmd {
	switch key {
	case "enter":
		return l.follow(target{id: l.focus().id})
	case "/":
		l.prompt = &prompt{label: "/", before: l.query, change: l.search, accept: l.search}
	case "p":
		l.prompt = &prompt{label: "Path from the root:", accept: l.keepTo}
	case "s":
		l.cycleStatus(1)
	case "S":
		l.cycleStatus(-1)
	case "esc":
		if l.query != "" {
			return l.search("")
		}
		return l.keepTo(".")
	default:
		l.move(key, len(l.shown))
	}
	return nil
}

// keepTo lists the decisions about a file, a folder or a pattern.
func (l *list) keepTo(typed string) tea.Cmd {
	typed = path.Clean(typed)
	if typed == l.path {
		return nil
	}
	l.path, l.loaded, l.shown, l.scroll = typed, nil, nil, scroll{}
	return l.reload()
}

// draw puts the pane beside the list on a wide screen, below it on a tall one,
// and leaves it out on a small one.
func (l *list) draw(width, height int) []row {
	const wide, tall = 120, 12
	switch {
	case len(l.shown) == 0:
		return l.excuse(width)
	case width >= wide:
		left := width / 2
		rows, pane := l.entries(left, height), l.pane(width-left-2, height)
		for i := range rows {
			rows[i] = append(rows[i].fit(left).add(term.Faint, " │"), pane[i]...)
		}
		return rows
	case height >= tall:
		upper := height * 9 / 20
		return append(append(l.entries(width, upper), rule(width)), l.pane(width, height-upper-1)...)
	}
	return l.entries(width, height)
}

func (l *list) entries(width, height int) []row {
	rows := make([]row, height)
	from, to := l.window(len(l.shown), height)
	for i := from; i < to; i++ {
		r := l.entry(l.known[l.shown[i]], width)
		if i == l.cursor {
			r = r.fit(width).selected()
		}
		rows[i-from] = r
	}
	return rows
}

// entry gives up the date, and then the id, to leave room for the text.
func (l *list) entry(d decision.Decision, width int) row {
	const leastText = 36
	r, spare := line(term.Plain, " "), width-leastText-l.idWidth
	if spare > 0 {
		r = r.column(term.Yellow, d.ID, l.idWidth).add(term.Plain, " ")
	}
	if spare > len(time.DateOnly) {
		r = r.add(term.Faint, d.Date.Format(time.DateOnly)+" ")
	}
	return r.add(textStyle(d), phrase.Caption(d))
}

func (l *list) pane(width, height int) []row {
	s := sheet{model: l.model, width: width}
	s.decision(l.focus().id)
	rows := make([]row, height)
	if copy(rows, s.rows) < len(s.rows) {
		rows[height-1] = line(term.Faint, fmt.Sprintf(" … %d more lines; Enter shows them", len(s.rows)-height+1))
	}
	return rows
}

// excuse says why the list is empty.
func (l *list) excuse(width int) []row {
	s := sheet{model: l.model, width: width, rows: []row{nil}}
	switch {
	case l.incomplete(), l.searching.running():
	case len(l.loaded) == 0 && l.path == ".":
		s.hang(line(term.Plain, " "), term.Plain, `No decision is recorded yet. "git why help note" shows how to record one.`)
	case len(l.loaded) == 0:
		s.hang(line(term.Plain, " "), term.Plain, "No decision is recorded for "+l.path+". Esc lists those of all paths.")
	default:
		s.hang(line(term.Plain, " "), term.Plain, "No decision matches. Press s for another status, or Esc to clear the search.")
	}
	return s.rows
}
