package status

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/notes"
)

// unpublishedProblems names the decisions whose commits a remote has, but whose
// notes it lacks. Finding them takes several processes, so the answer is kept
// until something that it depends on moves.
func unpublishedProblems(ctx context.Context, s *snapshot.Snapshot, remote transport.Remote, held []string) ([]Problem, error) {
	branches, err := remote.Stamp(ctx)
	if err != nil {
		return nil, err
	}
	local := cmp.Or(s.Refs.IDs[notes.Ref], s.Refs.IDs[notes.BackupRef])
	key := sha256.Sum256(fmt.Appendln(nil, cacheLayout, remote, remote.SeenIn, branches, s.Refs.Head, local, s.FetchedTips(), s.Unwritten, held))
	file := cache.File(s.Private("cache", fmt.Sprintf("unpublished-%.6x", sha256.Sum256([]byte(remote.Ref)))))
	var problems []Problem
	describe := func(c *cache.Codec) { cache.Slice(c, &problems, func(p *Problem) { p.describe(c) }) }
	if !file.Get(string(key[:]), describe) {
		missing, err := findMissing(ctx, s, remote, local, held)
		if err != nil {
			return nil, err
		}
		problems = wordMissing(missing, remote)
		if !s.Index.Damaged() {
			_ = file.Put(string(key[:]), describe) // it can be found again
		}
	}
	for i := range problems {
		problems[i].harmless = problems[i].harmless || s.IsPublishing()
	}
	return problems, nil
}

// wordMissing names the newest few, and counts the others.
func wordMissing(missing map[string]missingRecord, remote transport.Remote) (problems []Problem) {
	all := slices.SortedFunc(maps.Values(missing), func(a, b missingRecord) int {
		return cmp.Or(b.Date.Compare(a.Date), cmp.Compare(a.ID, b.ID))
	})
	all = slices.DeleteFunc(all, func(m missingRecord) bool { return m.derived })
	if derived := len(missing) - len(all); derived > 0 {
		text := fmt.Sprintf("%s lacks the notes that were worked out here for %s; your next push sends them", remote, phrase.Count(derived, "decision"))
		problems = append(problems, Problem{Problem: text, Fix: "git why sync", harmless: true})
	}
	for _, m := range all[:min(len(all), mostOfAKind)] {
		subject := fmt.Sprintf("the decision %s (%s)", m.ID, textfile.Shorten(m.Text, 50))
		if m.Retires != "" {
			subject = "the retirement of the decision " + m.Retires
		} else if m.outdated {
			subject = "a change to " + subject
		}
		text := fmt.Sprintf("%s is not published, although %s has its commit %s", subject, remote, phrase.Short(m.commit))
		problems = append(problems, problem(text, "git why sync"))
	}
	if more := len(all) - mostOfAKind; more > 0 {
		text := fmt.Sprintf("%s has the commits, but not the notes, of %s", remote, phrase.Count(more, "more decision"))
		problems = append(problems, problem(text, "git why sync"))
	}
	return problems
}
