package wordindex

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/gitwhy/git-why/internal/record/rank"
)

// A family is a pair of fields that are read together: a short one, and a long one.
type family string

const (
	inMessages family = "m" // the subject and the body
	inChanges  family = "c" // the paths and the changed lines
)

// A posting is the distance from the commit before it, and then a byte with how
// often the term is in the short field and in the long one.
const (
	shortShift          = 6
	mostShort, mostLong = 3, 1<<shortShift - 1
)

// A batch gathers the terms of some commits in a row.
type batch struct {
	rank.Splitter
	family  family
	first   int
	lengths []byte
	terms   map[string]*postings
	// size is about how much memory it takes.
	size int
	// short and long count the terms of the commit that is being read.
	short, long int
}

type postings struct {
	data []byte
	// last is the number of the last commit in data.
	last int
}

func newBatch(f family, first int) *batch {
	return &batch{family: f, first: first, terms: map[string]*postings{}}
}

func (b *batch) count() int { return len(b.lengths) / 2 }

func (b *batch) isFull() bool { return b.size > 10<<20 }

// counts returns the byte of term for the commit that is being read.
func (b *batch) counts(term string) *byte {
	const perTerm = 200
	p, number := b.terms[term], b.first+b.count()
	if p == nil {
		p = &postings{last: b.first - 1}
		b.terms[term] = p
		b.size += perTerm
	}
	if p.last != number {
		p.data = append(binary.AppendUvarint(p.data, uint64(number-p.last)), 0)
		p.last = number
		b.size += 4
	}
	return &p.data[len(p.data)-1]
}

func (b *batch) addShort(term string) {
	b.short++
	if counts := b.counts(term); *counts>>shortShift < mostShort {
		*counts += 1 << shortShift
	}
}

func (b *batch) addLong(term string) {
	b.long++
	if counts := b.counts(term); *counts&mostLong < mostLong {
		*counts++
	}
}

// endCommit turns to the next commit.
func (b *batch) endCommit() {
	b.lengths = append(b.lengths, packLength(b.short), packLength(b.long))
	b.short, b.long = 0, 0
}

// A length is kept as its logarithm, in so many steps for each doubling.
const lengthSteps = 8

func packLength(n int) byte { return byte(min(math.Round(lengthSteps*math.Log2(float64(1+n))), 255)) }

func unpackLength(packed int) float64 { return math.Exp2(float64(packed)/lengthSteps) - 1 }

// store moves a batch into the index. Each of its commits must have been ended.
func (ix *Index) store(b *batch) {
	if b.count() == 0 {
		return
	}
	first := numberKey(b.first)
	ix.db.Set(keyLengths+string(b.family)+first, string(b.lengths))
	terms := slices.Sorted(maps.Keys(b.terms))
	ix.db.SetAll(len(terms), func(yield func(key, value string) bool) {
		for _, term := range terms {
			if !yield(postingsKey(b.family, term)+first, string(b.terms[term].data)) {
				return
			}
		}
	})
	ix.unsaved = true
}

func postingsKey(f family, term string) string { return keyPostings + string(f) + term + "\x00" }

// eachPosting calls found for each commit that has term in a family.
func (ix *Index) eachPosting(f family, term string, found func(number int, short, long byte)) {
	for first, value := range ix.db.Scan(postingsKey(f, term)) {
		number := numberOf(first) - 1
		for data := []byte(value); len(data) > 1; {
			distance, size := binary.Uvarint(data)
			number += int(distance)
			found(number, data[size]>>shortShift, data[size]&mostLong)
			data = data[size+1:]
		}
	}
}
