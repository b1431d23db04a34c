package anchor

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// These bounds keep a note pleasant to read.
const (
	printsPerFile    = 22
	printsPerRecord  = 66
	witnessFiles     = 3
	printsPerWitness = 6
)

// Tells reports whether a line can tell one change from another, unlike a
// brace, an import or a comment, which may be a licence.
func Tells(f *compare.File, line int) bool { return source.IsDistinctive(f.Code(line)) }

// Gains returns the lines that current has more often than old, wherever they stand.
func Gains(old, current *compare.File) []int {
	count := make(map[uint64]int, len(old.Lines))
	for _, text := range old.Lines {
		count[source.Key(text)]++
	}
	var gained []int
	for i, text := range current.Lines {
		key := source.Key(text)
		count[key]--
		if count[key] < 0 && key != 0 {
			gained = append(gained, i+1)
		}
	}
	return gained
}

// Print returns the print of a line of f.
func Print(f *compare.File, line int) string { return source.Print(source.Key(f.Lines[line-1])) }

// An excerpt is some lines of a file, none of them blank.
type excerpt struct {
	file  *compare.File
	lines []int
}

// Prints returns the prints of at most n lines of f, evenly spread: those that
// tell, then other distinctive ones, and the rest only if there are none of either.
func Prints(f *compare.File, lines []int, n int) []string {
	var telling, distinctive []int
	for _, line := range lines {
		if Tells(f, line) {
			telling = append(telling, line)
		} else if source.IsDistinctive(f.Lines[line-1]) {
			distinctive = append(distinctive, line)
		}
	}
	picked := spread(telling, n)
	picked = append(picked, spread(distinctive, n-len(picked))...)
	if len(picked) == 0 {
		picked = spread(lines, n)
	}
	prints := lists.Map(picked, func(line int) string { return Print(f, line) })
	slices.Sort(prints)
	return slices.Compact(prints)
}

func spread(lines []int, n int) []int {
	if len(lines) <= n {
		return lines
	}
	picked := make([]int, n)
	for i := range picked {
		picked[i] = lines[i*(len(lines)-1)/max(1, n-1)]
	}
	return picked
}

// identifies reports whether the lines are enough to recognise a change by.
func (e excerpt) identifies() bool {
	return slices.ContainsFunc(e.lines, func(line int) bool { return source.IsDistinctive(e.file.Lines[line-1]) })
}

// Witness samples a change, so that it can be recognised in another commit.
func (c *Change) Witness() ([]decision.File, error) {
	const mostRead = 20
	var files []decision.File
	for _, file := range c.Changes[:min(len(c.Changes), mostRead)] {
		path, err := c.NewPath(file.Path)
		if err != nil {
			return nil, err
		}
		if path != file.Path || path == exportfile.Path || len(files) >= witnessFiles {
			continue
		}
		old, current, err := c.Sides(path)
		if err != nil {
			return nil, err
		}
		files = append(files, witnessOf(path, old, current)...)
	}
	return files, nil
}

// EarlierWitness is [Change.Witness], or for an empty commit that of the work which it follows.
func (c *Change) EarlierWitness() (_ []decision.File, err error) {
	const mostEmpty = 10
	for i := 0; i < mostEmpty && len(c.Changes) == 0 && c.Parent != ""; i++ {
		if c, err = c.Reader.ChangeOf(c.Parent); err != nil {
			return nil, err
		}
	}
	return c.Witness()
}

func witnessOf(path string, old, current *compare.File) []decision.File {
	var files []decision.File
	added := excerpt{current, Gains(old, current)}
	if len(added.lines) > MostLines {
		return nil
	}
	if len(added.lines) > 0 {
		files = append(files, decision.File{Path: path, Prints: Prints(current, added.lines, printsPerWitness)})
	}
	if removed := Gains(current, old); len(removed) > 0 && !added.identifies() {
		files = append(files, decision.File{Path: path, Removal: true, Prints: Prints(old, removed, printsPerWitness)})
	}
	return files
}
