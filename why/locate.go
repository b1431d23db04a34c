package why

import (
	"context"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/whereabouts"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// LocateRequest names the decisions to find.
type LocateRequest struct {
	// IDs are ids, or unique prefixes of them.
	IDs []string
	// Committed asks about the files of HEAD, and not those of the work tree.
	// Only then has a spot an address.
	Committed bool
	// SkipSpots saves the work of reading the code, and leaves Spots empty.
	SkipSpots bool
}

// Location leads from a decision to its code and its commit.
type Location struct {
	ID string
	// Spots has one for each file or folder that it is about now, the most telling
	// first. A pattern and the whole project have none.
	Spots []Spot
	// Commit is the first that carries it, and nil while it is pending.
	Commit *QuotedCommit
}

// Spot is where a decision stands in one file.
type Spot struct {
	Path string
	// Line and EndLine bound the stretch of its lines that tells most. They are
	// zero if it has no lines there.
	Line, EndLine int
	// Excerpt holds the first few lines of that stretch, cut if they are long.
	Excerpt []string
	// URL shows the stretch on the hosting service, and is empty if that is not known.
	URL string
}

// Locate returns a location for each decision, in the order of the request.
func (r *Repo) Locate(ctx context.Context, request LocateRequest) ([]Location, error) {
	locations, err := whereabouts.Locate(ctx, &r.repo, whereabouts.Request(request))
	return lists.Map(locations, publicLocation), err
}

func publicLocation(l whereabouts.Location) Location {
	location := Location{ID: l.ID, Spots: lists.Map(l.Spots, func(s whereabouts.Spot) Spot { return Spot(s) })}
	if l.Commit != nil {
		location.Commit = new(publicCommit(*l.Commit))
	}
	return location
}

// FileDecision is a decision as it stands in one file.
type FileDecision struct {
	decision.Decision
	// Lines are those that it explains, in order. It has none if it is about the
	// file as a whole, a folder above or a pattern, or if they are gone.
	Lines []int
	// Altered are the lines that an uncommitted change has put in place of its own.
	Altered []int
	// DisturbedAt is where such a change begins, also one that only deletes. It is
	// zero unless [Repo.Review] would call the decision disturbed.
	DisturbedAt int
}

// InFile returns the decisions in force about a file, in the order of their lines.
// Content, unless nil, stands in for the file. Unlike [Repo.Blame] it reads no
// history of lines, and so is quick enough to follow typing.
func (r *Repo) InFile(ctx context.Context, path string, content []byte) ([]FileDecision, error) {
	all, err := whereabouts.InFile(ctx, &r.repo, path, content)
	return lists.Map(all, func(d whereabouts.FileDecision) FileDecision { return FileDecision(d) }), err
}
