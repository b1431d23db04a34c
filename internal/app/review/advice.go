package review

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
)

// reach is how many lines apart the words of one option may stand.
const reach = 1

// Sighting is a new line that seems to bring a rejected option back.
type Sighting struct {
	Rejection decision.Rejection
	File      *File
	Line      int
	// Unless, if set, is a name that must be new to all of the project's code
	// for the sighting to count.
	Unless string
}

// Bearing says how a decision bears on a file.
type Bearing int

// The bearings, from the least to the most direct.
const (
	Elsewhere Bearing = iota
	ProjectWide
	Direct
)

// Lookout watches the fresh lines of a change.
type Lookout struct {
	files []*watched
}

type watched struct {
	*File
	fresh wordIndex
	// old is built when first needed.
	old wordIndex
}

// NewLookout takes files that have been through [Compare].
func NewLookout(files []*File) *Lookout {
	l := &Lookout{}
	for _, f := range files {
		if len(f.Fresh) > 0 && IsCode(f.Path) {
			lines, fresh := code(f.New), wordIndex{}
			for _, n := range f.Fresh {
				fresh.add(lines[n-1], n)
			}
			l.files = append(l.files, &watched{File: f, fresh: fresh})
		}
	}
	return l
}

// Idle reports whether the change has no new code to look at.
func (l *Lookout) Idle() bool { return len(l.files) == 0 }

// Sight returns the first place in each file where an option that b rejected
// appears. bearing says how the decision bears on a file.
func (l *Lookout) Sight(b *decision.Body, bearing func(*File) Bearing) []Sighting {
	var found []Sighting
	for _, r := range b.Rejected {
		all := signs(r.Option, b)
		for _, f := range l.files {
			if s, ok := f.sight(all, bearing); ok {
				s.Rejection = r
				found = append(found, s)
			}
		}
	}
	return found
}

// sight accepts all the words of an option in a file that the decision is
// about, or in any file if it is about the project and they are several.
// Anything less needs a name that is new to the project.
func (f *watched) sight(signs []sign, bearing func(*File) Bearing) (Sighting, bool) {
	for i, s := range signs {
		line := f.fresh.together(s.stems)
		switch {
		case line == 0 || f.before().together(s.stems) > 0:
		case i == 0 && (bearing(f.File) == Direct || bearing(f.File) == ProjectWide && len(s.stems) > 1):
			return Sighting{File: f.File, Line: line}, true
		case len(s.names) > 0:
			return Sighting{File: f.File, Line: line, Unless: s.names[0]}, true
		}
	}
	return Sighting{}, false
}

func (f *watched) before() wordIndex {
	if f.old == nil {
		f.old = wordIndex{}
		for i, line := range code(f.Old) {
			f.old.add(line, i+1)
		}
	}
	return f.old
}

// Uses reports whether the code in lines, comments aside, has the word name.
func Uses(lines []string, name string) bool {
	want := significant(name)
	return len(want) > 0 && slices.ContainsFunc(code(lines), func(line string) bool { return slices.Contains(stems(line), want[0]) })
}

// wordIndex lists for each stem the lines that have it, in order.
type wordIndex map[string][]int

func (w wordIndex) add(text string, line int) {
	for _, stem := range stems(text) {
		w[stem] = append(w[stem], line)
	}
}

// together returns the first line that has all of stems within reach, or 0.
func (w wordIndex) together(stems []string) int {
	for _, line := range w[stems[0]] {
		isFar := func(stem string) bool {
			at, _ := slices.BinarySearch(w[stem], line-reach)
			return at == len(w[stem]) || w[stem][at] > line+reach
		}
		if !slices.ContainsFunc(stems[1:], isFar) {
			return line
		}
	}
	return 0
}
