package index

import (
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"strings"
	"time"
)

// The index is one sorted map. The first byte of a key says what it holds.
// Capitals belong to its locator.
// COMMIT is the first 16 digits of an id, and RANK sorts the newest first.
const (
	keyState = "\x01" // the state that the index describes

	keyOrder   = "c" // COMMIT: its order and its merge, for each commit reachable from HEAD
	keyCopies  = "k" // COMMIT: the ids of the records on it, reachable or not
	keyWarning = "w" // COMMIT: what could not be read there
	keySubject = "t" // subject, NUL, COMMIT: the full id of a commit that has records or reverts

	keyReverters = "r" // COMMIT: the commits that revert it
	keyReverted  = "v" // COMMIT: the commits that it reverts
	keyBySubject = "u" // subject: the reverts that name their target only by it
	keyReferrers = "s" // id as written, NUL, id: the second supersedes or retires the first
	keySpared    = "n" // COMMIT, COMMIT, id: the second reverts the first, but not this decision

	keyEntry    = "e" // id: the [Entry]
	keyNewest   = "o" // RANK, id: a [Ref], for each decision that counts
	keyPath     = "p" // path, NUL, RANK, id: the same
	keyGlob     = "g" // glob, NUL, RANK, id: the same
	keyExpiry   = "x" // day, id: decisions that are in force until then
	keyGist     = "i" // id: the last day if any, NUL, and the gist of a decision in force
	keyUnnoted  = "b" // id: records that some commit carries with no note of them
	keyStranded = "z" // id: records that a commit may yet adopt
	keySuspect  = "a" // id: records whose links to others may be amiss

	keyClue       = "Zc" // clue, NUL, id: a print, or a name for the commit, of such a record
	keyCluePath   = "Zp" // path, NUL, id: a file that has those prints
	keyUnexamined = "Ze" // id: such records whose clues are not worked out yet
	keyUnsearched = "Zs" // order, full id: commits not yet looked up in the clues
)

const present = "1"

func commitKey(id string) string { return id[:min(len(id), 16)] }

const numberSize = 8

func encodeNumber(n uint64) string { return string(binary.BigEndian.AppendUint64(nil, n)) }

func decodeNumber(s string) uint64 {
	if len(s) < numberSize {
		return 0
	}
	return binary.BigEndian.Uint64([]byte(s[:numberSize]))
}

func descending(n uint64) string { return encodeNumber(math.MaxUint64 - n) }

// keys yields the keys that begin with prefix, less that prefix.
func (ix *Index) keys(prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := range ix.db.Scan(prefix) {
			if !yield(key) {
				return
			}
		}
	}
}

func (ix *Index) hasPrefix(prefix string) bool {
	for range ix.db.Scan(prefix) {
		return true
	}
	return false
}

// list reads a value that is a set of words.
func (ix *Index) list(key string) []string {
	if value := ix.db.Get(key); value != "" {
		return strings.Split(value, " ")[1:]
	}
	return nil
}

func (ix *Index) setList(key string, words []string) {
	slices.Sort(words)
	ix.db.Set(key, strings.Join(append([]string{""}, slices.Compact(words)...), " "))
}

func (ix *Index) addTo(key, word string) { ix.setList(key, append(ix.list(key), word)) }

func (ix *Index) removeFrom(key, word string) {
	ix.setList(key, slices.DeleteFunc(ix.list(key), func(w string) bool { return w == word }))
}

// order places a reachable commit in time, always after its parents. It is
// zero for any other commit.
func (ix *Index) order(commit string) uint64 {
	return decodeNumber(ix.db.Get(keyOrder + commitKey(commit)))
}

// orderShift leaves room for the commits of one second below that of the next.
const orderShift = 20

// timeOf returns when the commit with this order was made, or a little later if
// the clock of an ancestor was ahead.
func timeOf(order uint64) time.Time { return time.Unix(int64(order>>orderShift), 0) }
