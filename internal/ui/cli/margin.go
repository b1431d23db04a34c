package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// idColumns is how much of an id the margin shows. Two signs may follow it.
const idColumns, markColumns = 6, 6 + 2

// margin draws a file with its decisions on the left, and elsewhere the commits that explain it.
type margin struct {
	out                    *output
	known                  map[string]decision.Decision
	subjects               map[string]string
	textWidth, numberWidth int
}

func newMargin(out *output, blame why.Blame) margin {
	m := margin{out: out, known: byID(blame.Decisions), subjects: map[string]string{}}
	for _, d := range blame.Decisions {
		m.textWidth = max(m.textWidth, term.Width(term.Escape(phrase.Caption(d))))
	}
	for _, c := range blame.Commits {
		m.subjects[c.ID] = c.Subject
		m.textWidth = max(m.textWidth, term.Width(term.Escape(c.Subject)))
	}
	room := 32
	if width := out.look().width; width > 0 {
		room = min(max(width/4, 12), room)
	}
	m.textWidth = min(m.textWidth, room)
	if n := len(blame.Lines); n > 0 {
		m.numberWidth = len(strconv.Itoa(blame.Lines[n-1].Number))
	}
	return m
}

func (m margin) draw(lines []why.Line) {
	commits := source.Runs(lines, func(l why.Line) (string, string) { return l.Text, l.ExplainedBy })
	for start, end := 0, 1; end <= len(lines) && m.out.failed() == nil; end++ {
		isDecided := len(lines[start].Decisions) > 0
		switch {
		case end < len(lines) && slices.Equal(lines[end].Decisions, lines[start].Decisions) && (isDecided || commits[end] == commits[start]):
			continue
		case isDecided:
			m.decidedRun(lines[start:end])
		default:
			m.explainedRun(lines[start:end], commits[start])
		}
		start = end
	}
}

func (m margin) isEmpty() bool { return len(m.known)+len(m.subjects) == 0 }

// explainedRun draws adjacent lines that have no decision, and one commit or none.
func (m margin) explainedRun(lines []why.Line, commit string) {
	id, text := phrase.Short(commit), m.fit(m.subjects[commit], len(lines))
	for i, line := range lines {
		if !m.isEmpty() {
			m.out.printf("%s %s ", m.out.column(term.Faint, id, markColumns), m.out.column(term.Plain, text[i], m.textWidth))
		}
		m.code(line)
		id = ""
	}
}

// decidedRun draws adjacent lines that have the same decisions.
func (m margin) decidedRun(lines []why.Line) {
	d := m.known[lines[0].Decisions[0]]
	text, idStyle := m.fit(phrase.Caption(d), len(lines)), term.Yellow
	if !d.Status.InForce() {
		idStyle = term.Faint
	}
	for i, line := range lines {
		m.out.printf("%s %s ", m.out.column(idStyle, mark(d.ID, line), markColumns), m.out.column(term.Cyan, text[i], m.textWidth))
		m.code(line)
	}
}

// code draws a line's number and text. Text that is too long for the screen goes
// on in further rows, clear of the margin.
func (m margin) code(line why.Line) {
	indent, room := m.numberWidth, 0
	if !m.isEmpty() {
		indent += markColumns + m.textWidth + 2
	}
	if width := m.out.look().width; width > 0 {
		room = max(width-indent-term.Width(" │ "), narrowest)
	}
	number := strconv.Itoa(line.Number)
	lead := spaces(m.numberWidth-len(number)) + m.out.paint(term.Faint, number+" │")
	for _, row := range term.Wrap(term.Code(line.Text), room) {
		if row != "" {
			row = " " + row
		}
		m.out.printf("%s%s\n", lead, row)
		lead = spaces(indent) + m.out.paint(term.Faint, " ┊")
	}
}

// fit spreads text over exactly n lines of the margin.
func (m margin) fit(text string, n int) []string {
	lines := term.Wrap(term.Escape(text), m.textWidth)
	if len(lines) > n {
		lines[n-1] = term.Truncate(strings.Join(lines[n-1:], " "), m.textWidth)
	}
	return append(lines, make([]string, max(n-len(lines), 0))...)
}

func mark(id string, line why.Line) string {
	id = strings.ToValidUTF8(id[:min(len(id), idColumns)], "")
	if len(line.Decisions) > 1 {
		id += "+"
	}
	if line.Confidence != why.High {
		id += "~"
	}
	return id
}
