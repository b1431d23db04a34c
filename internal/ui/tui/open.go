package tui

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// about returns the target of a decision: its commit, and its first file.
func (m *model) about(id string) target {
	d := m.known[id]
	at := target{id: id, commit: d.Commit}
	if all := slices.Concat(d.Files, d.Globs); len(all) > 0 {
		at.path = all[0]
	}
	return at
}

// follow opens the screen that a link leads to.
func (m *model) follow(to target) tea.Cmd {
	switch {
	case to.path != "":
		return m.openFile(to)
	case to.commit != "":
		return m.openCommit(to)
	case to.id != "":
		m.push(m.newPage("decision "+to.id, m.about(to.id), func(s *sheet) { s.decision(to.id) }))
	}
	return nil
}

// openFile shows a file, or lists the decisions about a folder or a pattern.
func (m *model) openFile(at target) tea.Cmd {
	if _, shown := m.top().(*file); shown {
		return nil
	}
	if at.path == "" {
		m.notice = line(term.Yellow, "There is no file for this.")
		return nil
	}
	info, missing := os.Stat(m.absolute(at.path))
	if missing == nil && info.IsDir() || missing != nil && strings.ContainsAny(at.path, "*?[") {
		m.screens = m.screens[:1]
		return m.list.keepTo(at.path)
	}
	if missing != nil && at.rev == "" { // it has been moved or removed since
		at.rev = m.known[at.id].Commit
	}
	return m.locate(at, func(blame why.Blame, line int) tea.Cmd {
		f := &file{model: m, path: at.path, rev: at.rev}
		f.show(blame)
		f.jump(max(line-1, 0))
		m.push(f)
		return nil
	})
}

// locate finds the line of a target, which is the first of its decision unless
// it names one, and zero if there is none.
func (m *model) locate(at target, then func(blame why.Blame, line int) tea.Cmd) tea.Cmd {
	return ask(m, &m.waiting, func(ctx context.Context) (why.Blame, error) {
		return m.repo.Blame(ctx, why.Query{Target: m.absolute(at.path), Rev: at.rev})
	}, func(blame why.Blame) tea.Cmd {
		if at.line == 0 {
			at.line = 1 + slices.IndexFunc(blame.Lines, func(l why.Line) bool { return slices.Contains(l.Decisions, at.id) })
		}
		return then(blame, at.line)
	})
}

// openEditor gives the terminal to the editor, and reads everything again after it.
func (m *model) openEditor(at target) tea.Cmd {
	path := m.absolute(at.path)
	if !isFile(path) {
		m.notice = line(term.Yellow, "There is no file in the work tree for this.")
		return nil
	}
	return m.locate(at, func(_ why.Blame, line int) tea.Cmd {
		return tea.Exec(foreground(func() error { return m.edit(path, line) }), func(err error) tea.Msg {
			return answer(func() tea.Cmd {
				if err != nil {
					m.fail(err)
				}
				return m.reload()
			})
		})
	})
}

// foreground is a [tea.ExecCommand] that finds the terminal by itself.
type foreground func() error

func (run foreground) Run() error      { return run() }
func (foreground) SetStdin(io.Reader)  {}
func (foreground) SetStdout(io.Writer) {}
func (foreground) SetStderr(io.Writer) {}
