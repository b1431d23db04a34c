package main

import (
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
)

// realHistory times explain in a copy of a real repository, on lines that are
// at least a year older than its HEAD, each in another file.
func (b *bench) realHistory() {
	const files, year = 21, 365 * 24 * 60 * 60
	dir := filepath.Join(b.scratch, "real")
	b.sh(b.scratch, "git clone -q --shared "+b.real+" real && cd real && git why note 'A first decision' --commit HEAD && git why hook filters")
	paths := strings.Split(b.sh(dir, "git grep -Il '' -- '*.c' '*.go' '*.java' '*.py' '*.ts' '*.rs' || true"), "\n")
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	newest, _ := strconv.Atoi(strings.TrimSpace(b.sh(dir, "git log -1 --format=%ct"))) // git wrote it
	var first, again, later sample
	for _, path := range paths {
		if b.err != nil || len(first.work) == files {
			break
		}
		line, changed := b.middleLine(dir, path)
		if changed == 0 || newest-changed < year {
			continue
		}
		explain := step{dir: dir, args: []string{"git", "why", "explain", path + ":" + line}, want: "Confidence"}
		blame := step{dir: dir, args: []string{"git", "blame", "-L", line + "," + line, "--", path}}
		first.add(b, explain, blame, 0)
		again.add(b, explain, blame, 0)
		later.add(b, explain.after("echo $$ >> unrelated.txt && git add unrelated.txt && git commit -qm Unrelated"), blame, 0)
	}
	first.print(b, "`explain` of an old line in a real history", "`git blame -L`", 1)
	again.print(b, "The same again", "`git blame -L`", 0.15)
	later.print(b, "The same after an unrelated commit", "`git blame -L`", 0.15)
}

// middleLine returns a file's middle line and when that was last changed, or zero.
func (b *bench) middleLine(dir, path string) (line string, changed int) {
	if path == "" || strings.ContainsAny(path, `'"`) {
		return "", 0
	}
	words := strings.Fields(b.sh(dir, `f='`+path+`'; n=$(($(wc -l < "$f") / 2 + 1)); echo $n; git blame -p -L$n,$n -- "$f" | sed -n 's/^committer-time //p'`))
	if len(words) == 2 {
		changed, _ = strconv.Atoi(words[1]) // git wrote it
		line = words[0]
	}
	return line, changed
}
