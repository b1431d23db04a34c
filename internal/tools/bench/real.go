package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// awaitJobs lets the jobs that a command has started end, by taking a turn after them.
const awaitJobs = "sleep 1; git why hook filters"

// A place is the middle line of a file.
type place struct{ path, line string }

func (p place) explain(dir string) step {
	return step{dir: dir, args: []string{"git", "why", "explain", p.path + ":" + p.line}, want: "From history"}
}

// realHistory times questions to history in a clone of a real repository, which has no record.
func (b *bench) realHistory() {
	dir := filepath.Join(b.scratch, "real")
	b.sh(b.scratch, "git clone -q --shared "+b.real+" real")
	places := b.places(dir, 21)
	b.firstLines(dir, places[:min(len(places), 9)])
	b.laterLines(dir, places)
	b.searching(dir)
}

// places draws some files of source code, the same ones each time.
func (b *bench) places(dir string, n int) (places []place) {
	paths := strings.Split(strings.TrimSuffix(b.sh(dir, "git grep -Ilz . -- '*.c' '*.go' '*.java' '*.py' '*.ts' '*.rs'"), "\x00"), "\x00")
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	for _, path := range paths[:min(len(paths), n)] {
		if text, err := os.ReadFile(filepath.Join(dir, path)); err == nil {
			places = append(places, place{path, strconv.Itoa(strings.Count(string(text), "\n")/2 + 1)})
		}
	}
	return places
}

// firstLines asks about each place with nothing in the cache, as in a fresh clone.
func (b *bench) firstLines(dir string, places []place) {
	const name = "The very first `explain` in a real history"
	var first sample
	for _, p := range places {
		if b.wanted(name) {
			log := step{dir: dir, args: []string{"git", "log", "-L", fmt.Sprintf("%s,%[1]s:%s", p.line, p.path)}}
			first.add(b, p.explain(dir).after("rm -rf .git/why"), log.after(awaitJobs), 0)
		}
	}
	first.print(b, name, "`git log -L`", 0.5)
}

func (b *bench) laterLines(dir string, places []place) {
	const name = "`explain` of a new line in a real history"
	if !b.wanted(name) {
		return
	}
	b.sh(dir, "rm -rf .git/why; git why status; "+awaitJobs)
	var first, again, later sample
	for _, p := range places {
		blame := step{dir: dir, args: []string{"git", "blame", "-L", p.line + "," + p.line, "--", p.path}}
		first.add(b, p.explain(dir), blame, 0)
		again.add(b, p.explain(dir), blame, 0)
		later.add(b, p.explain(dir).after("echo $$ >> unrelated.txt && git add unrelated.txt && git commit -qm Unrelated"), blame, 0)
	}
	first.print(b, name, "`git blame -L`", 1)
	again.print(b, "The same again", "`git blame -L`", 0.15)
	later.print(b, "The same after an unrelated commit", "`git blame -L`", 0.15)
}

func (b *bench) searching(dir string) {
	const name, yardstick = "`search` in a real history", "`git log -i --grep`"
	if !b.wanted(name) {
		return
	}
	search := func(question string) step {
		return step{dir: dir, args: []string{"git", "why", "search", question}, want: "From history"}
	}
	grep := func(word string) step { return command(dir, "git log -i --grep "+word) }
	b.row("The very first "+name, 0, 1, search("race").after("rm -rf .git/why"), yardstick, grep("race").after("sleep 1; git why hook words"))
	b.row("Indexing the words for "+name, 0, 1, command(dir, "git why hook words").after("rm -rf .git/why/cache/words*"), yardstick, grep("race"))
	var later sample
	for word, question := range map[string]string{
		"race": "race", "leak": "memory leak", "lock": "why is the lock taken before the file is read?", "timeout": "timeout",
		"windows": "why does it fail on Windows?", "cache": "cache is stale after an update", "slow": "why is it slow with many files?",
	} {
		for range 3 {
			later.add(b, search(question), grep(word), 0)
		}
	}
	later.print(b, name, yardstick, 0.1)
}
