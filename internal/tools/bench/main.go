// Bench generates a long history with decisions, and times git-why in it beside
// plain git, and beside whyline and CommitLore if they are on PATH. Each figure
// is the median of whole processes, run in turn with their yardstick.
//
//	go run ./internal/tools/bench [-commits N] [-decisions N] [-events N] [-real CLONE] [-only WORDS]
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

type options struct {
	commits, decisions, events, runs int
	dir, real, only                  string
}

func main() {
	var o options
	flag.IntVar(&o.commits, "commits", 100_000, "commits in the history")
	flag.IntVar(&o.decisions, "decisions", 10_000, "decisions among them")
	flag.IntVar(&o.events, "events", 50_000, "events in the agents' ledger")
	flag.IntVar(&o.runs, "runs", 41, "runs of each quick command")
	flag.StringVar(&o.dir, "dir", "", "keep the generated history in this folder, and use it again")
	flag.StringVar(&o.real, "real", "", "also time questions to history in a copy of this repository")
	flag.StringVar(&o.only, "only", "", "only the rows whose names contain one of these comma-separated words")
	flag.Parse()
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	scratch, err := os.MkdirTemp("", "why-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	build := exec.Command("go", "build", "-o", scratch, "./cmd/git-why")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as a release is built
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("build git-why from the project's root: %w\n%s", err, out)
	}
	b := &bench{options: o, scratch: scratch, env: []string{
		"PATH=" + scratch + string(os.PathListSeparator) + os.Getenv("PATH"), "HOME=" + scratch, "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
	}}
	const config = "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n"
	if err := os.WriteFile(filepath.Join(scratch, ".gitconfig"), []byte(config), 0o600); err != nil {
		return err
	}
	fmt.Printf("%s; %d commits, %d decisions, %d events\n\n", strings.TrimSpace(b.sh(scratch, "git --version")), o.commits, o.decisions, o.events)
	fmt.Println("| Work | Time | Yardstick | Its time | Ratio | Target | Peak memory |\n|---|--:|---|--:|--:|--:|--:|")
	large := b.generate()
	forgetPeak()
	b.reading(large)
	b.writing(large)
	b.pulling()
	b.peers(large)
	if o.real != "" {
		b.realHistory()
	}
	return b.err
}
