package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/gitwhy/git-why/internal/git/editor"
	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/internal/ui/draft"
	"github.com/gitwhy/git-why/why"
)

// editDraft passes to store what the user makes of text. If that fails, the file stays.
func editDraft(ctx context.Context, app *App, text string, store func(saved string) (why.Recorded, error)) (why.Recorded, error) {
	path, saved, err := runEditor(ctx, app, text)
	if err != nil {
		return why.Recorded{}, err
	}
	recorded, err := store(saved)
	if err != nil && !errors.Is(err, draft.ErrEmpty) {
		return recorded, fmt.Errorf("%s\nyour text is kept in %s", err.Error(), path)
	}
	_ = os.Remove(path) // a file left in the temporary folder does no harm
	return recorded, err
}

// runEditor opens text in git's editor, and returns what was saved and the
// temporary file that holds it, which is the caller's to remove.
func runEditor(ctx context.Context, app *App, text string) (path, saved string, err error) {
	line, err := editorCommand(ctx, term.IsTerminal(app.Stdin))
	if err != nil {
		return "", "", err
	}
	f, err := os.CreateTemp("", "git-why-edit-*.txt")
	if err != nil {
		return "", "", err
	}
	path = f.Name()
	_, err = f.WriteString(text)
	if err = errors.Join(err, f.Close()); err == nil && line != ":" {
		err = proc.Shell(proc.Command{Line: line, Args: []string{path}, Stdin: app.Stdin, Stdout: editorScreen(app), Stderr: app.Stderr})
	}
	if err != nil {
		_ = os.Remove(path) // quitting with an error is how an editor discards
		return "", "", fmt.Errorf("the editor %q failed, so nothing was changed: %w", line, err)
	}
	data, err := os.ReadFile(path)
	return path, textfile.Decode(data), err
}

// editorScreen keeps the editor out of an answer that is piped.
func editorScreen(app *App) *os.File {
	if term.IsTerminal(app.Stdout) {
		return app.Stdout
	}
	return app.Stderr
}

// editorCommand asks git for the editor. With no terminal it takes only one that
// somebody chose, because git's default would wait for keys that never come.
func editorCommand(ctx context.Context, terminal bool) (string, error) {
	found, err := editor.Find(ctx)
	switch {
	case err != nil && !errors.Is(err, editor.ErrNone):
		return "", err
	case !found.Chosen && !terminal:
		return "", usagef("there is no terminal for an editor; give the changes as flags")
	case err != nil:
		return "", usagef("there is no editor; set core.editor, or give the changes as flags")
	}
	return found.Command, nil
}
