package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/why"
)

// BrowseRequest is what the terminal UI needs from the command line.
type BrowseRequest struct {
	Path  string
	Color bool
	// Edit opens a file in git's editor, at a line unless that is zero.
	Edit    func(path string, line int) error
	In, Out *os.File
	Options why.Options
}

type browseCmd struct {
	Path string `arg:"" optional:"" complete:"path" help:"A file to show with its decisions in the margin, also as PATH:LINE or PATH:SYMBOL, or a folder or pattern whose decisions to list."`
}

func (*browseCmd) Help() string {
	return "`/` searches as you type, `s` chooses the status and `p` the path. Enter opens a decision, or explains a line. " +
		"`f` shows a decision's file, `c` its commit, and `e` opens the editor there. " +
		"`R` retires a decision, after a confirmation. `?` lists the keys, and `q` goes back."
}

func (*browseCmd) Examples() string {
	return `git why browse
git why browse src
git why browse src/pay.go:42`
}

func (c *browseCmd) Run(ctx context.Context, app *App, out *output, options why.Options) error {
	return app.FrontEnds.Browse(ctx, BrowseRequest{
		Path: c.Path, Color: out.look().color, In: app.Stdin, Out: app.Stdout, Options: options,
		Edit: func(path string, line int) error { return editFile(ctx, app, path, line) },
	})
}

func editFile(ctx context.Context, app *App, path string, line int) error {
	editor, err := editorCommand(ctx, true)
	if err != nil || editor == ":" {
		return err
	}
	err = proc.Shell(proc.Command{Line: editor, Args: editorArgs(editor, path, line), Stdin: app.Stdin, Stdout: app.Stdout, Stderr: app.Stderr})
	if err != nil {
		return fmt.Errorf("the editor %q failed: %w", editor, err)
	}
	return nil
}

// editorArgs names the line only to an editor whose way is known, because
// another would take it for a second file.
func editorArgs(editor, path string, line int) []string {
	number := strconv.Itoa(max(line, 1))
	for word := range strings.FieldsSeq(editor) {
		switch strings.TrimSuffix(filepath.Base(strings.Trim(word, `"'`)), ".exe") {
		case "vi", "vim", "nvim", "gvim", "mvim", "nano", "pico", "emacs", "emacsclient", "mg", "micro", "kak", "joe", "gedit", "editor":
			return []string{"+" + number, path}
		case "hx", "helix", "subl", "zed":
			return []string{path + ":" + number}
		case "code", "code-insiders", "codium", "cursor":
			return []string{"--goto", path + ":" + number}
		}
	}
	return []string{path}
}
