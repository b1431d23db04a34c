package index

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

func subjectHash(subject string) string { return strconv.FormatUint(hash(subject), 36) }

func subjectKey(subject string) string { return keySubject + subjectHash(subject) + "\x00" }

// Undone reports whether a revert that still stands has undone commit.
func (ix *Index) Undone(commit string) bool {
	return slices.ContainsFunc(ix.list(keyReverters+commitKey(commit)), func(revert string) bool { return !ix.Undone(revert) })
}

// Reapplies reports whether commit reverts a revert.
func (ix *Index) Reapplies(commit string) bool {
	return slices.ContainsFunc(ix.list(keyReverted+commitKey(commit)), func(target string) bool { return ix.db.Get(keyReverted+target) != "" })
}

// RevertedBy returns the decisions that are out of force because commit reverts theirs.
func (ix *Index) RevertedBy(commit string) (entries []*Entry) {
	if ix.Undone(commit) {
		return nil
	}
	for _, target := range ix.list(keyReverted + commitKey(commit)) {
		for _, id := range ix.idsOn(target) {
			if e := ix.Entry(id); e.status == decision.Reverted && !e.IsEvent() {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

func (u *update) addReverts(ctx context.Context, commits []history.Commit) error {
	for _, c := range slices.Backward(commits) {
		if err := u.addRevert(ctx, c); err != nil {
			return err
		}
	}
	for _, c := range commits {
		if err := u.linkBySubject(c.ID, c.Subject()); err != nil {
			return err
		}
	}
	return nil
}

// addRevert links a revert to the commits that it names. If a rebase has
// outdated those names, its subject and its change must tell.
func (u *update) addRevert(ctx context.Context, c history.Commit) error {
	const maxMerged = "--max-count=10000"
	revert, _ := c.Revert()
	linked := false
	for _, target := range revert.Commits {
		linked = u.link(c.ID, u.expand(target)) || linked
	}
	if linked && revert.Mainline != "" {
		for merged, err := range u.reader.Walk(ctx, []string{maxMerged}, revert.Commits[0], "^"+revert.Mainline) {
			if err != nil {
				return err
			}
			u.link(c.ID, merged.ID)
		}
	}
	if linked || revert.Subject == "" {
		return nil
	}
	u.addTo(keyBySubject+subjectHash(revert.Subject), c.ID)
	if u.fresh {
		return nil // every commit is about to pass through linkBySubject
	}
	for _, target := range u.db.Scan(subjectKey(revert.Subject)) {
		if err := u.linkIfInverse(c.ID, target); err != nil {
			return err
		}
	}
	return nil
}

// expand completes an abbreviated id of a reachable commit to its key.
func (u *update) expand(abbreviated string) string {
	if len(abbreviated) < 16 {
		for rest := range u.db.Scan(keyOrder + abbreviated) {
			return abbreviated + rest
		}
	}
	return abbreviated
}

// linkBySubject offers a commit to the reverts that know only its subject.
func (u *update) linkBySubject(commit, subject string) error {
	u.db.Set(subjectKey(subject)+commitKey(commit), commit)
	for _, revert := range u.list(keyBySubject + subjectHash(subject)) {
		if err := u.linkIfInverse(revert, commit); err != nil {
			return err
		}
	}
	return nil
}

func (u *update) linkIfInverse(revert, target string) error {
	if u.order(target) >= u.order(revert) {
		return nil
	}
	var net uint64
	for _, commit := range []string{revert, target} {
		sum, err := u.netChange(commit)
		if err != nil || sum == 0 {
			return err
		}
		net += sum
	}
	if net == 0 {
		u.link(revert, target)
	}
	return nil
}

// netChange sums the keys of the lines that commit adds, less those it removes.
func (u *update) netChange(commit string) (uint64, error) {
	const maxFiles = 200
	c, err := u.reader.ChangeOf(commit)
	if err != nil || len(c.Changes) > maxFiles {
		return 0, err
	}
	var sum uint64
	for _, file := range c.Changes {
		if file.Path == exportfile.Path {
			continue
		}
		old, oldErr := u.Files.File(file.Path, file.Old)
		current, newErr := u.Files.File(file.Path, file.New)
		if err := errors.Join(oldErr, newErr); err != nil {
			return 0, err
		}
		sum += sumOf(current.Keys()) - sumOf(old.Keys())
	}
	return sum, nil
}

func sumOf(keys []uint64) (sum uint64) {
	for _, key := range keys {
		sum += key
	}
	return sum
}

// link records that revert undoes target, if that is an earlier commit here.
func (u *update) link(revert, target string) bool {
	if order := u.order(target); order == 0 || order >= u.order(revert) {
		return false
	}
	u.addTo(keyReverters+commitKey(target), commitKey(revert))
	u.addTo(keyReverted+commitKey(revert), commitKey(target))
	u.touchReverted(target)
	return true
}

func (u *update) removeRevert(c history.Commit) {
	revert, ok := c.Revert()
	if !ok {
		return
	}
	key := commitKey(c.ID)
	for _, target := range u.list(keyReverted + key) {
		u.removeFrom(keyReverters+target, key)
		u.touchReverted(target)
	}
	u.db.Set(keyReverted+key, "")
	u.removeFrom(keyBySubject+subjectHash(revert.Subject), c.ID)
}

// touchReverted touches the records on commit, and those on the commits
// that it reverts in turn.
func (u *update) touchReverted(commit string) {
	for _, id := range u.idsOn(commit) {
		u.touch(id)
	}
	for _, target := range u.list(keyReverted + commitKey(commit)) {
		u.touchReverted(target)
	}
}
