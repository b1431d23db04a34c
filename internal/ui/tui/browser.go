// Package tui is the terminal user interface: a stack of screens over the SDK.
//
// The list of decisions is at the bottom. On top of it come files with their
// margins, and pages for a decision, an explanation, a commit or the help.
// Nothing waits for git: the SDK is called in the background, and its answers
// arrive as messages.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/gitwhy/git-why/internal/term"
	"github.com/gitwhy/git-why/why"
)

// Request says what to browse, and with what.
type Request struct {
	// Path is a file to show, or a folder or pattern whose decisions to list.
	Path  string
	Color bool
	// Edit opens a file in the user's editor, at a line unless that is zero.
	Edit    func(path string, line int) error
	In, Out *os.File
	// Options open the repository. Warnings and progress go to the screen.
	Options why.Options
}

// Browse takes over the terminal until the user quits.
func Browse(ctx context.Context, r Request) error {
	if !term.IsTerminal(r.In) || !term.IsTerminal(r.Out) || os.Getenv("TERM") == "dumb" {
		return errors.New(`browse needs a terminal; without one, use "git why log" or "git why blame PATH"`)
	}
	work, cancel := context.WithCancel(ctx)
	defer cancel()
	var program *tea.Program
	tell := reporter(func(text string) { program.Send(note(text)) })
	r.Options.Warn, r.Options.Progress = func(text string) { tell("warning: " + text) }, tell
	m, err := open(work, r)
	if err != nil {
		return err
	}
	options := []tea.ProgramOption{tea.WithContext(ctx), tea.WithInput(r.In), tea.WithOutput(r.Out)}
	if !r.Color {
		options = append(options, tea.WithColorProfile(colorprofile.ASCII))
	}
	program = tea.NewProgram(m, options...)
	if _, err = program.Run(); errors.Is(err, tea.ErrInterrupted) {
		return nil
	}
	return err
}

// open starts from the folder of r.Path, which may be in a submodule.
func open(ctx context.Context, r Request) (*model, error) {
	full, err := filepath.Abs(r.Path)
	if err != nil {
		return nil, err
	}
	if target, err := filepath.EvalSymlinks(full); err == nil {
		full = target
	}
	dir, isFile := ".", false
	if info, err := os.Stat(full); err == nil {
		if dir, isFile = full, !info.IsDir(); isFile {
			dir = filepath.Dir(full)
		}
	}
	repo, err := why.Open(ctx, dir, r.Options)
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
	m.opensFile = isFile
	return m, nil
}

// reporter puts a line on the screen from any goroutine. It is a [why.Progress].
type reporter func(text string)

func (tell reporter) Advance(task string, done int) { tell(fmt.Sprintf("%s: %d", task, done)) }

func (tell reporter) Finish(string) { tell("") }
