package anchor

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// commits makes one commit of each set of files, and returns the last.
func commits(t *testing.T, versions ...map[string]string) (*Reader, string) {
	repo := gittest.New(t)
	var last string
	for _, files := range versions {
		for path, text := range files {
			repo.Write(path, text)
		}
		last = repo.Commit("Change")
	}
	reader := history.NewReader(t.Context(), must(gitx.Open(t.Context(), repo.Dir)))
	t.Cleanup(reader.Close)
	return NewReader(reader), last
}

const (
	banner   = "banner = greet(customer)\n"
	settings = "retries = 3\nregion = north\ncurrency = euro\n"
	timeout  = "timeout_seconds = 30\n"
	weigh    = "def weigh(parcels):\n    return sum(parcel.grams for parcel in parcels)\n"
)

func TestARecordWithoutRangesCoversWhatWasWritten(t *testing.T) {
	before := map[string]string{"a.py": banner + settings, "b.py": weigh + "other = 1\n"}
	for name, test := range map[string]struct {
		after map[string]string
		files []decision.File
		want  Lines
	}{
		"a moved line":                 {map[string]string{"a.py": settings + timeout + banner}, nil, Lines{4: Exact}},
		"a reformatted line":           {map[string]string{"a.py": "banner = greet(\n  customer)\n" + settings + timeout}, nil, Lines{6: Exact}},
		"lines from another file":      {map[string]string{"a.py": banner + settings + timeout + weigh, "b.py": "other = 1\n"}, nil, Lines{5: Exact}},
		"nothing but a move":           {map[string]string{"a.py": settings + banner}, nil, Lines{4: Exact}},
		"a move, and work elsewhere":   {map[string]string{"a.py": settings + banner, "c.py": timeout}, nil, Lines{}},
		"a move in the one file named": {map[string]string{"a.py": settings + banner, "c.py": timeout}, []decision.File{{Path: "a.py"}}, Lines{4: Exact}},
	} {
		t.Run(name, func(t *testing.T) {
			reader, commit := commits(t, before, test.after)
			equal(t, test.want, must(reader.Find(decision.Anchors{Files: test.files}, commit, "a.py")).Lines)
		})
	}
}

func TestTallies(t *testing.T) {
	reader, commit := commits(t, map[string]string{"a.py": banner + settings}, map[string]string{"a.py": settings + timeout + banner})
	for name, test := range map[string]struct {
		lines []string
		want  Lines
	}{
		"of the written lines":                     {[]string{timeout}, Lines{4: Exact}},
		"of the added lines, as the first release": {[]string{timeout, banner}, Lines{4: Exact, 5: Exact}},
		"of other lines":                           {[]string{banner}, Lines{4: Unsure}},
	} {
		t.Run(name, func(t *testing.T) {
			a := decision.Anchors{Files: []decision.File{{Path: "."}}, Abridged: source.Tally(source.Keys(test.lines))}
			equal(t, test.want, must(reader.Find(a, commit, "a.py")).Lines)
		})
	}
}

func TestEditedLinesStayEditedWhereverTheyDrift(t *testing.T) {
	reader, commit := commits(t, map[string]string{"a.py": banner}, map[string]string{"a.py": banner + timeout})
	change := must(reader.ChangeOf(commit))
	var draft Draft
	draft.AddEdited("a.py", must(change.Delta("a.py")), []int{2})
	record := must(draft.Note(change, decision.Record{}))
	equal(t, []decision.Span{{From: 2, To: 2, Hash: "000000"}}, record.Files[0].Spans)
	equal(t, Lines{2: Altered}, must(reader.Find(record.Anchors, commit, "a.py")).Lines)

	reader, commit = commits(t, map[string]string{"a.py": settings + banner}, map[string]string{"a.py": settings + banner + timeout})
	equal(t, Lines{5: Altered}, must(reader.Find(record.Anchors, commit, "a.py")).Lines)
}

func TestPrintsPreferCodeToComments(t *testing.T) {
	f := &compare.File{Path: "a.go", Lines: []string{"// Copyright the authors", "}", "limit := 5", "// All rights reserved"}}
	equal(t, []string{Print(f, 3)}, Prints(f, []int{1, 2, 3, 4}, 1))
	equal(t, []string{Print(f, 1)}, Prints(f, []int{1, 2}, 5))
	equal(t, []string{Print(f, 2)}, Prints(f, []int{2}, 5))
}
