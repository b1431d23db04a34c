package wordindex

// A field says how much a term counts in one part of a commit, and how far a
// long text makes it count less.
type field struct{ weight, damping float64 }

// A scale says what one mention counts in each field of a family, by the packed
// length of that field.
type scale struct {
	family      family
	lengths     []byte
	short, long [256]float32
}

func (ix *Index) scaleOf(f family, short, long field) scale {
	s := scale{family: f}
	for _, lengths := range ix.db.Scan(keyLengths + string(f)) {
		s.lengths = append(s.lengths, lengths...)
	}
	var shortOnes, longOnes [256]int
	for i := 0; i+1 < len(s.lengths); i += 2 {
		shortOnes[s.lengths[i]]++
		longOnes[s.lengths[i+1]]++
	}
	s.short, s.long = short.scale(&shortOnes), long.scale(&longOnes)
	return s
}

// scale is given how many commits have each packed length. Empty fields do not count.
func (f field) scale(commits *[256]int) (worth [256]float32) {
	var sum, count float64
	for packed := 1; packed < len(commits); packed++ {
		sum += unpackLength(packed) * float64(commits[packed])
		count += float64(commits[packed])
	}
	for packed := 1; packed < len(worth) && count > 0; packed++ {
		worth[packed] = float32(f.weight / (1 - f.damping + f.damping*unpackLength(packed)*count/sum))
	}
	return worth
}
