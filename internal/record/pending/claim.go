package pending

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/transfer"
)

// Claim is the part of one file that a pending decision is about. It keeps the
// file as it was, so that the lines can be followed through further edits.
type Claim struct {
	Path string
	// Lines count in the snapshot, from 1, and are sorted. Those in Edited had
	// been edited since the decision by then.
	Lines, Edited []int
	// Named is set if the user chose the lines, which then need not be new.
	Named bool
	// Older is set if most of them were committed already, and so cannot be thrown away.
	Older bool
	// Lapsed is set once the user has gone on committing with none of them left.
	Lapsed bool
	// Removed holds the prints of the deleted lines.
	Removed []string

	snapshot func() *compare.File
}

// ClaimLines claims lines of a file that reads as text.
func ClaimLines(path string, text []string, lines []int) Claim {
	return Claim{Path: path, Lines: lines, Named: true, snapshot: sync.OnceValue(func() *compare.File { return transfer.Snapshot(path, text) })}
}

// ClaimSource claims the lines of a decision whose commit was taken back.
func ClaimSource(s transfer.Source) []Claim {
	var claims []Claim
	for _, line := range s.Lines {
		if len(claims) == 0 || claims[len(claims)-1].Path != line.File.Path {
			claims = append(claims, ClaimLines(line.File.Path, line.File.Lines, nil))
		}
		c := &claims[len(claims)-1]
		c.Named = false
		c.Lines = append(c.Lines, line.Number)
		if line.Edited {
			c.Edited = append(c.Edited, line.Number)
		}
	}
	return claims
}

// ClaimChange claims these lines of delta, or else what it deletes, as far as no
// earlier item has. It reports false if that is nothing. Incoming holds the file
// as the commits have it that are being merged or picked, whose changes are not the user's.
func ClaimChange(path string, delta *source.Delta, lines []int, incoming [][]string, earlier []Item) (Claim, bool) {
	c := ClaimLines(path, delta.New, slices.Clone(lines))
	c.Named = false
	c.Removed = removedPrints(delta)
	for _, theirs := range incoming {
		c.leaveOut(source.NewDelta(theirs, delta.New))
	}
	for _, it := range earlier {
		for _, other := range it.Claims {
			if other.Path == path {
				c.yieldTo(other, delta.New)
			}
		}
	}
	c.Lines = slices.DeleteFunc(c.Lines, func(line int) bool { return delta.Keys[line-1] == 0 })
	if len(c.Lines) == 0 {
		c.snapshot = func() *compare.File { return &compare.File{Path: path} }
	}
	return c, len(c.Lines)+len(c.Removed) > 0
}

func (c *Claim) yieldTo(other Claim, text []string) {
	taken := other.linksIn(text)
	c.Lines = slices.DeleteFunc(c.Lines, func(line int) bool { return taken[line].Found() && !taken[line].Edited })
	c.Removed = without(c.Removed, other.Removed)
}

// Line returns the text of a line of the snapshot, which may be damaged.
func (c Claim) Line(number int) string {
	if text := c.snapshot().Lines; 0 < number && number <= len(text) {
		return text[number-1]
	}
	return ""
}

func removedPrints(delta *source.Delta) []string {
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
func lazySnapshots(decoder *json.Decoder) func(i int, path string) func() *compare.File {
	all := sync.OnceValue(func() (snapshots [][]byte) {
		_ = decoder.Decode(&snapshots) // without one, a claim goes with the next change to its file
		return snapshots
	})
	return func(i int, path string) func() *compare.File {
		return sync.OnceValue(func() *compare.File {
			if i >= len(all()) {
				return &compare.File{Path: path}
			}
			return transfer.Snapshot(path, strings.Split(string(all()[i]), "\n"))
		})
	}
}
