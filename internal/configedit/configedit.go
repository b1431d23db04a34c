// Package configedit changes a git configuration file in a way that can be
// shown before it is made, and undone byte for byte. Git itself edits a copy.
package configedit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// Edit is a change to one key.
type Edit struct {
	Key, Value string
	Action     Action
}

// Action says what an [Edit] does.
type Action int

const (
	// Add adds Value after those that the key has.
	Add Action = iota
	// Set makes Value the only one.
	Set
	// Remove removes Value, or every value if that is empty.
	Remove
)

func (e Edit) args() []string {
	switch {
	case e.Action == Add:
		return []string{"--add", e.Key, e.Value}
	case e.Action == Set:
		return []string{"--replace-all", e.Key, e.Value}
	case e.Value == "":
		return []string{"--unset-all", e.Key}
	}
	return []string{"--fixed-value", "--unset-all", e.Key, e.Value}
}

// Preview returns content as it will be after the edits.
func Preview(ctx context.Context, git *gitx.Repo, content []byte, edits []Edit) ([]byte, error) {
	const noSuchValue = 5
	folder, err := os.MkdirTemp("", "git-why-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	draft := filepath.Join(folder, "config")
	if err := os.WriteFile(draft, content, 0o600); err != nil {
		return nil, err
	}
	for _, e := range edits {
		_, err := git.Run(ctx, append([]string{"config", "--file", draft}, e.args()...)...)
		if err != nil && gitx.ExitCode(err) != noSuchValue {
			return nil, err
		}
	}
	edited, err := os.ReadFile(draft)
	edited = dropEmptySections(edited, edits)
	if len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
		edited = bytes.TrimSuffix(edited, []byte("\n"))
	}
	return edited, err
}

// dropEmptySections removes the heads of sections that the edits have emptied.
// Git leaves one that follows a comment.
func dropEmptySections(content []byte, edits []Edit) []byte {
	lines := slices.Collect(strings.Lines(string(content)))
	for i, line := range slices.Backward(lines) {
		empty := i == len(lines)-1 || strings.HasPrefix(lines[i+1], "[")
		if empty && slices.ContainsFunc(edits, func(e Edit) bool { return e.Action == Remove && line == head(e.Key) }) {
			lines = slices.Delete(lines, i, i+1)
		}
	}
	return []byte(strings.Join(lines, ""))
}

// head returns the line with which git opens the section of key.
func head(key string) string {
	section, subsection, nested := strings.Cut(key[:strings.LastIndexByte(key, '.')], ".")
	if nested {
		return "[" + section + ` "` + subsection + "\"]\n"
	}
	return "[" + section + "]\n"
}

// Swap replaces the file under git's own lock, provided that it still holds before.
func Swap(path string, before, after []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	lock, err := os.OpenFile(path+".lock", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return fmt.Errorf("it is locked; if no git is running, remove %q", path+".lock")
	}
	if err != nil {
		return err
	}
	if err = errors.Join(fill(lock, path, before, after), lock.Close()); err == nil {
		err = os.Rename(lock.Name(), path)
	}
	if err != nil {
		_ = os.Remove(lock.Name()) // the first error is the one to report
	}
	return err
}

func fill(lock *os.File, path string, before, after []byte) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	current, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, before) {
		return errors.New("it has changed meanwhile; run this again")
	}
	_, err = lock.Write(after)
	return errors.Join(err, lock.Chmod(info.Mode().Perm()), lock.Sync())
}
