package carry

import (
	"context"
	"encoding/hex"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/notes"
)

// git filter-repo takes the notes for a branch, and their names for paths. A
// filter that keeps some paths deletes them, and one that moves the project
// into a folder hides them there.

// filteredTip returns what the last run of git filter-repo made of the notes,
// and reports whether it changed them. The tip is "" if it deleted them.
func filteredTip(s *session.Session) (tip string, changed bool) {
	refs, _ := disk.ReadFile(RefMap(s.Repo)) // no file, no filter
	for line := range strings.Lines(string(refs)) {
		if words := strings.Fields(line); len(words) == 3 && words[2] == notes.Ref {
			if strings.Trim(words[1], "0") != "" {
				tip = words[1]
			}
			return tip, words[0] != words[1]
		}
	}
	return "", false
}

// RefMap is where git filter-repo lists the refs that it has rewritten.
func RefMap(r *session.Repo) string { return filepath.Join(r.Git.CommonDir, "filter-repo", "ref-map") }

// LostToFilter reports whether git filter-repo has taken away the notes of the
// commits that it rewrote, and nothing has brought them back.
func LostToFilter(s *session.Session) (bool, error) {
	if _, changed := filteredTip(s); !changed {
		return false, nil
	}
	rewritten, err := transfer.CommitMap(s.Git.CommonDir)
	if err != nil {
		return false, err
	}
	for _, tip := range append(s.FetchedTips(), s.Refs.IDs[notes.Ref]) {
		noted, err := s.Notes.Changed("", tip)
		if err != nil || slices.ContainsFunc(noted, func(commit string) bool { return len(rewritten) == 0 || rewritten[commit] != "" }) {
			return false, err
		}
	}
	return true, nil
}

// restoreFiltered takes the notes out of the folder into which a filter has moved them.
func restoreFiltered(ctx context.Context, s *session.Session) error {
	tip, _ := filteredTip(s)
	if lost, err := LostToFilter(s); err != nil || !lost || tip == "" {
		return err
	}
	moved, err := s.Reader.Files.Commit("", tip)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	additions := map[string]string{}
	for _, file := range moved.Changes {
		name := strings.ReplaceAll(file.Path, "/", "")
		commit := name[max(0, len(name)-len(tip)):]
		if _, notID := hex.DecodeString(commit); notID != nil || len(commit) != len(tip) {
			continue
		}
		note, err := s.Reader.Objects.Read(file.New, source.MaxSize)
		if err != nil {
			return err
		}
		additions[commit] = string(note.Data)
	}
	return WriteNotes(ctx, s, additions)
}
