package compare

import (
	"cmp"
	"path"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
)

const (
	// renamedShare is how much of their text two files share if one is the other renamed.
	renamedShare = 0.5
	// mostNamesakes is how many files, those with the closest names, are tried for that.
	mostNamesakes = 40
)

// formerName returns the deleted file that a new one continues, or else path.
func (p *Patch) formerName(name string) (string, error) {
	c, _ := p.Change(name)
	if c.Old != "" || c.New == "" {
		return name, nil
	}
	if former, known := p.formerNames[name]; known {
		return former, nil
	}
	former, share, err := p.closest(version{name, c.New}, p.deleted())
	if err != nil {
		return "", err
	}
	if base := path.Base(former.path); share > 0 && base != path.Base(name) {
		// If it lives on under its own name in another folder, ours is a copy.
		namesakes := slices.DeleteFunc(p.added(), func(v version) bool { return path.Base(v.path) != base })
		_, rival, err := p.closest(former, namesakes)
		if err != nil {
			return "", err
		}
		if rival > share {
			former = version{}
		}
	}
	if !mayRename(former.path, name) {
		former = version{}
	}
	p.formerNames[name] = cmp.Or(former.path, name)
	return p.formerNames[name], nil
}

// newName returns the new file that continues a deleted one, or else name.
func (p *Patch) newName(name string) (string, error) {
	c, _ := p.Change(name)
	if c.New != "" || c.Old == "" {
		return name, nil
	}
	next, share, err := p.closest(version{name, c.Old}, p.added())
	if err != nil || share == 0 {
		return name, err
	}
	if former, err := p.formerName(next.path); err != nil || former != name {
		return name, err
	}
	return next.path, nil
}

func (p *Patch) deleted() []version {
	var versions []version
	for _, c := range p.Changes {
		if c.New == "" {
			versions = append(versions, version{c.Path, c.Old})
		}
	}
	return versions
}

func (p *Patch) added() []version {
	var versions []version
	for _, c := range p.Changes {
		if c.Old == "" {
			versions = append(versions, version{c.Path, c.New})
		}
	}
	return versions
}

// closest returns the candidate that shares the most with a file, and how much.
// The share is zero if none shares enough to be the same file.
func (p *Patch) closest(file version, candidates []version) (best version, bestShare float64, err error) {
	isTwin := func(v version) bool { return v.id == file.id && v.id != history.InWorkTree }
	if slices.ContainsFunc(candidates, isTwin) {
		twins := slices.DeleteFunc(candidates, func(v version) bool { return !isTwin(v) })
		return byName(twins, file.path)[0], 1, nil
	}
	for _, v := range byName(candidates, file.path)[:min(len(candidates), mostNamesakes)] {
		share, err := p.share(file, v)
		if err != nil {
			return version{}, 0, err
		}
		needed := renamedShare
		sameName := path.Base(v.path) == path.Base(file.path)
		if sameName {
			needed /= 2
		}
		if share >= needed && share > bestShare {
			best, bestShare = v, share
		}
		if share == 1 || sameName && share > 0.8 {
			break
		}
	}
	return best, bestShare, nil
}

// share is [sharedText] for two versions. A partial clone does not fetch many files for it.
func (p *Patch) share(a, b version) (float64, error) {
	const mostFetched = 50
	if p.reader.Git.Partial && len(p.Changes) > mostFetched && path.Base(a.path) != path.Base(b.path) {
		p.incomplete = true
		return 0, nil
	}
	first, err := p.reader.File(a.path, a.id)
	if err != nil {
		return 0, err
	}
	second, err := p.reader.File(b.path, b.id)
	if err != nil {
		return 0, err
	}
	return sharedText(first.Lines, second.Lines), nil
}

// byName sorts versions so that the one named most like name comes first.
func byName(versions []version, name string) []version {
	closeness := make(map[string]int, len(versions))
	for _, v := range versions {
		closeness[v.path] = nameCloseness(v.path, name)
	}
	slices.SortStableFunc(versions, func(a, b version) int { return cmp.Compare(closeness[b.path], closeness[a.path]) })
	return versions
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
