package ledger

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/gofrs/flock"
)

const (
	sessionFolder = "sessions"
	// lockPatience is well within the time that agents give a hook.
	lockPatience = 2 * time.Second
)

// Session is what hooks remember of one session of an agent. Losing it costs
// no more than telling the agent something twice.
type Session struct {
	// Hook names the hook that serves it, for an agent that runs two of ours.
	Hook string `json:"hook,omitempty"`
	// Readers are the contexts in it: "" is the main one, the others are subagents.
	Readers map[string]Reader `json:"readers,omitempty"`
	// Delegate is the subagent at work, for an agent whose events do not say.
	Delegate string `json:"delegate,omitempty"`
	Turn     Turn   `json:"turn,omitzero"`
	Reminded bool   `json:"reminded,omitempty"`
	Ended    bool   `json:"ended,omitempty"`
}

// Reader is what one context of a model has been told.
type Reader struct {
	// Told leaves out the brief, which came before the model knew what it would need.
	Told
	// Spent counts the bytes of all that it was sent.
	Spent int `json:"spent,omitempty"`
	// Owed is set while the brief waits for an event that can carry it.
	Owed bool `json:"owed,omitempty"`
	// Waiting is the answer to a prompt, while that waits likewise.
	Waiting Message `json:"waiting,omitzero"`
}

// Told holds the ids of decisions, by how a model has heard of them.
type Told struct {
	// Delivered ones came with their reasons, and Named ones by their title alone.
	Delivered []string `json:"delivered,omitempty"`
	Named     []string `json:"named,omitempty"`
	// Warned are those that it was told it had disturbed.
	Warned []string `json:"warned,omitempty"`
	// Answered holds no ids, but the files and lines whose reading has had its answer.
	Answered []string `json:"answered,omitempty"`
}

// Message is a text for a model, and what that tells of.
type Message struct {
	Text string `json:"text,omitempty"`
	Told
}

// Hear notes that the model was sent m, and returns its text.
func (r *Reader) Hear(m Message) string {
	const mostRemembered = 2000
	add := func(ids, more []string) []string {
		ids = append(ids, more...)
		return ids[max(0, len(ids)-mostRemembered):]
	}
	r.Told = Told{add(r.Delivered, m.Delivered), add(r.Named, m.Named), add(r.Warned, m.Warned), add(r.Answered, m.Answered)}
	r.Spent += len(m.Text)
	return m.Text
}

// Turn is the work since the user's last prompt.
type Turn struct {
	Began time.Time `json:"began"`
	// Base is the commit that was checked out at the first edit.
	Base   string   `json:"base,omitempty"`
	Edited []string `json:"edited,omitempty"`
}

// Update lets change see and alter a session, while the hooks of that session's
// parallel tools wait. A session that is new, or damaged, is empty. What change
// did is kept even if it fails.
func (l Ledger) Update(ctx context.Context, agent, id string, change func(*Session) error) (err error) {
	path := l.path(sessionFolder, agent+"-"+hashed(id))
	f, err := create(path+".json", os.O_RDWR)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	lock := flock.New(path+".lock", flock.SetPermissions(fileMode))
	waiting, stop := context.WithTimeout(ctx, lockPatience)
	defer stop()
	// Without the lock, as on a file system that has none, the worst is a repeat.
	_, _ = lock.TryLockContext(waiting, time.Millisecond)
	defer func() { err = errors.Join(err, lock.Close()) }()
	return update(f, change)
}

func update(f *os.File, change func(*Session) error) error {
	before, err := io.ReadAll(f)
	if err != nil {
		return fmt.Errorf("read the session: %w", err)
	}
	var session Session
	if json.Unmarshal(before, &session) != nil {
		session = Session{}
	}
	if session.Readers == nil {
		session.Readers = map[string]Reader{}
	}
	failure := change(&session)
	after, err := json.Marshal(session)
	if err == nil && !bytes.Equal(before, after) {
		_, err = f.WriteAt(after, 0)
		err = errors.Join(err, f.Truncate(int64(len(after))))
	}
	return errors.Join(failure, err)
}
