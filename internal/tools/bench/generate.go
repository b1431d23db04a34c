package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/trailer"
)

// The history has 2,000 files in 50 folders. Each commit changes a line in one
// of them, or adds a function with its decision. Every 20th decision supersedes
// an earlier one, and every 5,000th commit renames a file. Of ten decided
// functions, four are later edited, four moved to another file, and one deleted.
const (
	fileCount  = 2000
	askedPath  = "pkg07/file0007.go"
	askedLine  = "43"
	editedPath = "pkg01/file0001.go"
	firstLines = 40
)

// generate returns a copy of the history that is set up for git-why.
func (b *bench) generate() string {
	origin := filepath.Join(cmp.Or(b.dir, b.scratch), fmt.Sprintf("history-%d-%d.git", b.commits, b.decisions))
	if _, err := os.Stat(origin); err != nil {
		b.sh(b.scratch, "git init -q --bare "+origin)
		b.fastImport(origin, func(w io.Writer) { newGenerator(w).write(b.commits, b.decisions) })
		b.sh(origin, "git repack -adfq --window=3 --threads=2")
	}
	work := filepath.Join(b.scratch, "large")
	b.sh(b.scratch, "git clone -q "+origin+" large && cd large && git why init --yes && git why export && git add -A && git commit -qm 'Set up'")
	events := slices.Repeat([]ledger.Event{{Time: time.Now(), Type: ledger.Edited, Agent: "claude", Session: "old", Path: askedPath}}, 1000)
	for n := 0; n < b.events && b.err == nil; n += len(events) {
		b.err = ledger.Ledger(filepath.Join(work, ".git", "why", "ledger")).Append(events...)
	}
	return work
}

func (b *bench) fastImport(dir string, write func(io.Writer)) {
	cmd := exec.Command("git", "fast-import", "--quiet")
	cmd.Dir, cmd.Env, cmd.Stderr = dir, b.env, os.Stderr
	in, err := cmd.StdinPipe()
	if b.err = cmp.Or(b.err, err, cmd.Start()); b.err == nil {
		buffered := bufio.NewWriter(in)
		write(buffered)
		b.err = cmp.Or(buffered.Flush(), in.Close(), cmd.Wait())
	}
}

type generator struct {
	w      io.Writer
	random *rand.Rand
	paths  []string
	files  [][]string
	ids    []string
	notes  strings.Builder
	// untouched holds the decided functions that are still as they were written.
	untouched []function
}

func newGenerator(w io.Writer) *generator {
	g := &generator{w: w, random: rand.New(rand.NewPCG(1, 2))}
	for i := range fileCount {
		lines := make([]string, firstLines)
		for n := range lines {
			lines[n] = fmt.Sprintf("var setting%dx%d = %d", i, n, n)
		}
		g.paths, g.files = append(g.paths, fmt.Sprintf("pkg%02d/file%04d.go", i%50, i)), append(g.files, lines)
	}
	return g
}

func (g *generator) write(commits, decisions int) {
	start := time.Now().Add(-time.Duration(commits) * time.Minute).Truncate(time.Second)
	g.commit(1, start, "First commit\n")
	for i := range g.files {
		g.file(i)
	}
	for n := 2; n <= commits; n++ {
		at, i := start.Add(time.Duration(n)*time.Minute), g.random.IntN(fileCount)
		switch {
		case n*decisions/commits > len(g.ids):
			i = len(g.ids) % fileCount
			g.commit(n, at, g.decide(n, at, i))
		case n%5000 == 1 && g.paths[i] != askedPath && g.paths[i] != editedPath:
			g.commit(n, at, fmt.Sprintf("Rename %s\n", g.paths[i]))
			fmt.Fprintf(g.w, "D %s\n", g.paths[i])
			g.paths[i] = strings.Replace(g.paths[i], ".go", "x.go", 1)
		case len(g.untouched) > decisions/100:
			g.commit(n, at, fmt.Sprintf("Rework a handler %d\n", n))
			g.rework(i)
		default:
			line := g.random.IntN(firstLines)
			g.files[i][line] = fmt.Sprintf("var setting%dx%d = %d", i, line, n)
			g.commit(n, at, fmt.Sprintf("Tune setting %d\n\n%s.\n", n, g.prose(20)))
		}
		g.file(i)
	}
	fmt.Fprintf(g.w, "commit refs/notes/why\ncommitter Dev <dev@example.com> %d +0000\ndata 0\n%s", start.Unix(), g.notes.String())
}

