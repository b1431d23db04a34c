// Package configedit changes a git configuration file in a way that can be
// shown before it is made, and undone byte for byte. Git itself edits a copy.
package configedit

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/disk"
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
	// With --fixed-value, git 2.39 crashes on a key that has no value.
	return []string{"--unset-all", e.Key, "^" + regexp.QuoteMeta(e.Value) + "$"}
}

// Preview returns content as it will be after the edits.
func Preview(ctx context.Context, git *gitx.Repo, content []byte, edits []Edit) ([]byte, error) {
	folder, err := os.MkdirTemp("", "git-why-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	edited := content
	for _, e := range edits {
		if edited, err = e.apply(ctx, git, filepath.Join(folder, "config"), edited); err != nil {
			return nil, err
		}
	}
	if len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
		edited = bytes.TrimSuffix(edited, []byte("\n"))
	}
	return edited, nil
}

func (e Edit) apply(ctx context.Context, git *gitx.Repo, draft string, content []byte) ([]byte, error) {
	const noSuchValue = 5
	if err := os.WriteFile(draft, content, 0o600); err != nil {
		return nil, err
	}
	_, err := git.Run(ctx, append([]string{"config", "--file", draft}, e.args()...)...)
	if gitx.ExitCode(err) == noSuchValue {
		return content, nil
	}
	if err != nil {
		return nil, err
	}
	edited, err := disk.ReadFile(draft)
	if e.Action == Remove {
		edited = []byte(strings.Join(dropEmpty(keepBlank(lines(content), lines(edited)), head(e.Key)), ""))
	}
	return edited, err
}

func lines(content []byte) []string { return slices.Collect(strings.Lines(string(content))) }

// keepBlank puts back the blank lines that git takes away with a section.
func keepBlank(before, after []string) (kept []string) {
	for _, line := range before {
		if len(after) > 0 && after[0] == line {
			kept, after = append(kept, line), after[1:]
		} else if strings.TrimSpace(line) == "" {
			kept = append(kept, line)
		}
	}
	return append(kept, after...)
}

// dropEmpty removes the head of an emptied section, which git leaves after a comment.
func dropEmpty(lines []string, head string) []string {
	for i, line := range slices.Backward(lines) {
		if line == head && (i == len(lines)-1 || strings.HasPrefix(lines[i+1], "[")) {
			return slices.Delete(lines, i, i+1)
		}
	}
	return lines
}

// head returns the line with which git opens the section of key.
func head(key string) string {
	section, subsection, nested := strings.Cut(key[:strings.LastIndexByte(key, '.')], ".")
	if nested {
		return "[" + section + ` "` + subsection + "\"]\n"
	}
	return "[" + section + "]\n"
}
