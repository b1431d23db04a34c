// Package editor asks git which editor the user wants.
package editor

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// ErrNone means that nobody chose an editor, and git's default would not work here.
var ErrNone = errors.New("there is no editor: set core.editor")

// Editor is the editor that git would open in the current folder.
type Editor struct {
	// Command is a line for the shell.
	Command string
	// Chosen is false if it is merely git's default.
	Chosen bool
}

// Find returns the editor.
func Find(ctx context.Context) (Editor, error) {
	git := new(gitx.Repo)
	config, err := git.Config(ctx)
	if err != nil {
		return Editor{}, err
	}
	chosen := cmp.Or(os.Getenv("GIT_EDITOR"), config.Get("core.editor"), os.Getenv("VISUAL"), os.Getenv("EDITOR")) != ""
	out, err := git.Run(ctx, "var", "GIT_EDITOR")
	if gitx.ExitCode(err) > 0 {
		return Editor{}, ErrNone
	}
	return Editor{Command: strings.TrimSpace(string(out)), Chosen: chosen}, err
}
