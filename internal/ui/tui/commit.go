package tui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
)

// commit is the screen of a commit's message and changes. We draw it ourselves,
// because a pager would pass on the control sequences in a message.
type commit struct {
	scroll
	id    string
	lines []string
}

func (m *model) openCommit(at target) tea.Cmd {
	if at.commit == "" {
		m.notice = line(term.Yellow, "There is no commit for this.")
		return nil
	}
	return ask(m, &m.waiting, func(ctx context.Context) ([]string, error) {
		return m.repo.Patch(ctx, at.commit)
	}, func(lines []string) tea.Cmd {
		m.push(&commit{id: at.commit, lines: lines})
		return nil
	})
}

func (c *commit) title() (left, right string) {
	return "commit " + phrase.Short(c.id), c.position(len(c.lines))
}

func (c *commit) hints() string { return "? help, j/k move, Space page, h/l sideways, q back" }

func (c *commit) focus() target { return target{} }

func (c *commit) reload() tea.Cmd { return nil }

func (c *commit) press(key string) tea.Cmd {
	c.move(key, len(c.lines))
	return nil
}

func (c *commit) draw(width, height int) (rows []row) {
	from, to := c.window(len(c.lines), height)
	for i := from; i < to; i++ {
		r := line(patchStyle(c.lines[i]), skipColumns(term.Code(c.lines[i]), c.left))
		if i == c.cursor {
			r = r.fit(width).selected()
		}
		rows = append(rows, r)
	}
	return rows
}

func patchStyle(text string) term.Style {
	for _, kind := range []struct {
		prefix string
		style  term.Style
	}{
		{"commit ", term.Yellow}, {"diff ", term.Bold}, {"index ", term.Faint}, {"--- ", term.Bold}, {"+++ ", term.Bold},
		{"---", term.Faint}, {"@@", term.Cyan}, {"+", term.Green}, {"-", term.Red},
	} {
		if strings.HasPrefix(text, kind.prefix) {
			return kind.style
		}
	}
	return term.Plain
}
