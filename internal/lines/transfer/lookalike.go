package transfer

import (
	"slices"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/symbol"
)

// WithoutLookAlikes is for lines of one file that may have been thrown away, so
// that what was written next only resembles them. Unless they all arrived as
// they were, they must stand in the same definition as before.
func (r Result) WithoutLookAlikes(s Source) Result {
	changed := r.Where(Landing.IsIntact).Missing(s)
	if len(r) == 0 || len(changed) == 0 {
		return r
	}
	for _, old := range symbol.Blocks(s.Lines[0].File.Lines, s.Lines[0].File.Path) {
		if !r.Has(func(l Landing) bool { return old.Holds(l.From.Number) }) || isRenamed(old, s.Lines, changed) {
			continue
		}
		kept := map[string][]symbol.Block{}
		r = r.Where(func(l Landing) bool {
			if !old.Holds(l.From.Number) {
				return true
			}
			path := l.To.File.Path
			if _, known := kept[path]; !known {
				kept[path] = s.continuations(old, l.To.File)
			}
			return slices.ContainsFunc(kept[path], func(b symbol.Block) bool { return b.Holds(l.To.Number) })
		})
	}
	return r
}

// isRenamed reports whether nine tenths of the lines in a block's body are unchanged.
func isRenamed(b symbol.Block, lines, changed []Line) bool {
	inBody := func(lines []Line) (n int) {
		for _, line := range lines {
			if b.Header < line.Number && line.Number <= b.To && line.isDistinctive() {
				n++
			}
		}
		return n
	}
	return inBody(lines) > 0 && 10*inBody(changed) <= inBody(lines)
}

// continuations returns the blocks of a file that are the old one: they have
// its name, or a line that it had apart from the source.
func (s Source) continuations(old symbol.Block, file *compare.File) []symbol.Block {
	blocks := symbol.Blocks(file.Lines, file.Path)
	named := slices.DeleteFunc(slices.Clone(blocks), func(b symbol.Block) bool { return b.Name != old.Name })
	if len(named) > 0 {
		return named
	}
	var rest Source
	for n := old.From; n <= old.To; n++ {
		line := Line{File: s.Lines[0].File, Number: n}
		if line.isDistinctive() && !slices.ContainsFunc(s.Lines, func(l Line) bool { return l.Number == n }) {
			rest.Lines = append(rest.Lines, line)
		}
	}
	landed := rest.Into(file)
	return slices.DeleteFunc(blocks, func(b symbol.Block) bool {
		return b.Depth != old.Depth || !landed.Has(func(l Landing) bool { return b.Holds(l.To.Number) })
	})
}
