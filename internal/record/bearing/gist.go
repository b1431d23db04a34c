// Package bearing finds the few decisions that a prompt bears on, which is usually none.
//
// A search is asked for, and may show its best guess. This speaks unasked, so it
// must also tell when its best match is only chance. It ranks by BM25 over a small
// stored [Gist] of each decision, and then weighs the best against a threshold.
//
// The numbers were fitted to model-written prompts; docs/handover.md has the results.
package bearing

import (
	"encoding/binary"
	"hash/fnv"
	"iter"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/rank"
)

// What one occurrence of a term weighs in each field, in tenths.
const (
	inOption     = 20
	inPath       = 12
	inText       = 10
	inReason     = 5
	inConstraint = 4
)

// A Gist holds the terms of one decision. Its first byte says whether that rejects
// something, and the next two how much all its words weigh. Each term follows as
// four bytes of a hash and one of its weight.
type Gist string

const headSize, termSize = 3, 5

// A Distiller makes gists. It gets faster with each one.
type Distiller struct {
	splitter rank.Splitter
	// terms has a hash and a weight for each occurrence.
	terms  []uint64
	length int
}

// Gist takes the first few of paths.
func (d *Distiller) Gist(body *decision.Body, paths []string) Gist {
	const mostPaths = 8
	d.terms, d.length = d.terms[:0], 0
	d.add(body.Text, inText)
	d.add(body.Because, inReason)
	for _, r := range body.Rejected {
		d.add(r.Option, inOption)
		d.add(r.WhyNot, inReason)
	}
	for _, constraint := range body.Constraints {
		d.add(constraint, inConstraint)
	}
	for _, p := range paths[:min(len(paths), mostPaths)] {
		d.add(strings.TrimSuffix(p, path.Ext(p)), inPath)
	}
	return d.pack(len(body.Rejected) > 0)
}

// add joins neighbouring words only in the short fields, where that pays for its room.
func (d *Distiller) add(text string, weight int) {
	note := func(term string) { d.terms = append(d.terms, uint64(hash(term))<<8|uint64(weight)) }
	d.splitter.Phrases(text, func(term string) {
		note(term)
		d.length += weight
	}, func(joined string) {
		if weight >= inText {
			note(joined)
		}
	})
}

func (d *Distiller) pack(rejects bool) Gist {
	packed := make([]byte, 1, headSize+termSize*len(d.terms))
	if rejects {
		packed[0] = 1
	}
	packed = binary.LittleEndian.AppendUint16(packed, uint16(min(d.length, math.MaxUint16)))
	slices.Sort(d.terms)
	for i, t := range d.terms {
		if last := len(packed) - 1; i > 0 && t>>8 == d.terms[i-1]>>8 {
			packed[last] = byte(min(uint64(packed[last])+t&0xff, math.MaxUint8))
		} else {
			packed = append(binary.LittleEndian.AppendUint32(packed, uint32(t>>8)), byte(t))
		}
	}
	return Gist(packed)
}

func (g Gist) rejects() bool { return g[0] == 1 }

func (g Gist) length() float64 { return float64(uint16(g[1]) | uint16(g[2])<<8) }

// terms yields each hash with its weight.
func (g Gist) terms() iter.Seq2[uint32, byte] {
	return func(yield func(uint32, byte) bool) {
		for rest := g[headSize:]; len(rest) >= termSize; rest = rest[termSize:] {
			if !yield(uint32(rest[0])|uint32(rest[1])<<8|uint32(rest[2])<<16|uint32(rest[3])<<24, rest[4]) {
				return
			}
		}
	}
}

func hash(term string) uint32 {
	sum := fnv.New32a()
	_, _ = sum.Write([]byte(term)) // it cannot fail
	return sum.Sum32()
}
