package compare

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Bounds on what is read of a patch in search of lines that moved between files.
const (
	mostFilesRead = 2000
	mostBytesRead = 48 << 20
)

// A Patch compares all the files of one change. It reads only what it is asked about.
type Patch struct {
	// Changes are sorted by path, and pair no renames.
	Changes []history.Change

	reader      *Reader
	formerNames map[string]string
	arrivals    map[string]*arrivals
	// renamed says of two names whether the patch turns one into the other.
	renamed map[[2]string]bool
	// swept says of a difference whether many lines have it.
	swept map[string]bool
	// parts holds the answers of [Patch.nearest].
	parts map[string]*Patch
	// turnover is nil until lines are sought in other files.
	turnover []turnover
	// incomplete is set once something was left unread.
	incomplete bool
}

// Patch returns the patch that makes these changes. A rename among them is
// taken apart, and found again if the files' lines bear it out.
func (r *Reader) Patch(changes []history.Change) *Patch {
	p := &Patch{
		reader: r, formerNames: map[string]string{},
		arrivals: map[string]*arrivals{}, renamed: map[[2]string]bool{},
		swept: map[string]bool{}, parts: map[string]*Patch{},
	}
	for _, c := range changes {
		if c.OldPath == c.Path {
			p.put(c)
			continue
		}
		p.put(history.Change{Path: c.OldPath, OldPath: c.OldPath, Old: c.Old})
		p.put(history.Change{Path: c.Path, OldPath: c.Path, New: c.New})
	}
	return p
}

func (p *Patch) put(c history.Change) {
	if at, found := p.search(c.Path); found {
		p.Changes[at] = c
	} else {
		p.Changes = slices.Insert(p.Changes, at, c)
	}
}

func (p *Patch) search(path string) (int, bool) {
	return slices.BinarySearchFunc(p.Changes, path, func(c history.Change, path string) int { return strings.Compare(c.Path, path) })
}

// versions lists the changed files as the patch leaves them.
func (p *Patch) versions() []version {
	return lists.Map(p.Changes, func(c history.Change) version { return version{c.Path, c.New} })
}

// Change returns what the patch does to path, and reports whether that is anything.
func (p *Patch) Change(path string) (history.Change, bool) {
	if at, found := p.search(path); found {
		return p.Changes[at], true
	}
	return history.Change{Path: path, OldPath: path}, false
}

// Before compares a changed file with what it was before, under whichever name.
func (p *Patch) Before(path string) (*Comparison, error) {
	former, err := p.formerName(path)
	if err != nil {
		return nil, err
	}
	return p.compare(former, path)
}

// After compares a changed file with what it became, under whichever name.
func (p *Patch) After(path string) (*Comparison, error) {
	renamed, err := p.newName(path)
	if err != nil {
		return nil, err
	}
	return p.compare(path, renamed)
}

// compare links the old version of one path and the new version of another.
func (p *Patch) compare(oldPath, newPath string) (*Comparison, error) {
	before, _ := p.Change(oldPath)
	after, _ := p.Change(newPath)
	return p.reader.compare(version{oldPath, before.Old}, version{newPath, after.New})
}

// A Move is the way of one line through a patch.
type Move struct {
	Old, New *File
	// Line counts in New. The link counts in Old, and finds nothing for a new line.
	Line int
	Link
}

// Origin returns where a line of a changed file comes from: the file's earlier
// version, or else the lines that another file lost. A copy of a line that
// still stands is new.
func (p *Patch) Origin(path string, line int) (Move, error) {
	c, err := p.Before(path)
	if err != nil {
		return Move{}, err
	}
	if link := c.Link(line); link.Found() {
		return Move{c.Old, c.New, line, link}, nil
	}
	arrived, err := p.arrivalsIn(c)
	if err != nil {
		return Move{}, err
	}
	return arrived.origin(line), nil
}

// Follow returns where some lines of a changed file went, by their old numbers.
// It is the inverse of [Patch.Origin]. A line that is gone has no move, and one
// that was wrapped has several.
func (p *Patch) Follow(path string, lines []int) (map[int][]Move, error) {
	c, err := p.After(path)
	if err != nil {
		return nil, err
	}
	moves := c.Moves(lines)
	lost := slices.DeleteFunc(slices.Clone(lines), func(line int) bool { return moves[line] != nil })
	return moves, p.followElsewhere(c, lost, moves)
}

// Incomplete reports whether a line that was not found so far may be there all
// the same, because the patch is too large to search.
func (p *Patch) Incomplete() bool { return p.incomplete }
