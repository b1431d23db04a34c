package pending

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// Claim is the part of one file that a pending decision is about. It keeps the
// file as it was, so that the lines can be followed through further edits.
type Claim struct {
	Path string
	// Lines count in the snapshot, from 1, and are sorted.
	Lines []int
	// Named is set if the user chose the lines, which then need not be new.
	Named bool
	// Older is set if most of them were committed already, and so cannot be thrown away.
	Older bool
	// Lapsed is set once the user has gone on committing with none of them left.
	Lapsed bool
	// Removed holds the prints of the deleted lines.
	Removed []string

	snapshot func() []string
}

// ClaimLines claims lines of a file that reads as text.
func ClaimLines(path string, text []string, lines []int) Claim {
	return Claim{Path: path, Lines: lines, Named: true, snapshot: func() []string { return text }}
}

// ClaimChange claims what delta changes in a file and no earlier item has
// claimed. It reports false if that is nothing. Incoming holds the file as the
// commits have it that are being merged or picked, whose changes are not the user's.
func ClaimChange(path string, delta *history.Delta, incoming [][]string, earlier []Item) (Claim, bool) {
	c := ClaimLines(path, delta.New, delta.Added())
	c.Named, c.Removed = false, removedPrints(delta)
	for _, theirs := range incoming {
		c.leaveOut(history.NewDelta(theirs, delta.New))
	}
	for _, it := range earlier {
		for _, other := range it.Claims {
			if other.Path == path {
				taken := other.Follow(delta.New)
				c.Lines = slices.DeleteFunc(c.Lines, func(line int) bool { return taken[line].From > 0 && !taken[line].Edited })
				c.Removed = without(c.Removed, other.Removed)
			}
		}
	}
	if c.Lines = slices.DeleteFunc(c.Lines, func(line int) bool { return delta.Keys[line-1] == 0 }); len(c.Lines) == 0 {
		c.snapshot = func() []string { return nil }
	}
	return c, len(c.Lines)+len(c.Removed) > 0
}

// Line returns the text of a line of the snapshot, which may be damaged.
func (c Claim) Line(number int) string {
	if text := c.snapshot(); 0 < number && number <= len(text) {
		return text[number-1]
	}
	return ""
}

func (c Claim) distinctive(lines []int) int {
	n := 0
	for _, line := range lines {
		if source.IsDistinctive(c.Line(line)) {
			n++
		}
	}
	return n
}

func removedPrints(delta *history.Delta) []string {
	var prints []string
	for _, text := range delta.Removed() {
		prints = append(prints, source.Print(source.Key(text)))
	}
	return prints
}

// without takes one of items away for each of others.
func without[T comparable](items, others []T) []T {
	count := map[T]int{}
	for _, other := range others {
		count[other]++
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		count[item]--
		return count[item] >= 0
	})
}

// lazySnapshots decodes the snapshots that follow in decoder when first asked.
func lazySnapshots(decoder *json.Decoder) func(i int) func() []string {
	all := sync.OnceValue(func() (snapshots [][]byte) {
		_ = decoder.Decode(&snapshots) // without one, a claim goes with the next change to its file
		return snapshots
	})
	return func(i int) func() []string {
		return sync.OnceValue(func() []string {
			if i >= len(all()) {
				return nil
			}
			return strings.Split(string(all()[i]), "\n")
		})
	}
}