// decide adds a function to a file, and returns the message that records it.
func (g *generator) decide(n int, at time.Time, i int) string {
	old := g.files[i]
	g.files[i] = append(slices.Clip(old), "", fmt.Sprintf("func handle%d(request Request) error {", n),
		fmt.Sprintf("\treturn process%d(request, %q)", n, g.prose(2)), "}")
	if len(g.ids)%10 != 7 { // which spares the line that is asked about
		g.untouched = append(g.untouched, function{i, len(g.ids), g.files[i][len(old)+1]})
	}
	r := decision.Record{ID: decision.DeriveID(fmt.Sprint(n), time.Time{}), Body: decision.Body{
		Text: fmt.Sprintf("Choice %d: %s", n, g.prose(5)), Because: g.prose(18), Author: "Dev", Date: at.UTC(),
		Rejected: []decision.Rejection{{Option: g.prose(3), WhyNot: g.prose(8)}},
	}}
	if g.ids = append(g.ids, r.ID); len(g.ids)%20 == 0 {
		r.Supersedes = []string{g.ids[len(g.ids)-10]}
	}
	var draft anchor.Draft
	delta := source.NewDelta(old, g.files[i])
	draft.AddLines(g.paths[i], delta, delta.Added())
	full, _ := draft.Note(nil, r) // its own lines are enough, so it samples no change
	note := trailer.Format(full)
	fmt.Fprintf(&g.notes, "N inline :%d\ndata %d\n%s\n", n, len(note), note)
	return trailer.Append(fmt.Sprintf("Handle request %d\n", n), []decision.Record{draft.Trailers(r)})
}

// A function is the work of the decision with this number. Its header finds it in its file.
type function struct {
	file, number int
	header       string
}

// rework edits or deletes the oldest untouched function, or moves it to another file.
func (g *generator) rework(other int) {
	f := g.untouched[0]
	g.untouched = g.untouched[1:]
	lines := g.files[f.file]
	at := slices.Index(lines, f.header)
	kind := (f.number + f.number/fileCount) % 9
	if kind < 4 {
		lines[at+1] = strings.Replace(lines[at+1], "(request,", "(request, deadline,", 1)
	} else {
		whole := slices.Clone(lines[at-1 : at+3])
		g.files[f.file] = slices.Delete(lines, at-1, at+3)
		if kind < 8 {
			g.files[other] = append(g.files[other], whole...)
		}
	}
	g.file(f.file)
}

func (g *generator) commit(mark int, at time.Time, message string) {
	fmt.Fprintf(g.w, "commit refs/heads/main\nmark :%d\ncommitter Dev <dev@example.com> %d +0000\ndata %d\n%s\n", mark, at.Unix(), len(message), message)
}

func (g *generator) file(i int) {
	text := strings.Join(g.files[i], "\n") + "\n"
	fmt.Fprintf(g.w, "M 100644 inline %s\ndata %d\n%s\n", g.paths[i], len(text), text)
}

func (g *generator) prose(words int) string {
	vocabulary := strings.Fields(`the a of to is because cache queue retry gateway latency index batch stream lock writer reader memory
		timeout budget request response schema migration client server token limit worker buffer parser thread pool backoff slow simple`)
	picked := make([]string, words)
	for i := range picked {
		picked[i] = vocabulary[g.random.IntN(len(vocabulary))]
	}
	return strings.Join(picked, " ")
}
