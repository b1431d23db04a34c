package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/term"
	"github.com/gitwhy/git-why/why"
)

type blameCmd struct {
	Path string `arg:"" placeholder:"PATH[:A-B|:SYMBOL]" complete:"path" help:"The file to show, or a part of it."`
	Rev  string `complete:"rev" help:"Show the file as it was in this commit."`
	jsonFlag
}

func (*blameCmd) Help() string {
	return "The margin has the beginning of each line's decision id, and the decision beside its first lines. " +
		"A `+` after the id means that the line has further decisions, and a `~` that the confidence is not high. " +
		"The decisions follow in full after the file."
}

func (*blameCmd) Examples() string { return "git why blame src/pay.go" }

func (c *blameCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	if !c.JSON {
		out.page()
	}
	blame, err := repo.Blame(ctx, why.Query{Target: c.Path, Rev: c.Rev})
	switch {
	case err != nil:
		return err
	case c.JSON:
		return out.json(blame)
	}
	newMargin(out, blame).draw(blame.Lines)
	if err := out.flush(); err != nil {
		return err
	}
	if len(blame.Decisions) == 0 {
		out.commentf("No decision is recorded for the lines of %s.", blame.Path)
		return nil
	}
	out.printf("\n")
	out.entries(blame.Decisions)
	return nil
}

// idColumns is how much of an id the margin shows.
const idColumns = 6

// margin draws a file with its decisions on the left.
type margin struct {
	out                    *output
	known                  map[string]decision.Decision
	textWidth, numberWidth int
}

func newMargin(out *output, blame why.Blame) margin {
	m := margin{out: out, known: byID(blame.Decisions)}
	for _, d := range blame.Decisions {
		m.textWidth = max(m.textWidth, term.Width(term.Escape(caption(d))))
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
	for len(lines) > 0 && m.out.failed() == nil {
		end := slices.IndexFunc(lines, func(l why.Line) bool { return !slices.Equal(l.Decisions, lines[0].Decisions) })
		if end < 0 {
			end = len(lines)
		}
		m.run(lines[:end])
		lines = lines[end:]
	}
}

// run draws adjacent lines that have the same decisions.
func (m margin) run(lines []why.Line) {
	var d decision.Decision
	if ids := lines[0].Decisions; len(ids) > 0 {
		d = m.known[ids[0]]
	}
	text, idStyle := m.fit(caption(d), len(lines)), yellow
	if !d.Status.InForce() {
		idStyle = faint
	}
	for i, line := range lines {
		if len(m.known) > 0 {
			m.out.printf("%s %s ", m.out.column(idStyle, mark(d.ID, line), idColumns+2), m.out.column(cyan, text[i], m.textWidth))
		}
		number := strconv.Itoa(line.Number)
		m.out.printf("%s%s %s\n", spaces(m.numberWidth-len(number)), m.out.paint(faint, number+" │"), term.Code(line.Text))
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
	if len(line.Decisions) == 0 {
		return ""
	}
	id = strings.ToValidUTF8(id[:min(len(id), idColumns)], "")
	if len(line.Decisions) > 1 {
		id += "+"
	}
	if line.Confidence != why.High {
		id += "~"
	}
	return id
}
