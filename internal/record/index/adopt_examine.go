package index

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/transfer"
)

// examine works out the clues of the new orphans, and of all once other branches
// have moved, and queues the commits in which to look for those whose clues are new.
func (u *update) examine(ctx context.Context, advanced bool) error {
	ids := slices.Collect(u.keys(keyUnexamined))
	if u.options.Hurried && (len(ids) > hurriedOrphans || len(ids) == 0 && !advanced) {
		return nil
	}
	tips, err := u.otherTips(ctx)
	if err != nil {
		return err
	}
	branches := u.state.branches
	if hash(tips...) != branches {
		if all := slices.Collect(u.keys(keyStranded)); u.options.Hurried && len(all) > hurriedOrphans {
			u.Behind = true
		} else {
			ids = slices.Compact(slices.Sorted(slices.Values(append(ids, all...))))
			branches = hash(tips...)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	err = u.examineEach(ctx, ids, tips)
	if errors.Is(err, ErrUnbuilt) {
		u.Behind = true
		return nil
	}
	u.state.branches = branches
	u.state.searches++
	return err
}

// otherTips returns the branches, local and remote, that HEAD does not reach.
func (u *update) otherTips(ctx context.Context) ([]string, error) {
	tips, err := u.reader.Tips(ctx, u.refs)
	maps.DeleteFunc(tips, func(ref, id string) bool { return strings.HasPrefix(ref, "refs/tags/") || u.Reaches(id) })
	return slices.Compact(slices.Sorted(maps.Values(tips))), err
}

// examineEach changes no entry if it fails with [ErrUnbuilt].
func (u *update) examineEach(ctx context.Context, ids, tips []string) error {
	var orphans []orphan
	for _, id := range ids {
		orphans = append(orphans, orphansOf(u.peek(id))...)
	}
	x, err := u.newExaminer(ctx, orphans, tips)
	if err != nil {
		return err
	}
	var changed, unsought []orphan
	for _, o := range orphans {
		before := o
		if o.clues, err = x.cluesOf(o); err != nil {
			return err
		}
		if cache.Encode(o.clues.describe) != cache.Encode(before.clues.describe) {
			changed = append(changed, o)
		}
		if u.db.Get(keyUnexamined+o.Record.ID) != "" || o.hasMoreThan(before) {
			unsought = append(unsought, o)
		}
	}
	candidates, err := u.candidates(ctx, x, unsought)
	if err != nil {
		return err
	}
	u.queueForSearch(candidates)
	for _, o := range changed {
		e := u.touch(o.Record.ID)
		for i := range e.all {
			if e.all[i].Commit == o.Commit {
				e.all[i].clues = o.clues
			}
		}
	}
	for _, id := range ids {
		u.db.Set(keyUnexamined+id, "")
	}
	return nil
}

func (o orphan) hasMoreThan(before orphan) bool {
	isNew := func(f decision.File) bool {
		return !slices.ContainsFunc(before.files(), func(g decision.File) bool { return f.Path == g.Path && slices.Equal(f.Prints, g.Prints) })
	}
	return o.clues.twin != before.clues.twin || o.clues.filtered != before.clues.filtered || slices.ContainsFunc(o.files(), isNew)
}

// candidates returns the commits that may have the orphans: those since their
// branches began or, for a commit that is gone, since well before its record.
func (u *update) candidates(ctx context.Context, x *examiner, orphans []orphan) ([]string, error) {
	var candidates, paths, olds []string
	var dates []time.Time
	for _, o := range orphans {
		paths = append(paths, decision.Anchors{Files: o.files()}.Paths()...)
		switch {
		case o.clues.filtered != "":
			candidates = append(candidates, o.clues.filtered)
		case o.clues.twin != "":
			olds = append(olds, o.Commit)
		case len(o.sought) > 0:
			dates = append(dates, o.Record.Date)
		}
	}
	if len(olds) > 0 {
		base, err := u.reader.CommonAncestor(ctx, x.branches.Forks(olds))
		if err != nil {
			return nil, err
		}
		since, err := u.touching(ctx, paths, nil, base)
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, since...)
	}
	if len(dates) == 0 {
		return candidates, nil
	}
	earliest := slices.MinFunc(dates, time.Time.Compare).Add(-transfer.ClockMargin)
	since, err := u.touching(ctx, paths, []string{"--max-age=" + strconv.FormatInt(max(earliest.Unix(), 0), 10)}, "")
	return append(candidates, since...), err
}

// touching lists the commits after base, if there is one, that may have changed paths.
func (u *update) touching(ctx context.Context, paths, options []string, base string) ([]string, error) {
	const maxPaths = 500
	revisions := []string{u.state.head}
	switch base {
	case u.state.head:
		return nil, nil
	case "":
	default:
		revisions = append(revisions, "^"+base)
	}
	if !u.options.Hurried {
		commits, err := u.reader.Touching(ctx, anchor.Folders(paths, maxPaths), options, revisions...)
		return history.IDs(commits), err
	}
	commits, err := u.reader.List(ctx, append(options, "--no-merges", "--max-count="+strconv.Itoa(history.Recent)), revisions...)
	if len(commits) == history.Recent {
		return nil, ErrUnbuilt
	}
	return history.IDs(commits), err
}
