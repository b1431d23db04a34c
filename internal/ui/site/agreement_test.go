//go:build e2e && unix

package site

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/why"
)

// The page has its own copies of the ranker and of the rule for paths. These tests hold them to the SDK's answers.

// vocabulary has something for each rule of the ranker. A tilde stands for a space.
const vocabulary = `retry retries retried retrying cache caching cached Caches backoff back-off backOff back_off back~off back off
	SQLite sqlite3 node:sqlite OAuth2 oauth p95 HTTPServer server servers rate~limit rate-limits limiting C++ C# C user's users
	the of is not was why did use used using already ruled~out rule considered redis red~is index indexes indexing generous general
	Réseau reseau Straße strasse Łódź ΟΔΌΣ οδος ＲＥＴＲＹ İzmir очередь Очереди очередей была былой 使用本地缓存保存会话 缓存 キャッシュ ｷｬｯｼｭ
	캐시를 캐시 कैश שָׁלוֹם שלום 404 #61 v1.2.3 done. first, (second) … 😀 queue queuing queued lock locks locking unlock deadlock`

type dice struct{ *rand.Rand }

// text returns from one to most words.
func (d dice) text(most int) string {
	all := strings.Fields(vocabulary)
	words := make([]string, 1+d.IntN(most))
	for i := range words {
		words[i] = strings.ReplaceAll(all[d.IntN(len(all))], "~", " ")
	}
	return strings.Join(words, " ")
}

// query returns some words: any, or some that stand together in a decision. They may be quoted, or cut short.
func (d dice) query(all []decision.Decision) string {
	from := all[d.IntN(len(all))]
	words := strings.Fields(from.Because)
	together := strings.Join(words[max(0, len(words)-3):], " ")
	begun := []rune(d.text(2))
	choices := []string{d.text(1), d.text(2), d.text(5), together, `"` + together + `"`, `"` + d.text(2) + `" ` + d.text(1), string(begun[:len(begun)*3/4]), "#" + from.ID}
	return choices[d.IntN(len(choices))]
}

func randomRecord(t *testing.T, d dice) *gittest.Repo {
	repo := gittest.New(t)
	for commit := range 8 {
		var trailers strings.Builder
		for i := range 10 {
			fmt.Fprintf(&trailers, "Why: %s\nWhy-Because: %s\nWhy-Id: id%d%d000000\n", d.text(4), d.text(1+i*i*2), i, commit)
			optional := []string{"Rejected: " + d.text(2) + ": " + d.text(6), "Constraint: " + d.text(5), "Warn: " + d.text(3), fmt.Sprintf("Supersedes: id%d%d000000", i, commit/2)}
			fmt.Fprintf(&trailers, "Why-%s\n", optional[d.IntN(len(optional))])
		}
		t.Setenv("GIT_AUTHOR_DATE", fmt.Sprintf("2026-03-0%dT12:00:00Z", 1+commit))
		repo.Write("a", fmt.Sprint(commit))
		repo.Commit("Change\n\n" + trailers.String())
	}
	return repo
}

func open(t *testing.T, repo *gittest.Repo) *why.Repo {
	opened, err := why.Open(t.Context(), repo.Dir, why.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

func logOf(t *testing.T, repo *why.Repo, paths ...string) (all []decision.Decision) {
	for d, err := range repo.Log(t.Context(), why.Filter{All: true, Paths: paths}) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, d)
	}
	return all
}

func idOf(d decision.Decision) string { return d.ID }

func TestPageRanksAsSearchDoes(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 2))}
	repo := open(t, randomRecord(t, d))
	all := logOf(t, repo)
	b, compared := visit(t, all, ""), 0
	for range 250 {
		query := d.query(all)
		if !strings.ContainsFunc(query, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit) }) {
			continue
		}
		result, err := repo.Search(t.Context(), why.SearchRequest{Words: query, Limit: len(all), SkipStale: true, SkipCommits: true})
		if err != nil {
			t.Fatal(err)
		}
		want, got := lists.Map(result.Decisions, func(f why.Found) string { return f.ID }), b.lists("q", query)
		if result.Partial && !strings.Contains(b.eval(`document.querySelector(".remark")?.textContent`), "The nearest") {
			// Some have all of the words literally. The page then leaves out those that have not.
			want = lists.Filter(want, func(id string) bool { return slices.Contains(got, id) })
		}
		if len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
			t.Errorf("%s: the page lists\n%v, and search\n%v", query, got, want)
		}
		compared += len(want)
	}
	if compared < 2000 {
		t.Errorf("only %d hits were compared", compared)
	}
}

