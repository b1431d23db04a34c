package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/decision"
)

// peers times the tools that are on PATH, each in a clone of its own.
func (b *bench) peers(large string) {
	if _, err := exec.LookPath("whyline"); err == nil && b.wanted("whyline") {
		b.whyline(large)
	}
	if _, err := exec.LookPath("commitlore"); err == nil && b.wanted("CommitLore") {
		dir := filepath.Join(b.scratch, "commitlore")
		b.sh(b.scratch, "git init -q commitlore && cd commitlore && seq 40 > file && git add -A && git commit -qm First && commitlore hooks install")
		const change = "echo $I$$ >> file"
		b.row("CommitLore: `git commit`, nothing pending (small history)", 0, 11, command(dir, "git commit -qam Change").after(change),
			"with no hooks", command(dir, "git -c core.hooksPath=/dev/null commit -qam Change").after(change))
	}
}

// whyline gets the same history, and the same decisions in its ledger.
func (b *bench) whyline(large string) {
	dir := filepath.Join(b.scratch, "whyline")
	b.sh(b.scratch, "git clone -q "+large+" whyline && mkdir whyline/.whyline")
	var record struct{ Decisions []decision.Decision }
	if text := b.sh(large, "git why log --all --json"); b.err == nil {
		b.err = json.Unmarshal([]byte(text), &record)
	}
	var ledger strings.Builder
	for i, d := range record.Decisions {
		rejected, _ := json.Marshal(d.Rejected) // plain data
		fmt.Fprintf(&ledger, `{"v":1,"id":"%032x","ts":%q,"type":"Note","decision":%q,"because":%q,"alternatives":%s,"files":[%q]}`+"\n",
			i, d.Date.Format("2006-01-02T15:04:05.000Z"), d.Text, d.Because, rejected, d.Files[0])
	}
	if b.err == nil {
		b.err = os.WriteFile(filepath.Join(dir, ".whyline", "ledger.jsonl"), []byte(ledger.String()), 0o600)
	}
	head := command(dir, "git rev-parse HEAD")
	b.row("whyline: `explain`", 0, 11, command(dir, "whyline explain "+askedPath+":"+askedLine), revParse, head)
	b.row("whyline: `brief`", 0, 11, command(dir, "whyline brief").saying("Choice"), revParse, head)
}
