// Package trace follows lines of text back through history, in any language.
//
// A [Tracer] asks package compare about each commit that changed the file.
// What a commit did to a line depends on that commit alone, so a line has the
// same steps wherever its trace starts and whichever lines are traced with it.
// docs/tracing.md has the rules.
package trace

import "github.com/gitwhy/git-why/internal/lines/compare"

// Change is what a commit did to a line.
type Change string

// The changes of a [Step]. Added and Unknown end a trail.
const (
	// Added marks the origin of the line.
	Added Change = "added"
	// Edited means that more changed than white space, wrapping or position.
	Edited      Change = "edited"
	Reformatted Change = "reformatted"
	// Moved is within the file, from another file, or with a renamed file.
	Moved Change = "moved"
	// Restored is by a revert. The trail goes on from before the reverted commit.
	Restored Change = "restored"
	// Unknown means that the line may be older: history is cut off there, or
	// the file or the commit is too large to search.
	Unknown Change = "unknown"
)

// Request names the lines to trace.
type Request struct {
	// Commit is a full id, or "" on an unborn branch. Path leads from the root.
	Commit, Path string
	// Content, unless nil, is the text of the work tree or of an editor, in
	// which Lines then count. Commit need not have Path.
	Content []byte
	// Lines count from 1.
	Lines []int
	// BlameOnly saves the work of finding [Trail.Steps], which may be left out.
	BlameOnly bool
	// StepsOnly saves the work of finding [Trail.Blamed].
	StepsOnly bool
	// Thorough looks at every version of the file. Without it, a partial clone
	// fetches only the latest few, and steps that cancel out may be missed.
	Thorough bool
}

// LongText is the length in bytes from which a step may hold only the beginning of its line.
const LongText = 1000

// Step is a commit that did something to a line.
type Step struct {
	// Commit is "" for uncommitted text. Time is its committer's, in Unix seconds.
	Commit string
	Time   int64
	// Path, Line and End say where the line stands in Commit. End is past Line
	// if it was spread over several lines there, and otherwise equal to it.
	Path      string
	Line, End int
	// Text is how it read there. From [LongText] bytes on, it may be cut short.
	Text   string
	Change Change
	// Edit and Files are set if a commit edited the line. Files counts those that it changed, tests and documents aside.
	Edit  compare.Edit
	Files int
}

func (s Step) isLast() bool { return s.Change == Added || s.Change == Unknown }

// Trail is the history of one line.
type Trail struct {
	// Blamed is the commit that "git blame -w" names, stepping over the
	// revisions to ignore, or "" if the line is not committed.
	Blamed string
	// Steps run from the newest to the origin.
	Steps []Step
}
