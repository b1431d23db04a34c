package decision

import (
	"strings"
	"time"
)

// Record is one decision, or one event that retires a decision, as stored on
// one commit: a body that says what was decided, and anchors that say where.
type Record struct {
	// ID is empty in a record typed by hand, until [DeriveID] gives it one.
	ID string
	Body
	Anchors
	Placement Placement
	// Raw is the text of a record whose Version is newer than this program.
	// It is written back as it is.
	Raw string
}

// Placement says how a record comes to be on its commit. It is zero as a rule.
type Placement struct {
	// Revision is that of the last edit that replaced the anchors. Those of a copy
	// with a lower one no longer count, on any commit.
	Revision int
	// Kept is set if the commit changes the lines of an earlier decision, which still holds.
	Kept bool
	// Elsewhere is set if the record only travels in this commit's message, and is
	// about none of its lines.
	Elsewhere bool
}

// Body is what was decided. Each value is one paragraph; see [Clean].
type Body struct {
	Text string
	// Because alone may have several. A blank line stands before a paragraph, and a
	// line break before a list item.
	Because     string
	Rejected    []Rejection
	Constraints []string
	// Links lead to the issue, the request or the page behind it.
	Links      []string
	Supersedes []string
	// Retires makes the record an event that ends the decision with this id.
	Retires string
	Expires string
	Agent   string
	// Author and Date are zero where those of the commit serve.
	Author string
	Date   time.Time
	// Source names the tool or format that the record came from.
	Source string
	// Revision rises with each edit. Of two bodies the higher one wins.
	Revision int
	// Version is zero for the first version of the format.
	Version int
	// Extra holds the keys that this program does not know, without "Why-".
	Extra []Field
}

// Field is a key and its value.
type Field struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Rejection is an option that was turned down.
type Rejection struct {
	Option string `json:"option"`
	WhyNot string `json:"why_not"`
}

// ParseRejection splits "option: why not" at its first colon-space.
func ParseRejection(s string) Rejection {
	option, whyNot, _ := strings.Cut(s, ": ")
	return Rejection{Option: strings.TrimSpace(option), WhyNot: strings.TrimSpace(whyNot)}
}

// String is the inverse of [ParseRejection]. A colon-space within the option
// loses its space, because it would otherwise move the split.
func (r Rejection) String() string {
	option := strings.ReplaceAll(r.Option, ": ", ":")
	if r.WhyNot == "" {
		return option
	}
	return option + ": " + r.WhyNot
}

// Anchors say where a record applies in the commit that carries it.
// With no files and no globs, it is about the files that the commit changed.
type Anchors struct {
	Files []File
	Globs []string
	// Guessed is set when nobody named the files and there were several.
	Guessed bool
	// Older is set when the spans hold lines that the commit did not write.
	Older bool
	// Abridged is set when Files were cut down to keep a message tidy. It is
	// the fingerprint of the lines that the full record names, or "-".
	Abridged string
	// Witness samples the change of the carrying commit, for a record whose
	// own lines are not enough to recognise that commit after a squash.
	Witness []File
}

// File anchors a record to a file or a folder. With no spans, it covers the
// lines that the commit changed there.
type File struct {
	// Path is literal, slash-separated and from the root; "." is the project.
	Path  string
	Spans []Span
	// Removal marks a decision about lines that the commit deleted.
	Removal bool
	// Prints are fingerprints of single lines, sorted: of a sample of the
	// spans' lines or, for a removal, of the deleted ones.
	Prints []string
}

// Span is a range of lines, counted from 1, both ends included.
type Span struct {
	From, To int
	// Hash is the fingerprint of those lines, or empty if it is not known.
	Hash string
}

// Paths lists the paths of the files.
func (a Anchors) Paths() []string {
	paths := make([]string, len(a.Files))
	for i, f := range a.Files {
		paths[i] = f.Path
	}
	return paths
}

// Covers reports whether path is this file or lies under this folder.
func (f File) Covers(path string) bool {
	rest, ok := strings.CutPrefix(path, f.Path)
	return f.Path == "." || ok && (rest == "" || rest[0] == '/')
}
