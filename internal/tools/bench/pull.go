package main

import (
	"fmt"
	"io"
	"path/filepath"
	"time"
)

// pulling times a fast-forward in a clone whose unmerged branches hold many
// decisions, any of which the new commits might have taken over.
func (b *bench) pulling() {
	const name = "`git pull` of 1,000 commits, 1,000 decisions on unmerged branches"
	const runs, allowed = 5, 300.0
	const pulledAll = `[ "$(git rev-list --count HEAD) $(git notes --ref=why list | grep -c .)" = "1001 1000" ]`
	if !b.wanted(name) {
		return
	}
	origin := filepath.Join(b.scratch, "busy.git")
	b.sh(b.scratch, "git init -q --bare busy.git")
	b.fastImport(origin, func(w io.Writer) { newGenerator(w).writeBusy(1000, 20) })
	b.sh(b.scratch, "git clone -q busy.git busy && cd busy && git reset -q --hard origin/start && git why init --yes --no-agents && git reset -q --hard")
	var result sample
	for run := range runs {
		result.add(b, b.pullInCopy("hooked", run, "git pull -q"), b.pullInCopy("plain", run, "git -c core.hooksPath=/dev/null pull -q"), run)
		b.sh(filepath.Join(b.scratch, fmt.Sprint("hooked", run)), "git why hook catch-up && "+pulledAll) // so that no job runs during the next pull
	}
	if b.err != nil {
		return
	}
	hooked, plain := median(result.work), median(result.yardstick)
	verdict := fmt.Sprintf("+%.0f ms", allowed)
	if hooked > plain+allowed {
		verdict += " (missed)"
	}
	fmt.Printf("| %s | %.1f ms | with no hooks | %.1f ms | +%.0f ms | %s | %d MB |\n", name, hooked, plain, hooked-plain, verdict, result.peak/1e6)
}

// pullInCopy pulls in a fresh copy of the clone, whose caches are warm and have
// not seen the new commits.
func (b *bench) pullInCopy(prefix string, run int, pull string) step {
	dir := filepath.Join(b.scratch, fmt.Sprint(prefix, run))
	b.sh(b.scratch, "cp -R busy "+dir+" && cd "+dir+" && git status --short && git why status")
	return command(dir, pull)
}

// writeBusy writes branches that hold count decisions between them, and as many
// commits on main that add similar code to the same files.
func (g *generator) writeBusy(count, branches int) {
	const busyFiles = 30
	start := time.Now().Add(-time.Duration(2*count) * time.Minute).Truncate(time.Second)
	g.commit(1, start, "First commit\n")
	first := append([][]string(nil), g.files[:busyFiles]...)
	for i := range first {
		g.file(i)
	}
	fmt.Fprint(g.w, "reset refs/heads/start\nfrom :1\n\n")
	for n := 2; n < 2+2*count; n++ {
		at := start.Add(time.Duration(n) * time.Minute)
		message := g.decide(n, at, n%busyFiles)
		if n >= 2+count {
			message = fmt.Sprintf("Handle request %d\n", n)
		}
		g.commit(n, at, message)
		g.file(n % busyFiles)
		if made := n - 1; made <= count && made%(count/branches) == 0 {
			fmt.Fprintf(g.w, "reset refs/heads/topic%d\nfrom :%d\n\nreset refs/heads/main\nfrom :1\n\n", made, n)
			copy(g.files, first)
			if made == count {
				fmt.Fprintf(g.w, "commit refs/notes/why\ncommitter Dev <dev@example.com> %d +0000\ndata 0\n%s", start.Unix(), g.notes.String())
			}
		}
	}
}