func TestPageFindsTitlesPhrasesAndIDs(t *testing.T) {
	const inTitle, inReason, inPath = "Index in SQLite", "Cache on the write path", "Write to one path"
	b := visit(t, []decision.Decision{
		{ID: "r-path", Text: inPath, Files: []string{"sqlite.go"}, Status: decision.Active, Date: day(3)},
		{ID: "r-reason", Text: inReason, Because: "SQLite is slow", Status: decision.Active, Date: day(2)},
		{ID: "r-title", Text: inTitle, Status: decision.Active, Date: day(1)},
	}, "")
	b.press("/").types("SQLite").reads("h3", inTitle, inReason, inPath)
	b.press("Escape /").types("sqli").reads("h3", inTitle, inReason, inPath)
	b.press("Escape /").types("#r-reason").reads("h3", inReason).reads("mark", "#r-reason")
	b.press("Escape /").types("“write path”").reads("h3", inReason).reads("mark", "write path")
	b.press("Escape /").types("index kafka").reads("h3", inTitle).shows(textsOf(".remark")+`.includes("The nearest")`, "true")
}

func TestPageFiltersAsLogDoes(t *testing.T) {
	files := strings.Fields("src/hooks/a.ts src/hooks/b.js src/hooks/deep/c.ts src/hooksmith.ts src/main.go docs/src/a.md app/[id]/page.tsx README.md")
	globs := strings.Fields("src/** **/*.ts *.md /*.md src/*.go src/*/ hooks/ hooks a.?s src/**/c.* **/src/* [ab].* [^a].js *a*b*c [ !*.md src/ho**")
	folders := strings.Fields("src src/hooks src/hooks/deep docs app")
	repo := gittest.New(t)
	for _, file := range files {
		repo.Write(file, "the first line of "+file+"\n")
	}
	message := "Begin\n\n"
	for key, paths := range map[string][]string{"File": slices.Concat(files, folders), "Glob": globs} {
		for _, path := range paths {
			message += fmt.Sprintf("Why: About the %s %s\nWhy-%[1]s: %[2]s\n", key, path)
		}
	}
	repo.Commit(message)
	repo.Git("commit", "--allow-empty", "-m", "Agree\n\nWhy: About the project\nWhy-File: .")
	opened := open(t, repo)
	all := logOf(t, opened)
	asked := slices.Concat(files, folders, strings.Fields("src/hooks/new.ts elsewhere/x.md src/hook **/*.ts src/** *.js src/*.go"))
	agreesWithLog(t, visit(t, all, ""), opened, asked)

	repo.Git("mv", "src/hooks/b.js", "docs/b.js")
	repo.Commit("Move")
	repo.Write("src/hooks/b.js", "another file\n")
	repo.Commit("Begin anew\n\nWhy: About the new file")
	all = logOf(t, opened)
	locations, err := opened.Locate(t.Context(), why.LocateRequest{IDs: lists.Map(all, idOf), Committed: true})
	if err != nil {
		t.Fatal(err)
	}
	agreesWithLog(t, visitContent(t, Content{Decisions: all, Locations: locations}, ""), opened, append(files, "docs/b.js", "docs"))
}

func agreesWithLog(t *testing.T, b *tab, repo *why.Repo, paths []string) {
	t.Helper()
	const titles = `[...document.querySelectorAll("h3")].map(e => e.textContent).join("|")`
	for _, path := range paths {
		logged := logOf(t, repo, filepath.Join(repo.Root(), path))
		want, got := sorted(lists.Map(logged, idOf)), sorted(b.lists("path", path))
		if !slices.Equal(got, want) {
			t.Errorf("%s: the page lists %q, and log %q", path, b.eval(titles), lists.Map(logged, phrase.Caption))
		}
		b.shows(`document.querySelector("#paths [aria-current] small").textContent`, fmt.Sprint(len(want)))
	}
}
