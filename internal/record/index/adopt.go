package index

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/transfer"
)

// A note on a commit that HEAD does not reach may belong to one that it does,
// after a squash or a rebase that ran no hook of ours. Such notes are posted by
// their clues, and each commit that may have them waits in a queue until it has
// been looked up there. So the cost follows notes plus commits.

// How many notes a hurried caller examines, and how many commits it searches.
const hurriedOrphans, hurriedCommits = 50, 50

// orphan is a note on an unreachable commit, whose lines no reachable copy names.
type orphan struct {
	Copy
	sought []decision.File
}

func orphansOf(e *Entry) []orphan {
	var orphans []orphan
	for _, c := range e.all {
		if !c.stranded() || e.isReplaced(c) {
			continue
		}
		placed := e.placedLike(c)
		sought := transfer.Sought(c.Record.Anchors, placed...)
		if c.Record.Placement.Elsewhere && len(placed) == 0 || e.isSpread(c) {
			sought = c.Record.Witness
		}
		if len(sought) > 0 || len(placed) == 0 {
			orphans = append(orphans, orphan{c, sought})
		}
	}
	return orphans
}

// isSpread reports whether a record that names no lines stands in a message that was
// joined from several. Only its own commit can then tell which lines it is about.
func (e *Entry) isSpread(stranded Copy) bool {
	return transfer.Pinnable(stranded.Record.Anchors) && slices.ContainsFunc(e.all, func(c Copy) bool {
		return !c.stranded() && c.Has(Squashed) && transfer.Pinnable(c.Record.Anchors)
	})
}

// placedLike returns the anchors on reachable commits that may account for a stranded
// copy. The lines for which a decision was kept are not those that it began with.
func (e *Entry) placedLike(stranded Copy) (placed []decision.Anchors) {
	wanted := stranded.Record.Placement
	for _, c := range e.all {
		if c.Commit != "" && !c.stranded() && (wanted.Elsewhere || e.placesHere(c)) && (c.Record.Placement.Kept || !wanted.Kept) {
			placed = append(placed, c.Record.Anchors)
		}
	}
	return placed
}

// files returns the evidence for all its versions.
func (o orphan) files() []decision.File {
	files := o.sought
	for _, v := range o.clues.later {
		files = slices.Concat(files, v.files)
	}
	return files
}

func postOrphans(e *Entry, set func(key, value string)) {
	for _, o := range orphansOf(e) {
		set(keyStranded+e.ID, present)
		for _, name := range []string{o.clues.twin, o.clues.filtered} {
			if name != "" {
				set(keyClue+name+"\x00"+e.ID, present)
			}
		}
		for _, f := range o.files() {
			set(keyCluePath+f.Path+"\x00"+e.ID, present)
			for _, mark := range f.Prints {
				set(keyClue+mark+"\x00"+e.ID, present)
			}
		}
	}
}

// planAdoption notes what this update leaves to [Index.adopt].
func (u *update) planAdoption() {
	if u.hasPrefix(keyStranded) {
		u.queueForSearch(u.added)
	}
	for id, e := range u.entries {
		u.disown(e)
		if len(orphansOf(e)) > 0 {
			u.db.Set(keyUnexamined+id, present)
		}
	}
}

// disown takes back an entry's adoptions, so that they are decided afresh. One
// that completes a stored copy goes when its commit is read again.
func (u *update) disown(e *Entry) {
	e.all = slices.DeleteFunc(e.all, func(c Copy) bool {
		adopted := c.Has(Adopted) && !c.Has(InMessage|InNote|Foreign)
		if adopted {
			u.removeFrom(keyCopies+commitKey(c.Commit), e.ID)
		}
		return adopted
	})
}

func (ix *Index) queueForSearch(commits []string) {
	for _, commit := range commits {
		if order := ix.order(commit); order != 0 {
			ix.db.Set(keyUnsearched+encodeNumber(order)+commit, present)
		}
	}
}

// adopt gives each orphan to the first commit that makes the same change. In a
// hurry it does a little, and leaves the rest for later.
func (ix *Index) adopt(ctx context.Context, advanced bool) error {
	if ix.state.head == "" || !ix.hasPrefix(keyStranded) && !ix.hasPrefix(keyUnsearched) {
		return nil
	}
	u := ix.newUpdate()
	defer u.readings.Close()
	err := errors.Join(u.examine(ctx, advanced), u.storeEntries())
	if err == nil && !ix.hasPrefix(keyUnexamined) {
		err = errors.Join(u.searchQueue(ctx), u.storeEntries())
	}
	if ix.options.Hurried && (ix.hasPrefix(keyUnexamined) || ix.hasPrefix(keyUnsearched)) {
		ix.Behind = true
	}
	return ix.unlessOffline(ctx, err)
}

// unlessOffline excuses a partial clone that cannot fetch the files to compare.
// It answers without them, and that answer is kept out of the cache.
func (ix *Index) unlessOffline(ctx context.Context, err error) error {
	if err == nil || !ix.reader.Partial || ctx.Err() != nil || errors.Is(err, ErrUnbuilt) {
		return err
	}
	ix.provisional = true
	return nil
}
