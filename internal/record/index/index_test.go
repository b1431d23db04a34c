package index

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestStatuses(t *testing.T) {
	r := newRepo(t)
	r.commit(record("aaaa1"), record("bbbb1"), record("cccc1", "Expires: 2030-05-31"), record("dddd1", "Expires: 2030-06-01"))
	equal(t, "in force", r.expect("aaaa1 active", "bbbb1 active", "cccc1 expired", "dddd1 active").InForce, 3)

	r.commit(record("eeee1", "Supersedes: aaaa"), record("ffff1", "Retires: bbbb1", "Because: it is gone"))
	v := r.expect("aaaa1 superseded eeee1", "bbbb1 retired", "cccc1 expired", "dddd1 active", "eeee1 active")
	equal(t, "in force", v.InForce, 2)
	equal(t, "the reason", v.Entries[1].RetiredBecause, "it is gone")

	r.Git("reset", "-q", "--hard", "HEAD~")
	r.expect("aaaa1 active", "bbbb1 active", "cccc1 expired", "dddd1 active")
}

func TestDoubtfulLinksAreSuspect(t *testing.T) {
	r := newRepo(t)
	r.commit(record("bbbb1", "Supersedes: aaaa"))
	equal(t, "an unknown id", r.expect("bbbb1 active").Suspects, []string{"bbbb1"})
	r.commit(record("aaaa1"))
	equal(t, "a known one", r.expect("aaaa1 superseded bbbb1", "bbbb1 active").Suspects, nil)
	r.commit(record("aaaa2"))
	equal(t, "an ambiguous one", r.expect("aaaa1 active", "aaaa2 active", "bbbb1 active").Suspects, []string{"bbbb1"})
	r.commit(record("cccc1", "Supersedes: bbbb1"), record("cccc2", "Supersedes: bbbb1"))
	r.expect("aaaa1 active", "aaaa2 active", "bbbb1 superseded cccc1 cccc2", "cccc1 active", "cccc2 active")
}

func TestTheNewestOfACycleStaysInForce(t *testing.T) {
	r := newRepo(t)
	r.commit(record("aaaa1", "Supersedes: cccc1"), record("dddd1"))
	middle := r.commit(record("bbbb1", "Supersedes: aaaa1, dddd1"))
	r.commit(record("cccc1", "Supersedes: bbbb1"))
	v := r.expect("aaaa1 superseded bbbb1", "bbbb1 superseded cccc1", "cccc1 active", "dddd1 superseded bbbb1")
	equal(t, "suspects", v.Suspects, []string{"cccc1"})

	r.Git("revert", "--no-edit", middle)
	r.expect("aaaa1 active", "bbbb1 reverted", "cccc1 superseded aaaa1", "dddd1 active")
}

func TestReverts(t *testing.T) {
	r := newRepo(t)
	r.commit(record("aaaa1"))
	r.commit(record("bbbb1", "Supersedes: aaaa1"))
	r.Git("revert", "--no-edit", "HEAD")
	r.expect("aaaa1 active", "bbbb1 reverted")
	r.Git("revert", "--no-edit", "HEAD")
	r.expect("aaaa1 superseded bbbb1", "bbbb1 active")
	r.Git("reset", "-q", "--hard", "HEAD~")
	r.expect("aaaa1 active", "bbbb1 reverted")

	r.Git("commit", "-q", "--amend", "-m", `Revert "Add file3"`) // its subject and its change must tell
	r.expect("aaaa1 active", "bbbb1 reverted")
	r.Git("reset", "-q", "--hard", "HEAD~")
	r.Git("rm", "-q", "file1")
	r.Git("commit", "-qm", `Revert "Add file3"`)
	r.expect("aaaa1 superseded bbbb1", "bbbb1 active")
}

func TestRevertingAMergeRevertsItsBranch(t *testing.T) {
	r := newRepo(t)
	r.Git("switch", "-qc", "topic")
	r.commit(record("bbbb1"))
	r.Git("switch", "-q", "main")
	r.commit(record("aaaa1"))
	r.expect("aaaa1 active")
	r.Git("merge", "-q", "topic")
	r.Git("revert", "--no-edit", "-m1", "HEAD")
	r.expect("aaaa1 active", "bbbb1 reverted")
}

func TestNotesAndMessagesMergeByID(t *testing.T) {
	r := newRepo(t)
	commit := r.commit(record("aaaa1"))
	equal(t, "without a note", r.expect("aaaa1 active").Unnoted, []string{"aaaa1"})

	r.note("why", commit, record("aaaa1", "Because: it is simple", "Revision: 1")+"\nsome prose\n")
	r.note("remotes/origin/why", commit, record("bbbb1"))
	r.note("commitlore", commit, "Record-Id: r-cccc01\n")
	r.note("commits", commit, record("dddd1"))
	v := r.expect("aaaa1 active", "bbbb1 active", "r-cccc01 active")
	equal(t, "the body", v.Entries[0].Because, "it is simple")
	for i, want := range []Marks{InMessage | InNote, InNote, Foreign} {
		equal(t, "the marks", v.Entries[i].Copies[0].Marks, want)
	}
	equal(t, "damage", v.Damages, []Damage{{"the note on " + commit[:7] + " holds text that is not a record", commit}})

	r.Git("update-ref", "-d", "refs/notes/remotes/origin/why")
	r.Git("notes", "--ref=why", "remove")
	equal(t, "damage", r.expect("aaaa1 active", "r-cccc01 active").Damages, nil)
}

