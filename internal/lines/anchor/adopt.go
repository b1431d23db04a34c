package anchor

import (
	"path"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// enough is the weight of lines that identifies a change: one distinctive
// line, or three of the kind that could stand anywhere.
const enough = 3

func weigh(texts []string) int {
	weight := 0
	for _, text := range texts {
		if weight++; source.IsDistinctive(text) {
			weight += enough - 1
		}
	}
	return weight
}

// gains returns the lines that current has more often than old.
func gains(old, current []string) []string {
	count := make(map[uint64]int, len(old))
	for _, line := range old {
		count[source.Key(line)]++
	}
	var gained []string
	for _, line := range current {
		key := source.Key(line)
		if count[key]--; count[key] < 0 && key != 0 {
			gained = append(gained, line)
		}
	}
	return gained
}

// Adopter decides whether a commit is the heir of one that was rewritten.
type Adopter struct {
	reader *history.Reader
	gained map[[2]string]map[string]int // by pair of blobs: the weight of each mark gained
}

// NewAdopter returns an adopter that reads through reader.
func NewAdopter(reader *history.Reader) *Adopter {
	return &Adopter{reader: reader, gained: map[[2]string]map[string]int{}}
}

// Makes reports whether the changes of commit add, or remove, most of the lines
// in evidence, and enough of them to rule out chance.
func (a *Adopter) Makes(commit string, changes []history.Change, evidence []decision.File) (bool, error) {
	total, matched, weight := 0, 0, 0
	for _, f := range evidence {
		n, w, err := a.bestMatch(commit, changes, f)
		if err != nil {
			return false, err
		}
		total, matched, weight = total+len(f.Prints), matched+n, weight+w
	}
	return 2*matched > total && weight >= enough, nil
}

// Share returns the anchors that a commit with these changes inherits, given the
// evidence that is still sought, and reports whether it inherits any. Work may
// have been split among commits, so it is also enough to add all the lines of one
// file, if they are several, and the files that it leaves alone are left out.
func (a *Adopter) Share(commit string, changes []history.Change, anchors decision.Anchors, evidence []decision.File) (decision.Anchors, bool, error) {
	inherits, err := a.Makes(commit, changes, evidence)
	if err != nil || !byOwnLines(anchors) {
		return anchors, inherits, err
	}
	var share []decision.File
	for _, f := range anchors.Files {
		n, weight, err := a.bestMatch(commit, changes, f)
		if err != nil {
			return anchors, false, err
		}
		changed := slices.ContainsFunc(changes, func(c history.Change) bool { return c.Path == f.Path || c.OldPath == f.Path })
		if n > 0 || changed || len(f.Spans) == 0 && !f.Removal {
			share = append(share, f)
		}
		sought := slices.Contains(decision.Anchors{Files: evidence}.Paths(), f.Path)
		inherits = inherits || sought && !anchors.Guessed && n == len(f.Prints) && weight >= 2*enough
	}
	anchors.Files = share
	return anchors, inherits, nil
}

func (a *Adopter) bestMatch(commit string, changes []history.Change, f decision.File) (matched, weight int, err error) {
	if len(f.Prints) == 0 {
		return 0, 0, nil
	}
	for _, c := range a.candidates(commit, changes, f) {
		n, w, err := a.match(c, f)
		if err != nil {
			return 0, 0, err
		}
		if n > matched {
			matched, weight = n, w
		}
	}
	return matched, weight, nil
}

// candidates returns the change to the file f or, if there is none and f has
// lines to spare, the files that it may have become: the new ones, and any
// other if it is gone, as when it was renamed on the branch that it went into.
func (a *Adopter) candidates(commit string, changes []history.Change, f decision.File) []history.Change {
	const most = 50
	if i := slices.IndexFunc(changes, func(c history.Change) bool { return c.Path == f.Path || c.OldPath == f.Path }); i >= 0 {
		return changes[i : i+1]
	}
	if f.Removal || len(f.Prints) < 2 {
		return nil
	}
	var created, renamed []history.Change
	for _, c := range changes {
		if c.Old == "" {
			created = append(created, c)
		} else if c.New != "" && path.Ext(c.Path) == path.Ext(f.Path) {
			renamed = append(renamed, c)
		}
	}
	if len(renamed) > 0 && a.lacks(commit, f.Path) {
		created = append(created, renamed...)
	}
	return created[:min(len(created), most)]
}

func (a *Adopter) lacks(commit, file string) bool {
	kind, err := a.reader.Kind(commit, file)
	return kind == "" && err == nil
}

func (a *Adopter) match(c history.Change, f decision.File) (matched, weight int, err error) {
	if f.Removal {
		c.Old, c.New = c.New, c.Old
	}
	gained, ok := a.gained[[2]string{c.Old, c.New}]
	if !ok {
		delta, err := a.reader.Delta(c)
		if err != nil {
			return 0, 0, err
		}
		gained = weighGains(delta)
		a.gained[[2]string{c.Old, c.New}] = gained
	}
	for _, mark := range f.Prints {
		if gained[mark] > 0 {
			matched, weight = matched+1, weight+gained[mark]
		}
	}
	return matched, weight, nil
}

// weighGains counts a line that the file already had as boilerplate.
func weighGains(delta *history.Delta) map[string]int {
	weights := map[string]int{}
	for _, text := range gains(delta.Old, delta.New) {
		weights[source.Print(source.Key(text))] = weigh([]string{text})
	}
	for _, text := range delta.Old {
		if mark := source.Print(source.Key(text)); weights[mark] > 0 {
			weights[mark] = 1
		}
	}
	return weights
}
