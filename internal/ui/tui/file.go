package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// file is the screen of a file with its decisions in the margin, and elsewhere the
// commits that explain it.
type file struct {
	*model
	scroll
	path string
	// rev is set if the file is shown as it was in a commit.
	rev   string
	lines []why.Line
	// runs holds the commit to show beside each line, and subjects is by id.
	runs      []string
	subjects  map[string]string
	reloading job
}

func (f *file) title() (left, right string) {
	left = f.path
	if f.rev != "" {
		left += " as it was in " + phrase.Short(f.rev)
	}
	return left, "line " + f.position(len(f.lines))
}

func (f *file) hints() string {
	return "? help, Enter explain, n/N next/previous, c commit, e edit, R retire, q back"
}

func (f *file) focus() target {
	at := target{path: f.path, rev: f.rev}
	if f.cursor < len(f.lines) {
		l := f.lines[f.cursor]
		at.line = l.Number
		at.commit = l.Commit
		if len(l.Decisions) == 0 {
			at.commit = cmp.Or(l.ExplainedBy, l.Commit)
		}
		if len(l.Decisions) > 0 {
			at.id = l.Decisions[0]
		}
	}
	return at
}

func (f *file) reload() tea.Cmd {
	return ask(f.model, &f.reloading, func(ctx context.Context) (why.Blame, error) {
		return f.repo.Blame(ctx, why.Query{Target: f.absolute(f.path), Rev: f.rev})
	}, func(blame why.Blame) tea.Cmd {
		f.show(blame)
		return nil
	})
}

func (f *file) show(blame why.Blame) {
	f.lines = blame.Lines
	f.runs = source.Runs(f.lines, func(l why.Line) (string, string) { return l.Text, l.ExplainedBy })
	f.subjects = map[string]string{}
	for _, c := range blame.Commits {
		f.subjects[c.ID] = c.Subject
	}
	f.learnAt(f.rev, blame.Decisions)
}

func (f *file) press(key string) tea.Cmd {
	switch key {
	case "enter":
		return f.explain(f.focus())
	case "n":
		f.seek(1)
	case "N":
		f.seek(-1)
	default:
		f.move(key, len(f.lines))
	}
	return nil
}

// seek moves to where the next run of lines with a decision begins.
func (f *file) seek(step int) {
	for i := f.cursor + step; i >= 0 && i < len(f.lines); i += step {
		if len(f.lines[i].Decisions) > 0 && !f.continues(i) {
			f.jump(i)
			return
		}
	}
	f.notice = line(term.Yellow, "No further decision that way.")
}

// continues reports whether a line has the same decisions as the one above or,
// with none, the same commit.
func (f *file) continues(i int) bool {
	if i <= 0 || i >= len(f.lines) || !slices.Equal(f.lines[i].Decisions, f.lines[i-1].Decisions) {
		return false
	}
	return len(f.lines[i].Decisions) > 0 || f.runs[i] == f.runs[i-1]
}

// draw ends with the whole caption of the line's decision, if there is room.
func (f *file) draw(width, height int) []row {
	var foot []row
	if height >= 8 {
		foot = []row{rule(width), f.caption()}
	}
	rows := make([]row, height-len(foot))
	from, to := f.window(len(f.lines), len(rows))
	digits := len(strconv.Itoa(len(f.lines)))
	for i, r := range f.margin(from, to, width) {
		l := f.lines[from+i]
		r = r.add(term.Faint, fmt.Sprintf("%*d │ ", digits, l.Number)).add(term.Plain, skipColumns(term.Code(l.Text), f.left))
		if from+i == f.cursor {
			r = r.fit(width).selected()
		}
		rows[i] = r
	}
	return append(rows, foot...)
}

func (f *file) caption() row {
	at := f.focus()
	if subject, explains := f.subjects[at.commit]; at.id == "" && explains {
		return line(term.Faint, " No decision. From history: ").add(term.Plain, phrase.Commit(at.commit, subject))
	}
	if at.id == "" {
		return line(term.Faint, " No decision is recorded for this line.")
	}
	l := f.lines[f.cursor]
	r := line(confidenceStyle(l.Confidence), " "+string(l.Confidence)+" ")
	if more := len(l.Decisions) - 1; more > 0 {
		r = r.add(term.Faint, fmt.Sprintf("+%d ", more))
	}
	return r.add(term.Plain, phrase.Caption(f.known[at.id]))
}

// margin draws a bar beside each run of lines with the same decisions, and
// spreads their caption over the part of the run that is in sight.
func (f *file) margin(from, to, width int) (rows []row) {
	room := min(width/4, 36)
	if room < 12 {
		room = 0
	}
	var words []string
	for i := from; i < to; i++ {
		l := f.label(i)
		if i == from || !f.continues(i) {
			words = term.Wrap(term.Escape(l.text), room)
		}
		text := strings.Join(words, " ")
		if len(words) > 0 && i+1 < to && f.continues(i+1) {
			text, words = words[0], words[1:]
		}
		rows = append(rows, line(l.barInk, l.bar+" ").column(l.ink, text, room).add(term.Plain, " "))
	}
	return rows
}

// A label is what the margin has for a line.
type label struct {
	bar, text   string
	barInk, ink term.Style
}

func (f *file) label(i int) label {
	ids := f.lines[i].Decisions
	if len(ids) == 0 {
		l := label{bar: " ", text: f.subjects[f.runs[i]], barInk: term.Faint, ink: term.Faint}
		if !f.continues(i) && f.runs[i] != "" {
			l.bar = "·"
		}
		return l
	}
	d := f.known[ids[0]]
	l := label{bar: "●", text: phrase.Caption(d), barInk: confidenceStyle(f.lines[i].Confidence), ink: term.Cyan}
	if f.continues(i) {
		l.bar = "│"
	}
	if !d.Status.InForce() {
		l.ink = term.Faint
	}
	return l
}
