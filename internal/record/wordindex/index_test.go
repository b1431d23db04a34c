package wordindex

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/rank"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

var past, future = time.Time{}, time.Now().Add(time.Hour)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// advanced returns the index in dir, advanced until the deadline and saved.
func advanced(t *testing.T, repo *gittest.Repo, dir string, deadline time.Time) *Index {
	t.Helper()
	git, err := gitx.Open(t.Context(), repo.Dir)
	must(t, err)
	reader := history.NewReader(t.Context(), git)
	t.Cleanup(reader.Close)
	refs, err := history.ReadRefs(t.Context(), git)
	must(t, err)
	ix := Open(dir, reader, refs)
	t.Cleanup(ix.Close)
	must(t, ix.Advance(t.Context(), deadline, deadline))
	ix.Save()
	return ix
}

func scores(ix *Index, question string) map[string]float64 {
	found := map[string]float64{}
	for _, hit := range ix.Search(rank.Terms(question), 1000, func(string) bool { return true }).Hits {
		found[hit.ID] = hit.Score
	}
	return found
}

func TestEveryPartOfACommitIsSearched(t *testing.T) {
	repo := gittest.New(t)
	commit := func(message, path, text string) string {
		repo.Write(path, text)
		return repo.Commit(message)
	}
	inLines := commit("Begin with it", "one.py", "walrusCount = 1\n")
	inPath := commit("Carry on further", "walrus é/two.py", "limit = 2\n")
	inBody := commit("Count to three\n\nWalruses swim.", "three.py", "limit = 3\n")
	inSubject := commit("Feed the walrus", "four.py", "limit = 4\n")
	commit("Lock it\n\nReviewed-by: Walrus <dev@example.com>", "package-lock.json", "walrus\n")

	var got []string
	for _, hit := range advanced(t, repo, t.TempDir(), future).Search(rank.Terms("walrus"), 9, func(string) bool { return true }).Hits {
		got = append(got, hit.ID)
	}
	if diff := cmp.Diff([]string{inSubject, inBody, inPath, inLines}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// longHistory adds commits of random words.
func longHistory(t *testing.T, repo *gittest.Repo, random *rand.Rand, count int) {
	words := strings.Fields("walrus gateway retry window ledger socket refund parser")
	some := func() string { return words[random.IntN(len(words))] + " " + words[random.IntN(len(words))] }
	var stream strings.Builder
	for i := range count {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Dev <dev@example.com> %d +0000\ndata <<END\n%s\n\n%s\nEND\n", 1e9+i, some(), some())
		if i == 0 {
			stream.WriteString("from refs/heads/main^0\n")
		}
		fmt.Fprintf(&stream, "M 644 inline %s\ndata <<END\n%s\nEND\n", some(), some())
	}
	git, err := gitx.Open(t.Context(), repo.Dir)
	must(t, err)
	_, err = git.Do(t.Context(), gitx.Command{Args: []string{"fast-import", "--quiet"}, Stdin: strings.NewReader(stream.String())})
	must(t, err)
}

func TestAdvancingInTurnsEqualsBuildingAtOnce(t *testing.T) {
	repo, random, dir := gittest.New(t), rand.New(rand.NewPCG(1, 2)), t.TempDir()
	repo.Write("a", "a\n")
	repo.Commit("Begin")
	longHistory(t, repo, random, 3*alwaysRead)
	if ix := advanced(t, repo, dir, past); ix.HasAllMessages() || len(scores(ix, "walrus")) == 0 {
		t.Fatalf("without time, the index has %d commits", ix.Commits())
	}
	for _, count := range []int{1, 7, 2 * alwaysRead} {
		longHistory(t, repo, random, count)
		advanced(t, repo, dir, past)
	}
	inTurns, atOnce := advanced(t, repo, dir, future), advanced(t, repo, t.TempDir(), future)
	for _, question := range []string{"walrus", "retry window", "begin"} {
		if diff := cmp.Diff(scores(atOnce, question), scores(inTurns, question), cmpopts.EquateApprox(1e-4, 0)); diff != "" {
			t.Errorf("%s (-at once +in turns):\n%s", question, diff)
		}
	}
}

func TestACommitThatCannotBeReadStopsNoOther(t *testing.T) {
	repo := gittest.New(t)
	var commits []string
	for _, word := range []string{"walrus", "gateway", "ledger"} {
		repo.Write("a.py", word+"\n")
		repo.Commit("Write")
		repo.Write(word+".py", "use_"+word+"_socket\n")
		commits = append(commits, repo.Commit("Go on"))
	}
	repo.Git("read-tree", "--empty") // or git would take the file from the work tree
	blob := repo.Git("rev-parse", "HEAD:gateway.py")
	must(t, os.Remove(filepath.Join(repo.Dir, ".git", "objects", blob[:2], blob[2:])))

	ix := advanced(t, repo, t.TempDir(), future)
	found := scores(ix, "socket")
	if !ix.IsComplete() || len(found) != 2 || found[commits[0]] == 0 || found[commits[2]] == 0 {
		t.Errorf("complete: %t; of %v it finds %v", ix.IsComplete(), commits, found)
	}
}
