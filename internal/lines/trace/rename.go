package trace

import (
	"cmp"
	"path"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/source"
)

const (
	// renamedShare is how much of their text two files share if one is the other renamed.
	renamedShare = 0.5
	// mostNamesakes is how many files, those with the closest names, are tried for that.
	mostNamesakes = 40
)

// tryRenamed looks for the lines of x in the deleted file that theirs continues.
func (x *crossing) tryRenamed(p *patch) error {
	if p.find(x.file.path).old != "" {
		x.unsure = true // the parent has the file, but this clone cannot get it
		return nil
	}
	old, share, err := p.closest(x.file, p.deleted())
	if old == nil {
		return err
	}
	if name := path.Base(old.path); name != path.Base(x.file.path) {
		// If it lives on under its own name in another folder, ours is a copy.
		namesakes := slices.DeleteFunc(p.added(), func(v version) bool { return path.Base(v.path) != name })
		if _, rival, err := p.closest(old, namesakes); err != nil || rival > share {
			return err
		}
	}
	p.own = x.ancestor(old, p.parent, false)
	x.try(p.own)
	return nil
}

// A version names a file without reading it.
type version struct{ path, id string }

func (p *patch) deleted() []version {
	var versions []version
	for _, d := range p.deltas {
		if d.current == "" {
			versions = append(versions, version{d.path, d.old})
		}
	}
	return versions
}

func (p *patch) added() []version {
	var versions []version
	for _, d := range p.deltas {
		if d.old == "" {
			versions = append(versions, version{d.path, d.current})
		}
	}
	return versions
}

// closest returns the candidate that shares the most with f, and how much, or
// nil if none shares enough to be the same file.
func (p *patch) closest(f *file, candidates []version) (best *file, bestShare float64, err error) {
	closeness := make(map[version]int, len(candidates))
	for _, v := range candidates {
		if closeness[v] = nameCloseness(v.path, f.path); v.id == f.id && v.id != inWorkTree {
			closeness[v] += 1 << 20
		}
	}
	slices.SortStableFunc(candidates, func(a, b version) int { return cmp.Compare(closeness[b], closeness[a]) })
	for _, v := range candidates[:min(len(candidates), mostNamesakes)] {
		other, err := p.read(v.path, v.id)
		if err != nil {
			return nil, 0, err
		}
		share, needed := sharedText(f.lines, other.lines), renamedShare
		sameName := path.Base(v.path) == path.Base(f.path)
		if sameName {
			needed /= 2
		}
		if share >= needed && share > bestShare {
			best, bestShare = other, share
		}
		if share == 1 || sameName && share > 0.8 {
			break
		}
	}
	return best, bestShare, nil
}

// nameCloseness counts the bytes with which two paths, and their last parts, begin and end alike.
func nameCloseness(a, b string) int {
	return 4*sharedEnds(path.Base(a), path.Base(b)) + sharedEnds(path.Dir(a), path.Dir(b))
}

func sharedEnds(a, b string) int {
	head, tail, shorter := 0, 0, min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head + tail
}

// sharedText returns the share of two texts that lies in lines which both have.
func sharedText(a, b []string) float64 {
	count := make(map[uint64]int, len(a))
	var shared, total int
	for _, line := range a {
		count[source.Key(line)]++
		total += inkOf(line)
	}
	for _, line := range b {
		total += inkOf(line)
		if key := source.Key(line); count[key] > 0 {
			count[key]--
			shared += 2 * inkOf(line)
		}
	}
	return float64(shared) / float64(max(1, total))
}

// inkOf counts the bytes of line that are not white space.
func inkOf(line string) int {
	ink := 0
	for i := range len(line) {
		if line[i] > ' ' {
			ink++
		}
	}
	return ink
}
