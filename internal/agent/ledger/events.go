package ledger

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/sys/disk"
)

// The types of event.
const (
	SessionStarted  = "session_start"
	SessionEnded    = "session_end"
	SubagentStarted = "subagent_start"
	Prompted        = "prompt"
	Edited          = "edit"
	Reminded        = "reminder"
)

// Event is one line of the ledger. Keys and types may be added; a change of
// meaning raises Version, and readers skip the lines of a later version.
type Event struct {
	Version  int       `json:"v"`
	Time     time.Time `json:"time"`
	Type     string    `json:"type"`
	Agent    string    `json:"agent,omitempty"`
	Session  string    `json:"session,omitempty"`
	Subagent string    `json:"subagent,omitempty"`
	Model    string    `json:"model,omitempty"`
	// Source says how a session started.
	Source string `json:"source,omitempty"`
	// Path is the edited file, from the root of its work tree.
	Path string `json:"path,omitempty"`
}

const (
	version = 1
	// current takes new events. When it is full it becomes a segment, named
	// after that moment, and the oldest segments go.
	current       = "events.jsonl"
	segmentPrefix = "events-"
	segmentSize   = 4 << 20
	totalSize     = 64 << 20
)

// Append adds events.
func (l Ledger) Append(events ...Event) error {
	if len(events) == 0 {
		return nil
	}
	events = slices.Clone(events)
	for i := range events {
		events[i].Version, events[i].Time = version, events[i].Time.UTC()
	}
	size, err := appendLines(l.path(current), events...)
	if err != nil || size < segmentSize {
		return err
	}
	return l.rotate()
}

// rotate needs no lock: if two processes race, one makes a short segment.
func (l Ledger) rotate() error {
	name := fmt.Sprintf("%s%020d-%d.jsonl", segmentPrefix, time.Now().UnixNano(), rand.Uint32())
	if err := disk.Rename(l.path(current), l.path(name)); err != nil {
		return ignoreMissing(err)
	}
	segments, err := l.segments()
	room := int64(totalSize - segmentSize)
	for _, segment := range segments {
		if info, statErr := os.Stat(segment); statErr == nil {
			room -= info.Size()
		}
		if room < 0 {
			err = errors.Join(err, ignoreMissing(disk.Remove(segment)))
		}
	}
	return err
}

// segments lists the full files, newest first.
func (l Ledger) segments() (paths []string, err error) {
	entries, err := os.ReadDir(string(l))
	for _, entry := range slices.Backward(entries) {
		if strings.HasPrefix(entry.Name(), segmentPrefix) {
			paths = append(paths, l.path(entry.Name()))
		}
	}
	return paths, ignoreMissing(err)
}

// Events yields the events, newest first. It skips damaged lines.
func (l Ledger) Events() iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		segments, err := l.segments()
		if err != nil {
			yield(Event{}, err)
			return
		}
		for _, path := range slices.Insert(segments, 0, l.path(current)) {
			events, err := readEvents(path)
			if err != nil && !yield(Event{}, err) {
				return
			}
			for _, e := range slices.Backward(events) {
				if !yield(e, nil) {
					return
				}
			}
		}
	}
}

// readEvents returns one file's events in order of time, which is not quite
// the order in which concurrent hooks get to write.
func readEvents(path string) ([]Event, error) {
	events, err := readLines[Event](path)
	events = slices.DeleteFunc(events, func(e Event) bool { return e.Version != version || e.Type == "" })
	slices.SortStableFunc(events, func(a, b Event) int { return a.Time.Compare(b.Time) })
	return events, err
}
