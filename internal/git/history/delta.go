package history

import (
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// Delta is a file before and after a change. A file that is binary or too
// large has no lines.
type Delta struct {
	Old, New []string
	// Keys holds the key of each new line.
	Keys []uint64
	// Opaque is set if either side has content but no lines.
	Opaque bool

	exact, blind *source.Diff
}

// NewDelta compares two versions of a file.
func NewDelta(old, current []string) *Delta {
	return &Delta{Old: old, New: current, Keys: source.Keys(current)}
}

// Diff says which lines changed, if only in their white space.
func (d *Delta) Diff() source.Diff {
	if d.exact == nil {
		d.exact = new(source.Compare(d.Old, d.New))
	}
	return *d.exact
}

// Written says which new lines changed in more than their white space.
func (d *Delta) Written() []bool {
	if d.blind == nil {
		d.blind = new(source.CompareKeys(d.Old, d.New))
	}
	return d.blind.Added
}

// Added returns the numbers, from 1, of the lines that the change added.
func (d *Delta) Added() []int {
	var numbers []int
	for i, added := range d.Diff().Added {
		if added {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// Removed returns the text of the lines that the change deleted, blank ones aside.
func (d *Delta) Removed() []string {
	var texts []string
	for i, removed := range d.Diff().Removed {
		if removed && !source.IsBlank(d.Old[i]) {
			texts = append(texts, d.Old[i])
		}
	}
	return texts
}

// Delta reads both sides of a change.
func (r *Reader) Delta(c Change) (*Delta, error) {
	if d := r.deltas[[2]string{c.Old, c.New}]; d != nil {
		return d, nil
	}
	var sides [2]gitx.Object
	for i, id := range []string{c.Old, c.New} {
		if id == "" {
			continue
		}
		var err error
		if sides[i], err = r.Objects.Read(id, source.MaxSize); err != nil {
			return nil, err
		}
	}
	return r.delta(sides[0], sides[1]), nil
}

// DeltaAt returns what commit did to path, compared with its first parent,
// also if that was nothing. It is nil if commit has no such file.
func (r *Reader) DeltaAt(commit, path string) (*Delta, error) {
	current, err := r.Blob(commit, path)
	if err != nil || current.ID == "" {
		return nil, err
	}
	old, err := r.Blob(commit+"^", path)
	return r.delta(old, current), err
}

func (r *Reader) delta(old, current gitx.Object) *Delta {
	const maxHeld = 200_000
	key := [2]string{old.ID, current.ID}
	if d := r.deltas[key]; d != nil {
		return d
	}
	oldLines, oldOK := Lines(old)
	newLines, newOK := Lines(current)
	d := NewDelta(oldLines, newLines)
	d.Opaque = !oldOK || !newOK
	if r.held += len(oldLines) + len(newLines); r.held > maxHeld {
		r.held = 0
		clear(r.deltas)
	}
	r.deltas[key] = d
	return d
}

// Lines splits a blob, and reports false if it is binary or was too large to read.
func Lines(blob gitx.Object) ([]string, bool) {
	if blob.Size > 0 && blob.Data == nil || !source.IsText(blob.Data) {
		return nil, false
	}
	return source.Split(blob.Data), true
}
