// Package decision holds the plain data of git-why: a [Record] as it is
// stored in a commit message or a note, and a [Decision] as it is reported.
package decision

import "time"

// Status says where a decision stands in the history reachable from HEAD.
type Status string

// The statuses of a decision. Only the first two are in force.
const (
	Pending    Status = "pending"
	Active     Status = "active"
	Superseded Status = "superseded"
	Retired    Status = "retired"
	Expired    Status = "expired"
	Reverted   Status = "reverted"
)

// InForce reports whether a decision with this status still binds.
func (s Status) InForce() bool { return s == Pending || s == Active }

// Fate says what has become of the lines of a decision. More may be added.
type Fate string

// The fates. With the last three a decision is stale.
const (
	// Intact lines are as they were recorded, wherever they have moved. A decision
	// that has no lines is intact as long as what it is about exists.
	Intact Fate = "intact"
	// Unchecked means that nobody has looked.
	Unchecked Fate = "unchecked"
	// Edited means that some of the lines were changed or deleted.
	Edited     Fate = "edited"
	MostlyGone Fate = "mostly_gone"
	// Undone lines are back as they were before the decision.
	Undone       Fate = "undone"
	CommentedOut Fate = "commented_out"
	Gone         Fate = "gone"
)

// Stale reports whether no line is left that does what was decided.
func (f Fate) Stale() bool { return f == Undone || f == CommentedOut || f == Gone }

// Decision is a record together with what the history says about it.
// Its lists are never nil. Its text comes from anyone who can push, so escape
// it for the medium that shows it.
type Decision struct {
	ID          string      `json:"id"`
	Text        string      `json:"decision"`
	Because     string      `json:"because"`
	Rejected    []Rejection `json:"rejected"`
	Constraints []string    `json:"constraints"`
	// Links may hold any text. Make one clickable only if it is an address on the web.
	Links []string `json:"links"`
	// Files are the paths that it was recorded for, from the root.
	Files []string `json:"files"`
	Globs []string `json:"globs"`

	Status Status `json:"status"`
	// Stale marks an active decision whose lines are all gone. Fate says more, and
	// is Unchecked for a decision that is not active.
	Stale        bool     `json:"stale"`
	Fate         Fate     `json:"fate"`
	Supersedes   []string `json:"supersedes"`
	SupersededBy []string `json:"superseded_by"`
	// RetiredBecause is the reason given when it was retired.
	RetiredBecause string `json:"retired_because"`
	// Expires is the last day in force (YYYY-MM-DD, UTC), or a condition in
	// words, which never expires it.
	Expires string `json:"expires"`

	// Commit is the first of Commits, and empty while the decision is pending.
	Commit  string   `json:"commit"`
	Commits []string `json:"commits"`
	// Subject is the first line of Commit's message.
	Subject string    `json:"subject"`
	Author  string    `json:"author"`
	Agent   string    `json:"agent"`
	Date    time.Time `json:"date"`
	// Source names the tool or format that it came from, if not git-why.
	Source string `json:"source"`
	// Details are the record's further fields, such as another tool's "Warn".
	Details []Field `json:"details"`
}
