package pending

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/sys/lists"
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

func split(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

// claiming returns an item that claims all of a new file.
func claiming(path, text string) Item {
	c := ClaimLines(path, split(text), lists.Range(1, len(split(text))))
	c.Named = false
	record := decision.Record{ID: "abcdefghjk", Body: decision.Body{Text: "Choose"}}
	record.Files = []decision.File{{Path: path}}
	return Item{Record: record, Claims: []Claim{c}}
}

func TestMatch(t *testing.T) {
	const head, limit, delay = "# Copyright the authors\n", "limit = fetch_limit(10)\n", "delay = pick_delay(20)\n"
	for name, test := range map[string]struct {
		path, committed, inWorkTree string
		own                         bool
		// spans is how many the note gets, and open lists the lines that still wait.
		spans int
		open  []int
	}{
		"all of it":                       {path: "a.py", committed: head + limit + delay, own: true, spans: 1},
		"all of it, by someone else":      {path: "a.py", committed: head + limit + delay, spans: 1},
		"a part":                          {path: "a.py", committed: head + limit, inWorkTree: head + limit + delay, own: true, spans: 1, open: []int{3}},
		"edited":                          {path: "a.py", committed: head + limit + "delay = pick_delay(25)\n", own: true, spans: 2},
		"an older draft of a line":        {path: "a.py", committed: head + limit + "delay = pick_delay(5)\n", inWorkTree: head + limit + delay, own: true, spans: 1, open: []int{3}},
		"its comment alone":               {path: "a.py", committed: head + "other = 1\n", own: true, open: []int{1, 2, 3}},
		"renamed":                         {path: "b.py", committed: head + limit + delay, own: true, spans: 1},
		"a part, in another file":         {path: "b.py", committed: head + limit, own: true, open: []int{1, 2, 3}},
		"a copy, while its file is there": {path: "b.py", committed: head + limit + delay, inWorkTree: head + limit + delay, own: true, open: []int{1, 2, 3}},
	} {
		t.Run(name, func(t *testing.T) {
			repo := gittest.New(t)
			it := claiming("a.py", head+limit+delay)
			it.Base = repo.Commit("Start")
			repo.Write(test.path, test.committed)
			commit := repo.Commit("Change")
			if test.inWorkTree != "" {
				repo.Write("a.py", test.inWorkTree)
			}
			reader := anchor.NewReader(history.NewReader(t.Context(), must(gitx.Open(t.Context(), repo.Dir))))
			defer reader.Close()
			draft, rest, err := it.Match(t.Context(), Commit{Change: must(reader.ChangeOf(commit)), Own: test.own})
			if err != nil {
				t.Fatal(err)
			}
			var spans int
			var open []int
			if draft != nil {
				spans = len(draft.Files[0].Spans)
			}
			for _, c := range rest.Claims {
				open = append(open, c.Lines...)
			}
			equal(t, test.spans, spans)
			equal(t, test.open, open)
		})
	}
}

func TestALookAlikeIsNotFollowed(t *testing.T) {
	const charge = "def retry_charge(card):\n    log.info('calling')\n    return gateway.charge(card)\n"
	c := claiming("a.py", charge).Claims[0]
	equal(t, 0, len(c.linksIn(split(strings.NewReplacer("charge", "refund", "card", "order").Replace(charge)))))
	equal(t, 3, len(c.linksIn(split(strings.Replace(charge, "retry_charge", "charge_again", 1)))))
}

func TestAnItemKeepsItsLinesInItsFile(t *testing.T) {
	it := claiming("a.py", "limit = 10\ndelay = 20\n")
	it.Claims[0].Edited = []int{2}
	read := must(decode(must(it.encode())))
	want := map[int]compare.Link{2: {From: 1, To: 1}, 3: {From: 2, To: 2, Edited: true}}
	equal(t, want, read.Claims[0].linksIn(split("first = 1\nlimit = 10\ndelay = 20\n")))
}