func TestWhatIsAssumedIsNotSaved(t *testing.T) {
	r := newRepo(t)
	r.commit(record("aaaa1"))
	r.with(r.cache, func(ix *Index) {
		queued := decision.Record{ID: "bbbb1", Body: decision.Body{Text: "Choose again", Supersedes: []string{"aaaa1"}}}
		if err := ix.Assume(t.Context(), Assumed{Queued: []decision.Record{queued}}); err != nil {
			t.Fatal(err)
		}
		equal(t, "the old one", ix.Entry("aaaa1").Status(today), decision.Superseded)
		equal(t, "the new one", ix.Entry("bbbb1").Status(today), decision.Pending)
	})
	r.expect("aaaa1 active")
}

func TestAnUnwritableCacheChangesNoAnswer(t *testing.T) {
	r := newRepo(t)
	r.commit(record("aaaa1"), record("bbbb1", "Supersedes: aaaa1"))
	r.cache = filepath.Join(os.DevNull, "cache")
	r.expect("aaaa1 superseded bbbb1", "bbbb1 active")
}

func TestAdvancingEqualsBuildingAfresh(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r, random := newRepo(t), rand.New(rand.NewPCG(seed, 0))
			id := func() string { return fmt.Sprintf("id%03d", random.IntN(12)) }
			some := func() string {
				return record(id(), []string{"Supersedes: ", "Supersedes: ", "Retires: "}[random.IntN(3)]+id())
			}
			commits := []string{r.commit(record(id()))}
			old := func() string { return commits[random.IntN(len(commits))] }
			moves := []func(){
				func() { commits = append(commits, r.commit(some())) },
				func() { commits = append(commits, r.commit(record(id()), some())) },
				func() { r.note("why", old(), some()) },
				func() { r.Git("reset", "-q", "--hard", old()) },
				func() { r.Git("switch", "-qC", fmt.Sprint("branch", random.IntN(3)), old()) },
				func() { r.Git("merge", "-q", "-sours", old()) },
				func() { commits = append(commits, r.commit("This reverts commit "+old()+".")) },
			}
			seen := map[decision.Status]bool{}
			for range 25 {
				moves[random.IntN(len(moves))]()
				for _, e := range r.advance().Entries {
					seen[e.status] = true
				}
			}
			if len(seen) < 2 {
				t.Errorf("the moves led only to %v", seen)
			}
		})
	}
}

// BenchmarkManyRecords builds the index of one commit. Four times the records
// should take four times as long.
func BenchmarkManyRecords(b *testing.B) {
	id := func(n int) string { return fmt.Sprintf("r-%06d", n) }
	for name, write := range map[string]func(n, of int) string{
		"unrelated":    func(n, _ int) string { return record(id(n)) },
		"without ids":  func(n, _ int) string { return "Why: Choose " + id(n) + "\nWhy-Because: it is simple\n" },
		"one id":       func(n, _ int) string { return record(id(0), "File: "+id(n)) },
		"one file":     func(n, _ int) string { return record(id(0), fmt.Sprint("File: file1:", 2*n+1)) },
		"one target":   func(n, _ int) string { return record(id(n), "Supersedes: "+id(0)) },
		"lost targets": func(n, of int) string { return record(id(n), "Supersedes: "+id(of+n)) },
		"a cycle":      func(n, of int) string { return record(id(n), "Supersedes: "+id((n+of-1)%of)) },
		"folded":       func(n, _ int) string { return strings.Repeat("Why: Choose", 1-min(n, 1)) + " one more line of text\n" },
		"foreign":      func(n, _ int) string { return "\nSome prose.\n\nRecord-Id: " + id(n) + "\n" },
		"foreign alike": func(n, _ int) string {
			return "\nRecord-Id: " + id(0) + "\nLimit: " + id(n) + "\nWarn: " + id(n) + "\n"
		},
	} {
		for _, count := range []int{5000, 20_000} {
			b.Run(fmt.Sprint(name, " ", count), func(b *testing.B) {
				var records []string
				for n := range count {
					records = append(records, write(n, count))
				}
				r := newRepo(b)
				commit := r.commit(records...)
				slices.Reverse(records)
				r.note("why", commit, strings.Join(records, ""))
				for b.Loop() {
					r.with(b.TempDir(), func(ix *Index) { ix.OnCommit(commit) })
				}
			})
		}
	}
}
