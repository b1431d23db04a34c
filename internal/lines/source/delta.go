package source

// Delta is a file before and after a change. A file that is binary or too
// large has no lines.
type Delta struct {
	Old, New []string
	// Keys holds the key of each new line.
	Keys []uint64
	// Opaque is set if either side has content but no lines.
	Opaque bool

	exact, blind *Diff
}

// NewDelta compares two versions of a file.
func NewDelta(old, current []string) *Delta {
	return &Delta{Old: old, New: current, Keys: Keys(current)}
}

// Diff says which lines changed, if only in their white space.
func (d *Delta) Diff() Diff {
	if d.exact == nil {
		d.exact = new(Compare(d.Old, d.New))
	}
	return *d.exact
}

// Written says which new lines changed in more than their white space.
func (d *Delta) Written() []bool {
	if d.blind == nil {
		d.blind = new(CompareKeys(d.Old, d.New))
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
		if removed && !IsBlank(d.Old[i]) {
			texts = append(texts, d.Old[i])
		}
	}
	return texts
}
