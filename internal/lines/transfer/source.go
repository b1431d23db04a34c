package transfer

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// SourceOf returns the lines that the ranges of a record cover in its commit.
// It has none if that commit is gone.
func SourceOf(reader *anchor.Reader, a decision.Anchors, commit string) (Source, error) {
	s := Source{Commit: commit}
	c, err := reader.ChangeOf(commit)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err != nil {
		return s, err
	}
	var found Result
	for _, f := range a.Files {
		if len(f.Spans) == 0 {
			continue
		}
		lines, err := linesOf(c, decision.Anchors{Files: []decision.File{f}, Older: a.Older}, commit)
		if err != nil {
			return s, err
		}
		for _, line := range lines {
			found = append(found, Landing{To: line})
		}
	}
	s.Lines = found.Lines()
	return s, nil
}

// linesOf finds the ranges of one file. If the commit lacks that file, its name
// is from before a rewrite, and only fingerprints tell which one it is now.
func linesOf(c *anchor.Change, a decision.Anchors, commit string) ([]Line, error) {
	own, err := c.Result(a.Files[0].Path)
	if err != nil {
		return nil, err
	}
	paths := []string{own.Path}
	if own.ID == "" {
		paths = c.Paths()[:min(len(c.Changes), mostFiles)]
	}
	for _, path := range paths {
		place, err := c.Reader.Find(a, commit, path)
		if err != nil {
			return nil, err
		}
		if len(place.Lines) > 0 {
			file, err := c.Result(path)
			return linesAt(place, file, a.Older), err
		}
	}
	return nil, nil
}

func linesAt(place anchor.Place, file *compare.File, older bool) []Line {
	var lines []Line
	for _, n := range place.Lines.Numbers() {
		if certainty := place.Lines[n]; certainty >= anchor.Altered {
			lines = append(lines, Line{File: file, Number: n, Edited: certainty == anchor.Altered, Older: older || !place.Delta.Diff().Added[n-1]})
		}
	}
	return lines
}

// Through follows the lines step by step through later commits of their branch.
// A commit that has none of them is stepped over, as the next may restore them.
func (s Source) Through(reader *anchor.Reader, commits []string) (Source, error) {
	const mostSteps = 50
	stride := len(commits)/mostSteps + 1
	for i, commit := range commits {
		if (len(commits)-1-i)%stride != 0 {
			continue
		}
		c, err := reader.ChangeOf(commit)
		if err != nil {
			return s, err
		}
		result, err := s.toRewritten(c)
		if err != nil {
			return s, err
		}
		if s.arrives(result) {
			s = Source{Commit: commit, Lines: result.Lines()}
		}
	}
	return s, nil
}

// arrives reports whether r holds more of the source than its braces.
func (s Source) arrives(r Result) bool {
	if slices.ContainsFunc(s.Lines, Line.isDistinctive) {
		return r.Has(func(l Landing) bool { return l.From.isDistinctive() })
	}
	return len(r) > 0
}

// Sample describes the lines by their prints, for [Evidence].
func (s Source) Sample() []decision.File {
	const printsPerFile = 22
	var files []decision.File
	for file, lines := range s.byFile() {
		files = append(files, decision.File{Path: file.Path, Prints: anchor.Prints(file, numbers(lines), printsPerFile)})
	}
	return files
}

// snapshotID begins the id of a file that is not in git.
const snapshotID = "snapshot "

// Snapshot returns a version of a file that was never committed.
func Snapshot(path string, lines []string) *compare.File {
	return &compare.File{Path: path, Lines: lines, ID: snapshotID + history.HashBlob([]byte(strings.Join(lines, "\n")), "")}
}
