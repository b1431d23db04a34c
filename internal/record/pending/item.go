// Package pending keeps the decisions that wait for their commit, and tells
// which commit that is.
package pending

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/trailer"
)

// Item is a record on its way to a note.
type Item struct {
	// Record names its files without lines, unless Commit is set.
	Record decision.Record
	// Claims say which lines of those files it is about, and has yet to see committed.
	Claims []Claim
	// Commit is set if the record is complete and only waits to be written there.
	Commit string
	// Placed is set once it has a note. It stays queued for the rest of its
	// lines, or to travel with the next commit's trailers.
	Placed bool
	// Next is set if the user has said that it is not about Base.
	Next bool

	// Branch and Base say where HEAD was when it was recorded, and Checked
	// up to which commit the history has been searched for its lines.
	Branch, Base, Checked string
	// Merging is set if a merge was in progress then, and names the commit being merged.
	Merging string
	Created time.Time

	file string // where it was read from
	// home is set for the item of another work tree.
	home *workTree
}

// Waiting reports whether the item has not reached any note yet.
func (it Item) Waiting() bool { return !it.Placed }

// Travels reports whether the item only waits for a message to travel in.
func (it Item) Travels() bool {
	return it.Placed && (it.Record.Retires != "" || it.Record.Placement.Elsewhere)
}

// MustTravel reports whether a clone without notes would be misled if it missed r.
func MustTravel(r decision.Record) bool {
	return r.Retires != "" || len(r.Supersedes) > 0 || r.Placement.Kept
}

// AsPassenger returns the item as one that travels in the next message, and claims no lines.
func (it Item) AsPassenger() Item {
	it.Record, it.Claims, it.Placed = anchor.Elsewhere(it.Record), nil, true
	return it
}

// IsNewDecision reports whether the item is a decision that no commit has yet.
func (it Item) IsNewDecision() bool {
	return it.Waiting() && it.Record.Retires == "" && !it.Record.Placement.Kept
}

const version = 1

// header is the first of the two JSON values in an item's file. The second
// holds the claims' snapshots, which most readers never need.
type header struct {
	Version int           `json:"version"`
	Record  string        `json:"record"`
	Created time.Time     `json:"created"`
	Branch  string        `json:"branch,omitempty"`
	Base    string        `json:"base,omitempty"`
	Checked string        `json:"checked,omitempty"`
	Merging string        `json:"merging,omitempty"`
	Commit  string        `json:"commit,omitempty"`
	Placed  bool          `json:"placed,omitempty"`
	Next    bool          `json:"next,omitempty"`
	Claims  []claimHeader `json:"claims,omitempty"`
}

type claimHeader struct {
	Path    string   `json:"path"`
	Lines   []int    `json:"lines,omitempty"`
	Edited  []int    `json:"edited,omitempty"`
	Named   bool     `json:"named,omitempty"`
	Older   bool     `json:"older,omitempty"`
	Lapsed  bool     `json:"lapsed,omitempty"`
	Removed []string `json:"removed,omitempty"`
}

func (it Item) encode() ([]byte, error) {
	h := header{
		Version: version, Record: trailer.Format(it.Record), Created: it.Created,
		Branch: it.Branch, Base: it.Base, Checked: it.Checked, Merging: it.Merging, Commit: it.Commit, Placed: it.Placed, Next: it.Next,
	}
	snapshots := [][]byte{}
	for _, c := range it.Claims {
		h.Claims = append(h.Claims, claimHeader{Path: cquote.Quote(c.Path), Lines: c.Lines, Edited: c.Edited, Named: c.Named, Older: c.Older, Lapsed: c.Lapsed, Removed: c.Removed})
		snapshots = append(snapshots, []byte(strings.Join(c.snapshot().Lines, "\n")))
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	err := errors.Join(encoder.Encode(h), encoder.Encode(snapshots))
	return data.Bytes(), err
}

func decode(data []byte) (Item, error) {
	var h header
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	if err := decoder.Decode(&h); errors.Is(err, io.EOF) {
		return Item{}, errors.New("it is empty")
	} else if err != nil {
		return Item{}, err
	}
	if h.Version > version {
		return Item{}, fmt.Errorf("it has version %d, which needs a newer git-why", h.Version)
	}
	records := trailer.ParseNote(h.Record).Records
	if len(records) != 1 || records[0].ID == "" {
		return Item{}, errors.New("it holds no record")
	}
	if _, err := hex.DecodeString(h.Base + h.Checked + h.Merging + h.Commit); err != nil || h.Commit != "" && len(h.Commit) < 40 {
		return Item{}, errors.New("it names no valid commit")
	}
	it := Item{
		Record: records[0], Created: h.Created,
		Branch: h.Branch, Base: h.Base, Checked: h.Checked, Merging: h.Merging, Commit: h.Commit, Placed: h.Placed, Next: h.Next,
	}
	snapshot := lazySnapshots(decoder)
	for i, c := range h.Claims {
		path := cquote.Unquote(c.Path)
		if !filepath.IsLocal(path) {
			return Item{}, fmt.Errorf("it names %q, outside the work tree", path)
		}
		it.Claims = append(it.Claims, Claim{
			Path: path, Lines: c.Lines, Edited: c.Edited, Named: c.Named, Older: c.Older, Lapsed: c.Lapsed, Removed: c.Removed, snapshot: snapshot(i, path),
		})
	}
	return it, nil
}

// HasClaim reports whether the item claims lines of the file at path.
func (it Item) HasClaim(path string) bool {
	return slices.ContainsFunc(it.Claims, func(c Claim) bool { return c.Path == path })
}
