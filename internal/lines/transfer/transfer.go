// Package transfer takes the lines of a decision to another commit, and is the
// only way that anchors get there.
//
// [Source.To] compares the files that have the lines with those that a change
// leaves, and says where each line landed. Callers differ in how much they
// trust: a [Rewrite] is git's word that one commit became another, and [Evidence.Proves]
// asks whether content alone shows that. docs/survival.md has the rules.
package transfer

import (
	"iter"
	"slices"
	"sync"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// A Line is a line of one version of a file.
type Line struct {
	File   *compare.File
	Number int
	// Edited is set if it is no longer as it was when the decision was recorded.
	Edited bool
	// Older is set if the decision is about it whoever wrote it.
	Older bool
}

// Text returns what the line says.
func (l Line) Text() string { return l.File.Lines[l.Number-1] }

// Tells is [anchor.Tells] for the line.
func (l Line) Tells() bool { return anchor.Tells(l.File, l.Number) }

func (l Line) isDistinctive() bool { return source.IsDistinctive(l.Text()) }

// A Source is the lines of a decision, none of them blank.
type Source struct {
	// Commit has the files of the lines or, for a snapshot, the files around them.
	Commit string
	Lines  []Line
}

// A Landing is where a line of a source has arrived. One that was wrapped has several.
type Landing struct {
	From, To Line
	// Changed is set if it was edited on this way, and Added if the change adds it.
	Changed, Added bool
}

// Result holds the landings of the lines that arrived.
type Result []Landing

// To follows the lines into the files as c leaves them, through renames and
// moves between files.
func (s Source) To(c *anchor.Change) (Result, error) {
	patch := sync.OnceValues(func() (*compare.Patch, error) { return s.patchTo(c) })
	var result Result
	for file, lines := range s.byFile() {
		moves, err := follow(c, patch, file, lines)
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			for _, move := range moves[line.Number] {
				result = append(result, line.landOn(move.New, move.Line, move.Edited))
			}
		}
	}
	return result, result.markAdded(c)
}

// Into follows the lines of one file into another version of it.
func (s Source) Into(current *compare.File) Result {
	var result Result
	for file, lines := range s.byFile() {
		comparison := compare.Files(file, current)
		for _, line := range lines {
			for _, target := range comparison.Targets(line.Number) {
				result = append(result, line.landOn(current, target, comparison.Link(target).Edited))
			}
		}
	}
	return result
}

func (l Line) landOn(file *compare.File, number int, changed bool) Landing {
	return Landing{From: l, To: Line{File: file, Number: number, Edited: l.Edited || changed, Older: l.Older}, Changed: changed}
}

// byFile relies on the lines of a file standing together.
func (s Source) byFile() iter.Seq2[*compare.File, []Line] {
	return func(yield func(*compare.File, []Line) bool) {
		for rest := s.Lines; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].File.Path == rest[0].File.Path {
				n++
			}
			if !yield(rest[0].File, rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// follow needs no patch for a file that is as it was.
func follow(c *anchor.Change, patch func() (*compare.Patch, error), file *compare.File, lines []Line) (map[int][]compare.Move, error) {
	current, err := c.Result(file.Path)
	if err != nil {
		return nil, err
	}
	if slices.Equal(file.Lines, current.Lines) {
		moves := map[int][]compare.Move{}
		for _, line := range lines {
			moves[line.Number] = []compare.Move{{New: current, Line: line.Number}}
		}
		return moves, nil
	}
	p, err := patch()
	if err != nil {
		return nil, err
	}
	return p.Follow(file.Path, numbers(lines))
}

func numbers(lines []Line) []int { return lists.Map(lines, func(l Line) int { return l.Number }) }
