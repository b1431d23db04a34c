package tui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/why"
)

// open starts from the folder of r.Path, which may be in a submodule.
func open(ctx context.Context, r Request) (*model, error) {
	name, selector := splitSelector(r.Path)
	full, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	if target, err := filepath.EvalSymlinks(full); err == nil {
		full = target
	}
	repo, err := why.Open(ctx, folderOf(full), r.Options)
	if err != nil {
		return nil, err
	}
	path, err := filepath.Rel(repo.Root(), full)
	if r.Path == "" {
		path = "."
	} else if err != nil || !filepath.IsLocal(path) {
		return nil, fmt.Errorf("%q is outside the repository at %q", r.Path, repo.Root())
	}
	m := newModel(ctx, repo, r.Edit, filepath.ToSlash(path))
	m.opensFile, m.selector = isFile(full), selector
	return m, nil
}

// splitSelector reads PATH[:SELECTOR]. The longest name of a file wins.
func splitSelector(typed string) (path, selector string) {
	for end := len(typed); end > 0; end = strings.LastIndexByte(typed[:end], ':') {
		if isFile(typed[:end]) {
			return typed[:end], strings.TrimPrefix(typed[end:], ":")
		}
	}
	return typed, ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// folderOf returns the current folder for a pattern, or a path that is gone.
func folderOf(path string) string {
	switch info, err := os.Stat(path); {
	case err != nil:
		return "."
	case info.IsDir():
		return path
	}
	return filepath.Dir(path)
}

// Init implements [tea.Model].
func (m *model) Init() tea.Cmd {
	if !m.opensFile {
		return m.list.reload()
	}
	return tea.Batch(m.list.reload(), m.openSelected(target{path: m.list.path}))
}

func (m *model) openSelected(at target) tea.Cmd {
	if m.selector == "" {
		return m.openFile(at)
	}
	return ask(m, &m.waiting, func(ctx context.Context) (why.Blame, error) {
		return m.repo.Blame(ctx, why.Query{Target: m.absolute(at.path) + ":" + m.selector})
	}, func(blame why.Blame) tea.Cmd {
		if len(blame.Lines) > 0 {
			at.line = blame.Lines[0].Number
		}
		return m.openFile(at)
	})
}
