package index

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

var today = time.Date(2030, 6, 1, 0, 0, 0, 0, time.UTC)

// repo is a scratch repository with a cache that advances as it changes.
type repo struct {
	*gittest.Repo
	t     testing.TB
	cache string
	files int
}

func newRepo(t testing.TB) *repo {
	r := &repo{Repo: gittest.New(t), t: t, cache: t.TempDir()}
	r.commit("")
	return r
}

// record writes a decision with more keys, each given without its "Why-".
func record(id string, keys ...string) string {
	text := fmt.Sprintf("Why: Choose %s\nWhy-Id: %s\n", id, id)
	for _, key := range keys {
		text += "Why-" + key + "\n"
	}
	return text
}

// commit adds a file, with these trailers.
func (r *repo) commit(trailers ...string) string {
	r.files++
	name := fmt.Sprintf("file%d", r.files)
	r.Write(name, "the content of "+name+"\n")
	r.Write(".git/message", "Add "+name+"\n\n"+strings.Join(trailers, ""))
	r.Git("add", name)
	r.Git("commit", "-qF", ".git/message")
	return r.Git("rev-parse", "HEAD")
}

func (r *repo) note(ref, commit, text string) {
	r.Write(".git/message", text)
	r.Git("notes", "--ref", ref, "add", "-fF", ".git/message", commit)
}

// with lends the index as it is brought up to date in a cache.
func (r *repo) with(cache string, use func(*Index)) {
	r.t.Helper()
	git, err := gitx.Open(r.t.Context(), r.Dir)
	if err != nil {
		r.t.Fatal(err)
	}
	reader := anchor.NewReader(history.NewReader(r.t.Context(), git))
	defer reader.Close()
	refs, err := history.ReadRefs(r.t.Context(), git)
	if err != nil {
		r.t.Fatal(err)
	}
	ix, err := Open(r.t.Context(), reader, refs, Options{Dir: cache})
	if err != nil {
		r.t.Fatal(err)
	}
	defer ix.Close()
	use(ix)
}

// view is all that an index answers without a path.
type view struct {
	Entries           []*Entry
	Newest            []Ref
	Suspects, Unnoted []string
	Damages           []Damage
	InForce           int
	Digest            uint64
}

func (r *repo) view(cache string) (v view) {
	r.t.Helper()
	r.with(cache, func(ix *Index) {
		v = view{
			Entries: slices.Collect(ix.Entries("")), Newest: slices.Collect(ix.Newest()), Damages: slices.Collect(ix.Damages()),
			Suspects: slices.Collect(ix.keys(keySuspect)), Unnoted: slices.Collect(ix.keys(keyUnnoted)),
			InForce: ix.InForce(today), Digest: ix.Digest(),
		}
	})
	return v
}

// advance checks that the cache, once advanced, answers as one that is built
// afresh in the smallest batches.
func (r *repo) advance() view {
	r.t.Helper()
	advanced := r.view(r.cache)
	defer func(usual int) { batchSize = usual }(batchSize)
	batchSize = 1
	if diff := cmp.Diff(r.view(r.t.TempDir()), advanced, cmp.AllowUnexported(Entry{}, Copy{}, Ref{}), cmpopts.IgnoreTypes(clues{})); diff != "" {
		r.t.Fatalf("(-afresh +advanced):\n%s", diff)
	}
	return advanced
}

// expect checks each decision, given as its id, its status and its successors.
func (r *repo) expect(want ...string) view {
	r.t.Helper()
	v := r.advance()
	var got []string
	for _, e := range v.Entries {
		got = append(got, strings.Join(append([]string{e.ID, string(e.Status(today))}, e.SupersededBy...), " "))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.t.Fatalf("(-want +got):\n%s", diff)
	}
	return v
}
