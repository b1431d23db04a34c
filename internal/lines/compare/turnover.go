package compare

import (
	"cmp"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
)

// mostPartners is how many other files, the likeliest, are searched for the lines of one.
const mostPartners = 8

// turnover is what one file lost and gained in a patch, line by line, as phrases.
type turnover struct {
	path         string
	lost, gained [][]phrase
}

func turnoverOf(old, current *File) turnover {
	return turnover{old.Path, phrasesOf(lost(old.Lines, current.Lines)), phrasesOf(lost(current.Lines, old.Lines))}
}

// turnovers reads every file of the patch once, as far as the bounds allow. What
// is built only repeats its source, so no line moves there or comes from there.
func (p *Patch) turnovers() ([]turnover, error) {
	if p.turnover != nil {
		return p.turnover, nil
	}
	const mostFetched, atOnce = 50, 64
	most := mostFilesRead
	if p.reader.Git.Partial {
		most = mostFetched
	}
	p.turnover = []turnover{}
	var size int64
	written := slices.DeleteFunc(slices.Clone(p.Changes), func(c history.Change) bool { return IsBuilt(c.Path) })
	for batch := range slices.Chunk(written, atOnce) {
		if err := p.reader.Load(batch); err != nil {
			return nil, err
		}
		for _, c := range batch {
			if len(p.turnover) == most || size > mostBytesRead {
				p.incomplete = true
				return p.turnover, nil
			}
			old, err := p.reader.File(c.Path, c.Old)
			if err != nil {
				return nil, err
			}
			current, err := p.reader.File(c.Path, c.New)
			if err != nil {
				return nil, err
			}
			if !old.Opaque && !current.Opaque {
				size += old.Size + current.Size
				p.turnover = append(p.turnover, turnoverOf(old, current))
			}
		}
	}
	return p.turnover, nil
}

// partners returns the files, the likeliest first, whose side of the turnover
// is most like these lines of f.
func (p *Patch) partners(f *File, lines []int, side func(turnover) [][]phrase) ([]string, error) {
	wanted := map[phrase]bool{}
	for _, line := range lines {
		for _, ph := range phrases(f.Lines[line-1]) {
			wanted[ph] = true
		}
	}
	if len(wanted) == 0 || len(p.Changes) == 1 {
		return nil, nil
	}
	all, err := p.turnovers()
	var paths []string
	promises := map[string]int{}
	for _, t := range all {
		if n := promise(side(t), wanted); n > 0 && t.path != f.Path {
			paths = append(paths, t.path)
			promises[t.path] = n
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int {
		return cmp.Or(promises[b]-promises[a], nameCloseness(b, f.Path)-nameCloseness(a, f.Path))
	})
	return paths[:min(len(paths), mostPartners)], err
}

// Echoes reports whether some file gains a line that says nearly all of what an
// old line said. That is too little to follow it by, but it is not simply gone.
func (p *Patch) Echoes(old *File, line int) (bool, error) {
	const fewestPhrases = 3
	said := phrases(old.Code(line))
	if len(said) < fewestPhrases {
		return false, nil
	}
	echoes := func(gained []phrase) bool {
		missing := slices.DeleteFunc(slices.Clone(said), func(ph phrase) bool { return slices.Contains(gained, ph) })
		return 4*len(missing) <= len(said)
	}
	all, err := p.turnovers()
	return slices.ContainsFunc(all, func(t turnover) bool {
		return t.path != old.Path && mayMove(old.Path, t.path) && slices.ContainsFunc(t.gained, echoes)
	}), err
}

// promise counts the wanted phrases on the lines that consist mostly of such.
func promise(lines [][]phrase, wanted map[phrase]bool) int {
	found := map[phrase]bool{}
	var hits []phrase
	for _, line := range lines {
		hits = slices.DeleteFunc(append(hits[:0], line...), func(ph phrase) bool { return !wanted[ph] })
		if 2*len(hits) > len(line) {
			for _, ph := range hits {
				found[ph] = true
			}
		}
	}
	return len(found)
}

// lost returns the lines that old has more often than current.
func lost(old, current []string) []string {
	for len(old) > 0 && len(current) > 0 && old[0] == current[0] {
		old, current = old[1:], current[1:]
	}
	for len(old) > 0 && len(current) > 0 && old[len(old)-1] == current[len(current)-1] {
		old, current = old[:len(old)-1], current[:len(current)-1]
	}
	count := make(map[string]int, len(current))
	for _, line := range current {
		count[line]++
	}
	var gone []string
	for _, line := range old {
		if count[line]--; count[line] < 0 {
			gone = append(gone, line)
		}
	}
	return gone
}

// A phrase is two words that follow each other.
type phrase [2]token

func phrases(line string) []phrase {
	var all []phrase
	var previous token
	for t := range tokens(line[:min(len(line), longestLine)]) {
		if t.isWord() {
			all, previous = append(all, phrase{previous, t}), t
		}
	}
	return all
}

func phrasesOf(lines []string) [][]phrase {
	all := make([][]phrase, len(lines))
	for i, line := range lines {
		all[i] = phrases(line)
	}
	return all
}
