package index

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/gitwhy/git-why/internal/git/history"
)

// Looking for renames means comparing trees, which costs several times more
// than reading messages. So it waits for a question about a path, and goes
// further back than the recent commits only for a path that no longer exists.
const (
	recentCommits = 1000
	// mergeMargin allows for a rename on one branch that is older than a
	// decision on another.
	mergeMargin = 90 * 24 * 60 * 60
)

func unscannedKey(c history.Commit) string {
	return keyUnscanned + descending(uint64(max(c.Committed.Unix(), 0))) + commitKey(c.ID)
}

// watchRenames notes that the paths of c may be renamed after its commit. Unless
// the commit has just been added, that may have happened already.
func (u *update) watchRenames(c Copy) {
	if c.stranded() {
		return
	}
	since := max(c.Committed().Unix()-mergeMargin, 1)
	if u.state.oldest == 0 || since < u.state.oldest {
		u.state.oldest = since
	}
	if u.db.Get(keyUnscanned+descending(c.order>>orderShift)+commitKey(c.Commit)) != "" {
		return
	}
	for _, path := range c.Paths() {
		if known := int64(decodeNumber(u.db.Get(keyUnchecked + path))); path != "." && (known == 0 || since < known) {
			u.db.Set(keyUnchecked+path, encodeNumber(uint64(since)))
		}
	}
}

// findRenames reports whether it had anything to do.
func (ix *Index) findRenames(ctx context.Context) (bool, error) {
	if !ix.options.Renames || ix.state.oldest == 0 {
		return false, nil
	}
	recent, err := ix.findRecentRenames(ctx)
	if err != nil {
		return false, err
	}
	older, err := ix.findOlderRenames(ctx)
	return recent || older, err
}

func (ix *Index) findRecentRenames(ctx context.Context) (bool, error) {
	const hurriedCommits = 200
	commits := map[string]string{}
	for key, commit := range ix.db.Scan(keyUnscanned) {
		if key[:8] > descending(uint64(ix.state.oldest)) {
			break
		}
		if len(commits) == hurriedCommits && ix.options.Hurried {
			ix.Behind = true
			break
		}
		commits[keyUnscanned+key] = commit
	}
	for batch := range slices.Chunk(slices.Collect(maps.Values(commits)), 20_000) {
		if err := ix.reader.RenamesIn(ctx, batch, ix.addRename); err != nil {
			return false, err
		}
	}
	for key := range commits {
		ix.db.Set(key, "")
	}
	return len(commits) > 0, nil
}

// findOlderRenames looks past the recent commits, if a decision's path is missing.
func (ix *Index) findOlderRenames(ctx context.Context) (bool, error) {
	unchecked := maps.Collect(ix.db.Scan(keyUnchecked))
	since, err := ix.missingSince(unchecked)
	if err != nil {
		return false, err
	}
	if since > 0 && (ix.state.renamedSince == 0 || since < ix.state.renamedSince) {
		if done, err := ix.findRenamesSince(ctx, since); !done {
			return false, err
		}
		ix.state.renamedSince = since
	}
	for path := range unchecked {
		ix.db.Set(keyUnchecked+path, "")
	}
	return len(unchecked) > 0, nil
}

// findRenamesSince reports false if a hurried caller cannot wait for it.
func (ix *Index) findRenamesSince(ctx context.Context, since int64) (bool, error) {
	const task = "Finding renames"
	options := []string{"--max-age=" + strconv.FormatInt(since, 10)}
	beyond, err := ix.reader.List(ctx, append(options, "--max-count=1", "--skip="+strconv.Itoa(recentCommits)), ix.state.head)
	if len(beyond) == 0 {
		return err == nil, err
	}
	if ix.options.Hurried {
		ix.Behind = true
		return false, nil
	}
	found := 0
	ix.progress(task, found)
	defer ix.progress(task, -1)
	err = ix.reader.Renames(ctx, append(options, ix.state.head), func(commit string, c history.Change) {
		ix.addRename(commit, c)
		found++
		ix.progress(task, found)
	})
	return err == nil, err
}

// missingSince returns the earliest time of the paths that HEAD lacks, or zero.
func (ix *Index) missingSince(paths map[string]string) (since int64, err error) {
	if len(paths) == 0 {
		return 0, nil
	}
	exists, err := ix.reader.Exist(ix.state.head, slices.Collect(maps.Keys(paths)))
	for path, value := range paths {
		if t := int64(decodeNumber(value)); !exists[path] && (since == 0 || t < since) {
			since = t
		}
	}
	return since, err
}

// addRename keeps a rename for good. It counts while its commit is reachable.
func (ix *Index) addRename(commit string, c history.Change) {
	ix.db.Set(keyRenamedTo+c.Path+"\x00"+commitKey(commit), c.OldPath)
	ix.db.Set(keyRenamedOff+c.OldPath+"\x00"+commitKey(commit), c.Path)
}
