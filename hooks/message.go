package hooks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/proc"
)

// EditMessage lets edit add to the message of the commit being made. Call it
// from both prepare-commit-msg and commit-msg, with the hook's name and
// arguments.
//
// It calls edit only once the author's text is final, and only if git will
// commit that text, so an empty message or an untouched template still aborts.
// The text is in UTF-8, without the comments and the diff that git is going to
// strip. Edit may be given its own result again. On any error the message stays
// as it was.
func EditMessage(ctx context.Context, repo *gitx.Repo, config gitx.Config, hook string, args []string,
	edit func(message string) (string, error),
) error {
	path, content, err := readMessage(repo, hook, args)
	if err != nil {
		return err
	}
	editor := opensEditor()
	d := parseDraft(content, config, editor)
	message := d.message()
	untouched, err := untouchedTemplate(repo, hook, args, message)
	if err != nil || untouched || saysNothing(message) || !isLastChance(ctx, repo, config, hook, editor) {
		return err
	}
	edited, err := inUTF8(ctx, config.Get("i18n.commitencoding"), message, edit)
	if err != nil || edited == message {
		return err
	}
	return atomicfile.WriteUnsynced(path, []byte(d.with(edited)), 0o666)
}

func readMessage(repo *gitx.Repo, hook string, args []string) (path, content string, err error) {
	if len(args) == 0 {
		return "", "", fmt.Errorf("%s was given no message file: pass git's arguments on to it", hook)
	}
	path = args[0]
	if !filepath.IsAbs(path) {
		path = filepath.Join(repo.Root, path)
	}
	data, err := disk.ReadFile(path)
	return path, string(data), err
}

// isLastChance reports whether hook should edit the message. Only
// prepare-commit-msg survives --no-verify, and only commit-msg comes after the
// editor and after a linter that might refuse our trailers.
func isLastChance(ctx context.Context, repo *gitx.Repo, config gitx.Config, hook string, editor bool) bool {
	if hook == commitMsg {
		return true
	}
	active := activeFolder(ctx, repo, config)
	if editor || active == "" || !executable(active.kept().path(commitMsg)) {
		return !editor
	}
	_, ours := active.script(commitMsg)
	return !ours || !executable(active.path(commitMsg)) || proc.CommitSkipsHooks()
}

// untouchedTemplate reports whether message is the template that git began
// with. Only prepare-commit-msg is told of a template, so it leaves a copy for
// commit-msg.
func untouchedTemplate(repo *gitx.Repo, hook string, args []string, message string) (bool, error) {
	saved := filepath.Join(repo.GitDir, "why", "template")
	if len(args) > 1 && args[1] == "template" {
		return true, atomicfile.WriteUnsynced(saved, []byte(message), 0o666)
	}
	template, err := disk.ReadFile(saved)
	if errors.Is(err, os.ErrNotExist) {
		return false, nil
	}
	return hook == commitMsg && essence(message) == essence(string(template)), errors.Join(err, disk.Remove(saved))
}

// saysNothing reports whether git would refuse the message as empty. That of
// "--fixup=amend:" needs a body.
func saysNothing(message string) bool {
	if strings.HasPrefix(message, "amend! ") {
		_, message, _ = strings.Cut(message, "\n")
	}
	return essence(message) == ""
}

// essence returns what git weighs when it decides whether a message was
// written: all but blank lines, trailing space and sign-offs.
func essence(message string) string {
	var kept strings.Builder
	for line := range strings.Lines(message) {
		line = strings.TrimRight(line, space)
		if line != "" && !strings.HasPrefix(line, "Signed-off-by: ") {
			kept.WriteString(line + "\n")
		}
	}
	return kept.String()
}
