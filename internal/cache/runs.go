package cache

import (
	"cmp"
	"iter"
	"os"
	"slices"

	"github.com/gitwhy/git-why/internal/sys/disk"
)

// Changes that take too much memory are spilled into a run: a table in a file
// that no other process sees. Runs of one level are merged into one of the next,
// so that a read has few to ask.
const (
	runsPerLevel = 4
	// The changes may take more memory as the runs grow, which spares merges.
	minSpill, maxSpill = 3 << 20, 16 << 20
)

type run struct {
	*table
	level, count int
}

func (s *Store) spillIfFull() {
	if s.changes.bytes < minSpill {
		return
	}
	var spilled int64
	for _, r := range s.runs {
		spilled += r.size
	}
	if int64(s.changes.bytes) >= min(spilled/8, maxSpill) {
		s.spill()
	}
}

func (s *Store) spill() {
	if full := s.changes; full.count > 0 {
		s.changes = &sortedMap{} // a scan may still be reading the old one
		s.addRun(full.count, func(yield func(string, string) bool) { merge([]cursor{full.from("")}, "")(yield) })
	}
}

func (s *Store) addRun(count int, pairs iter.Seq2[string, string]) {
	s.runs = append(s.runs, s.writeRun(count, pairs))
	for s.scans == 0 && len(s.runs) >= runsPerLevel {
		first := len(s.runs) - runsPerLevel
		if s.runs[first].level > s.runs[len(s.runs)-1].level {
			break
		}
		s.runs = append(s.runs[:first], s.mergeRuns(s.runs[first:]))
	}
}

// mergeRuns closes runs, and returns one that stands for them.
func (s *Store) mergeRuns(runs []run) run {
	count := 0
	for _, r := range runs {
		count += r.count
	}
	merged := s.writeRun(count, func(yield func(string, string) bool) { merge(sweepAll(runs), "")(yield) })
	merged.level = runs[len(runs)-1].level + 1
	for _, r := range runs {
		s.err = cmp.Or(s.err, r.err)
		r.close()
	}
	clear(runs)
	return merged
}

// sweepAll returns a cursor for each run, from the top down.
func sweepAll(runs []run) (cursors []cursor) {
	for _, r := range slices.Backward(runs) {
		cursors = append(cursors, r.sweep(""))
	}
	return cursors
}

// writeRun takes at most count pairs. It reads them again if the disk fails it.
func (s *Store) writeRun(count int, pairs iter.Seq2[string, string]) run {
	keys := newKeyFilter(count)
	noted := func(yield func(string, string) bool) {
		for key, value := range pairs {
			keys.add(key)
			if !yield(key, value) {
				return
			}
		}
	}
	t, err := s.writeTemporary(noted)
	if err != nil {
		s.dir = ""
		t = tableInMemory(noted)
	}
	t.keys = keys
	return run{table: t, count: count}
}

func (s *Store) writeTemporary(pairs iter.Seq2[string, string]) (*table, error) {
	if s.dir == "" {
		return nil, os.ErrNotExist
	}
	t, err := createTable(s.dir, newBaseName(), pairs)
	if err == nil && disk.Remove(t.path) != nil {
		t.temporary = true // not every file system removes an open file; after a kill, Prune does
	}
	return t, err
}
