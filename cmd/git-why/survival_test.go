package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

// These commands serve the scripts that put decisions through a history. There
// a decision is named by a word, and is about the lines that begin with it.

func cmdAwait(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) == 0, "await")
	ts.Check(awaitJobs(ts.Getenv("WORK")))
}

func mustGit(ts *testscript.TestScript, args ...string) string {
	ts.Check(ts.Exec("git", args...))
	return ts.ReadFile("stdout")
}

func cmdProject(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) > 0, "project FOLDER [OPTION-OF-GIT-INIT...]")
	dir := ts.MkAbs(args[0])
	mustGit(ts, append([]string{"init", "-q", "--bare", dir + ".git"}, args[1:]...)...)
	mustGit(ts, append([]string{"init", "-q", dir}, args[1:]...)...)
	ts.Check(ts.Chdir(dir))
	var code strings.Builder
	for _, word := range []string{"alpha", "bravo", "charlie", "delta"} {
		fmt.Fprintf(&code, "def first_%[1]s(): pass\n# room for %[1]s\ndef second_%[1]s(): pass\ndef third_%[1]s(): pass\n", word)
	}
	ts.Check(os.WriteFile(ts.MkAbs("app.py"), []byte(code.String()), 0o666))
	mustGit(ts, "remote", "add", "origin", dir+".git")
	mustGit(ts, "why", "init", "--yes", "--no-agents")
	mustGit(ts, "add", "-A")
	mustGit(ts, "commit", "-qm", "Start")
	mustGit(ts, "push", "-qu", "--no-verify", "origin", "main")
}

func cmdDecide(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) > 0, "decide WORD [SUBJECT]")
	word := args[0]
	room := regexp.MustCompile(`# room for ` + word + `(\r?\n)`)
	lines := fmt.Sprintf("${0}%[1]s_limit = 10${1}%[1]s_delay = 20${1}%[1]s_tries = 30${1}", word)
	ts.Check(os.WriteFile(ts.MkAbs("app.py"), []byte(room.ReplaceAllString(ts.ReadFile("app.py"), lines)), 0o666))
	mustGit(ts, "why", "note", "Choose "+word, "--because", "it fits", "--file", "app.py")
	if len(args) > 1 {
		mustGit(ts, "add", "-A")
		mustGit(ts, "commit", "-qm", args[1])
	}
}

func wordOf(text string) string { return strings.TrimPrefix(text, "Choose ") }

// cmdHolds checks that just these decisions are in force, and that each line of
// the file has the one that it is named after, for certain, and no other.
func cmdHolds(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) > 0, "holds FILE [WORD...]")
	var log struct{ Decisions []decision.Decision }
	ts.Check(json.Unmarshal([]byte(mustGit(ts, "why", "log", "--json")), &log))
	var listed []string
	words := map[string]string{}
	for _, d := range log.Decisions {
		listed, words[d.ID] = append(listed, wordOf(d.Text)), wordOf(d.Text)
	}
	sameWords(ts, "in force", listed, args[1:])
	var blame why.Blame
	ts.Check(json.Unmarshal([]byte(mustGit(ts, "why", "blame", "--json", args[0])), &blame))
	for _, line := range blame.Lines {
		var got, want []string
		for _, id := range line.Decisions {
			got = append(got, words[id])
		}
		if word, _, _ := strings.Cut(line.Text, "_"); slices.Contains(args[1:], word) {
			want = append(want, word)
		}
		if sameWords(ts, "on "+line.Text, got, want); len(want) > 0 && line.Confidence != why.High {
			ts.Fatalf("the confidence for %q is %s", line.Text, line.Confidence)
		}
	}
}

func cmdNoted(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) > 0, "noted REVISION [WORD...]")
	ts.Check(awaitJobs(ts.Getenv("WORK")))
	var noted []string
	for line := range strings.Lines(mustGit(ts, "log", "-1", "--notes=why", "--format=%N", args[0])) {
		if text, ok := strings.CutPrefix(strings.TrimSpace(line), "Why: "); ok {
			noted = append(noted, wordOf(text))
		}
	}
	sameWords(ts, "in the note", noted, args[1:])
}

func sameWords(ts *testscript.TestScript, where string, got, want []string) {
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		ts.Fatalf("%s: %q, want %q", where, got, want)
	}
}
