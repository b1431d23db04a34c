package ledger

import (
	"errors"
	"os"
	"time"

	"github.com/gitwhy/git-why/internal/sys/disk"
)

// Marks are empty files whose time of change is the answer to one question.
const (
	firedFolder    = "fired"
	recordedFolder = "recorded"
	editedFolder   = "edited"
	sweptMark      = "swept"
)

// MarkFired notes that one of agent's hooks ran.
func (l Ledger) MarkFired(agent string, now time.Time) error {
	return touch(l.path(firedFolder, agent), now)
}

// LastFired returns when one of agent's hooks last ran, or the zero time.
func (l Ledger) LastFired(agent string) time.Time { return touched(l.path(firedFolder, agent)) }

// MarkRecorded notes that a decision was recorded in the work tree at root.
func (l Ledger) MarkRecorded(root string, now time.Time) error {
	return touch(l.path(recordedFolder, hashed(root)), now)
}

// LastRecorded returns when a decision was last recorded there, or the zero time.
func (l Ledger) LastRecorded(root string) time.Time {
	return touched(l.path(recordedFolder, hashed(root)))
}

// MarkEdited notes that agent edited the file at path.
func (l Ledger) MarkEdited(agent, path string, now time.Time) error {
	return touch(l.path(editedFolder, hashed(agent+"\x00"+path)), now)
}

// LastEdited returns when agent last edited the file at path, or the zero time.
func (l Ledger) LastEdited(agent, path string) time.Time {
	return touched(l.path(editedFolder, hashed(agent+"\x00"+path)))
}

// Sweep forgets sessions that have been idle for 30 days, and marks older than
// a year. It does the work at most once a day.
func (l Ledger) Sweep(now time.Time) error {
	if now.Sub(touched(l.path(sweptMark))).Abs() < 24*time.Hour {
		return nil
	}
	return errors.Join(
		touch(l.path(sweptMark), now),
		l.removeOlder(sessionFolder, now.AddDate(0, 0, -30)),
		l.removeOlder(recordedFolder, now.AddDate(-1, 0, 0)),
		l.removeOlder(editedFolder, now.AddDate(-1, 0, 0)),
	)
}

func (l Ledger) removeOlder(folder string, limit time.Time) error {
	entries, err := os.ReadDir(l.path(folder))
	err = ignoreMissing(err)
	for _, entry := range entries {
		if path := l.path(folder, entry.Name()); touched(path).Before(limit) {
			err = errors.Join(err, ignoreMissing(disk.Remove(path)))
		}
	}
	return err
}
