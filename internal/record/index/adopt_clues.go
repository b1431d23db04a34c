package index

import (
	"context"
	"slices"
	"strconv"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// clues are what the repository tells of an orphan, beyond its note.
type clues struct {
	// twin sums up the author, the date and the subject of its commit, if that exists.
	twin string
	// filtered is what git filter-repo made of its commit.
	filtered string
	later    []laterLines
}

// laterLines are the lines of a record as the later commits of a branch left them.
type laterLines struct {
	tip   string
	files []decision.File
}

func (k *clues) describe(c *cache.Codec) {
	c.Text(&k.twin, &k.filtered)
	cache.Slice(c, &k.later, func(l *laterLines) {
		c.Text(&l.tip)
		cache.Slice(c, &l.files, func(f *decision.File) { locate.DescribeFile(c, f) })
	})
}

func twinKey(c history.Commit) string {
	return strconv.FormatUint(hash(c.Email, strconv.FormatInt(c.Authored.Unix(), 10), c.Subject()), 16)
}

// An examiner knows the commits of some orphans, and what came after them.
type examiner struct {
	reader   *anchor.Reader
	branches history.Branches
	twins    map[string]string // by commit
	filtered map[string]string
	prints   map[[2]string]map[string]bool // by commit and path
}

func (u *update) newExaminer(ctx context.Context, orphans []orphan, tips []string) (*examiner, error) {
	x := &examiner{reader: u.reader, twins: map[string]string{}, prints: map[[2]string]map[string]bool{}}
	var err error
	if x.filtered, err = transfer.CommitMap(u.reader.Git.CommonDir); err != nil {
		return nil, err
	}
	olds, err := u.reader.Present(ctx, lists.Map(orphans, func(o orphan) string { return o.Commit }))
	if err != nil || len(olds) == 0 {
		return x, err
	}
	for _, old := range olds {
		x.twins[old.ID] = twinKey(old)
	}
	moves, err := u.reader.Reflog(ctx, "HEAD")
	if err != nil {
		return nil, err
	}
	most := history.MostOnBranches
	if u.options.Hurried {
		most = hurriedLimit
	}
	left := lists.Map(moves, func(m history.Move) string { return m.Commit })
	x.branches, err = u.reader.Branches(ctx, most, slices.Concat(history.IDs(olds), tips, left, []string{"^" + u.state.head})...)
	if u.options.Hurried && len(x.branches.Commits) == most {
		return nil, ErrUnbuilt
	}
	return x, err
}

func (x *examiner) cluesOf(o orphan) (clues, error) {
	found := clues{twin: x.twins[o.Commit], filtered: x.filtered[o.Commit]}
	if !transfer.ByOwnLines(o.Record.Anchors) || found.filtered != "" || x.reader.Partial {
		return found, nil
	}
	for _, tip := range x.branches.Tips(o.Commit) {
		if i := slices.IndexFunc(o.clues.later, func(l laterLines) bool { return l.tip == tip }); i >= 0 {
			found.later = append(found.later, o.clues.later[i])
			continue
		}
		intact, err := x.hasAll(tip, o.sought)
		if err != nil {
			return found, err
		}
		if intact {
			continue
		}
		s, err := transfer.SourceOf(x.reader, decision.Anchors{Files: o.sought}, o.Commit)
		if err == nil {
			s, err = s.Through(x.reader, x.branches.Path(o.Commit, tip))
		}
		if err != nil {
			return found, err
		}
		found.later = append(found.later, laterLines{tip, s.Sample()})
	}
	return found, nil
}

// hasAll reports whether commit still has every sampled line.
func (x *examiner) hasAll(commit string, files []decision.File) (bool, error) {
	const mostKept = 256
	for _, f := range files {
		key := [2]string{commit, f.Path}
		if x.prints[key] == nil {
			file, err := x.reader.Files.At(commit, f.Path)
			if err != nil {
				return false, err
			}
			if len(x.prints) == mostKept {
				clear(x.prints)
			}
			x.prints[key] = map[string]bool{}
			for i := range file.Lines {
				x.prints[key][anchor.Print(file, i+1)] = true
			}
		}
		if !f.Removal && slices.ContainsFunc(f.Prints, func(mark string) bool { return !x.prints[key][mark] }) {
			return false, nil
		}
	}
	return true, nil
}
