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

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// Request says what to browse, and with what.
type Request struct {
	// Path is a file to show, also as PATH:LINE or PATH:SYMBOL, or a folder
	// or pattern whose decisions to list.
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

// reporter puts a line on the screen from any goroutine. It is a [why.Progress].
type reporter func(text string)

func (tell reporter) Advance(task string, done int) { tell(fmt.Sprintf("%s: %d", task, done)) }

func (tell reporter) Finish(string) { tell("") }
