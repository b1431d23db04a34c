package rank_test

import (
	"flag"
	"fmt"
	"os"
	"sort"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/rank"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// rank sorts the hits, and numbers them by their positions in bodies.
func ranked(query string, bodies []*decision.Body) rank.Results {
	ranker := rank.NewRanker(query, 0)
	var positions []int
	for i, body := range bodies {
		if ranker.Add(body) {
			positions = append(positions, i)
		}
	}
	r := ranker.Results()
	for i, hit := range r.Hits {
		r.Hits[i].Candidate = positions[hit.Candidate]
	}
	sort.SliceStable(r.Hits, func(i, j int) bool { return r.Hits[i].Score > r.Hits[j].Score })
	return r
}

func finds(query, text string) bool {
	r := ranked(query, []*decision.Body{{Text: text}})
	return len(r.Hits) == 1 && !r.Partial
}

func TestSpellings(t *testing.T) {
	for _, words := range [][]string{
		{"backoff", "back-off", "Back‑Off", "back off", "BACK_OFF", "backOff", "backoffs"},
		{"cache", "caching", "cached", "Caches"},
		{"retry", "retries", "retried", "retrying"},
		{"use", "using", "used"},
		{"rate limit", "rate-limits", "rate limiting", "rateLimit"},
		{"reseau", "Réseau", "re\u0301seau", "ＲＥＳＥＡＵ"},
		{"Straße", "strasse"},
		{"Łódź", "lodz"},
		{"ΟΔΌΣ", "οδος"},
		{"очередь", "Очереди", "очередей"},
		{"キャッシュ", "ｷｬｯｼｭ"},
		{"node.js", "nodejs"},
	} {
		for _, query := range words {
			for _, word := range words {
				if text := "Choose " + word + ", always"; !finds(query, text) {
					t.Errorf("%q does not find %q", query, text)
				}
			}
		}
	}
}

func TestWithinText(t *testing.T) {
	for _, c := range []struct {
		query, text string
		want        bool
	}{
		{"缓存", "在内存中缓存结果", true},
		{"redis", "不使用Redis缓存", true},
		{"使用Redis", "不使用Redis缓存", true},
		{"再試行", "三回まで再試行する", true},
		{"캐시", "메모리에 캐시를 둔다", true},
		{"แคช", "ใช้แคชในหน่วยความจำ", true},
		{"server", "Keep one HTTPServer", true},
		{"postgres", "Move to PostgreSQL", true},
		{"was Redis already ruled out?", "Redis's licence", true},
		{"have we considered using Redis?", "Redis", true},
		{"rejected promises", "Await promises", false},
		{"oauth", "Sign in with OAuth2", true},
		{"sqlite", "Café on sqlite3", true},
		{"oauth2", "Sign in with OAuth1", false},
		{"95", "Watch p95", false},
		{"c++", "Write it in C++", true},
		{"c++", "Write it in C", false},
		{"c", "Write it in C#", false},
		{"redis", "red is the colour", false},
		{"redis", "redistribute it", false},
		{"format", "for mat", false},
		{"ache", "cache", false},
		{"存缓", "在内存中缓存结果", false},
		{"?!", "anything", false},
	} {
		if finds(c.query, c.text) != c.want {
			t.Errorf("%q in %q: want %v", c.query, c.text, c.want)
		}
	}
}

func TestRanking(t *testing.T) {
	bodies := []*decision.Body{
		{Text: "Poll", Because: "a queue would need a worker"},
		{Text: "Write files", Rejected: []decision.Rejection{{Option: "a worker queue", WhyNot: "one more queue to run"}}},
		{Text: "Bound the queue"},
		{Text: "Authenticate every worker"},
	}
	for query, want := range map[string]string{
		"queue":        "2 1 0 false",
		"worker queue": "1 0 false",
		"queue kafka":  "2 1 0 true",
		"auth":         "3 true",
		"kafka":        "false",
	} {
		r, got := ranked(query, bodies), ""
		for _, hit := range r.Hits {
			got += fmt.Sprint(hit.Candidate, " ")
		}
		if got += fmt.Sprint(r.Partial); got != want {
			t.Errorf("%q gave %s, want %s", query, got, want)
		}
	}
	want := []rank.Match{{Field: "rejected", Text: "a worker queue: one more queue to run"}}
	if d := cmp.Diff(want, ranked("queue", bodies).Matches(bodies[1]), cmpopts.IgnoreUnexported(rank.Match{})); d != "" {
		t.Error(d)
	}
}

func TestExcerptShowsTheMatch(t *testing.T) {
	for before := range 60 {
		body := decision.Body{Because: strings.Repeat("some ", before) + "needle" + strings.Repeat(" words", 40)}
		got := ranked("needle", []*decision.Body{&body}).Excerpt(body.Because, 80)
		if !strings.Contains(got, "needle") || len([]rune(got)) > 82 {
			t.Errorf("after %d words: %q", before, got)
		}
	}
}

func TestTextFindsItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "word " + rapid.OneOf(rapid.StringN(0, 20, -1), rapid.StringMatching(`[a-cA-Cs +#'._é語-]{0,12}`)).Draw(t, "text")
		if !finds(text, text) {
			t.Fatalf("%q does not find itself", text)
		}
	})
}

func BenchmarkRank(b *testing.B) {
	bodies := make([]*decision.Body, 10000)
	for i := range bodies {
		bodies[i] = &decision.Body{
			Text:     fmt.Sprintf("Retry call %d three times with a fixed delay", i),
			Because:  "the gateway already rate-limits, and its older regions never say when to come back",
			Rejected: []decision.Rejection{{Option: "exponential back-off", WhyNot: "pushes p95 past 800 ms"}},
		}
	}
	for b.Loop() {
		ranked("retries backoff", bodies)
	}
}

func TestPhrases(t *testing.T) {
	for text, want := range map[string]bool{
		"A Merge-Commit here": true, "merge\ncommit.": true, "merge commits": false, "emerge commit": false,
		"commit the merge": false, "merge, commit": false, "merge, commit and merge commit": true,
	} {
		if got := finds(`"merge commit"`, text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
	r := ranked(`"one two" "three four"`, []*decision.Body{{Text: "one two four three"}, {Text: "one two", Because: "three four"}})
	if len(r.Hits) != 1 || r.Hits[0].Candidate != 1 || r.Partial {
		t.Errorf("got %+v", r.Hits)
	}
}
