package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const revParse = "`git rev-parse HEAD`"

// plainCommit runs no hook, so that the next command is the first to see it.
const plainCommit = "echo \"var n$I = $$\" >> " + editedPath + " && git -c core.hooksPath=/dev/null commit -qam \"Change $I\""

// agentHook is the first event of a session.
func agentHook(dir, event, members string) step {
	input := fmt.Sprintf(`{"session_id":"s$I","cwd":%q,"hook_event_name":%q,%s}`, dir, event, members)
	return step{dir: dir, args: []string{"git", "why", "hook", "claude"}, stdin: input}
}

func toolHook(dir, tool string) step {
	members := fmt.Sprintf(`"tool_name":%q,"tool_input":{"file_path":%q}`, tool, filepath.Join(dir, askedPath))
	return agentHook(dir, "PostToolUse", members).saying("Choice")
}

func (b *bench) reading(dir string) {
	head := command(dir, "git rev-parse HEAD")
	b.row("Building the index", 2, 5, command(dir, "git why status").after("rm -rf .git/why/cache").saying("Recording"),
		"`git log --format=%B`", command(dir, "git log --format=%B"))
	b.row("The first question about a path, which follows all lines", 0, 1, command(dir, "git why brief "+askedPath).saying("Choice"), "`git log --format=%B`", command(dir, "git log --format=%B"))
	if b.wanted("The first question") {
		defer fmt.Fprintf(os.Stderr, "the index takes %s KB\n", strings.Fields(b.sh(dir, "cat .git/why/cache/index-* | wc -c | awk '{print int($1/1000)}'") + " ?")[0])
	}
	b.sh(dir, "git why hook filters; git why hook words; git why explain "+askedPath+":"+askedLine+"; git why status; git branch topic HEAD~20")

	hook := toolHook(dir, "Read")
	b.row("An agent's hook delivers a file's decisions", 6, b.runs, hook, revParse, head)
	b.row("`explain` of a line asked about before", 12, b.runs, command(dir, "git why explain "+askedPath+":"+askedLine).saying("High"), revParse, head)
	b.row("`search`", 40, b.runs, command(dir, "git why search gateway latency").saying("Choice"), revParse, head)
	b.row("`log` of all decisions", 0, 5, command(dir, "git why log").saying("Stale"), revParse, head)
	for _, when := range [][2]string{
		{"", ""}, {" after a commit", plainCommit},
		{" after a branch switch", "git switch -qC branch$I$$ topic~$I"},
	} {
		for _, what := range [][3]string{{"brief", "brief", "Choice"}, {"brief PATH", "brief " + askedPath, "Choice"}, {"status", "status", "Recording"}} {
			target := 12.0
			if when[0] == "" && what[0] != "brief" {
				target = 8
			}
			b.row("`"+what[0]+"`"+when[0], target, b.runs, command(dir, "git why "+what[1]).after(when[1]).saying(what[2]), revParse, head)
		}
	}
	b.row("An agent's hook after a commit", 12, b.runs, hook.after(plainCommit), revParse, head)
	b.sh(dir, "git switch -qf main")
	b.handingOver(dir, head)
}

// handingOver has a prompt that shares words with nearly every decision, and an
// edit that is new in each run.
func (b *bench) handingOver(dir string, head step) {
	b.sh(dir, "echo 'var sessions = 1' >> "+editedPath+" && git why note 'Keep sessions in process' --rejected 'Redis: another service' --file "+editedPath+
		" 2>&1 && git commit -qam Sessions && git why brief "+askedPath)
	b.row("An agent's hook at the start", 0, b.runs, agentHook(dir, "SessionStart", `"source":"startup"`).saying("Choice"), revParse, head)
	prompt := agentHook(dir, "UserPromptSubmit", `"prompt":"The gateway has too much latency with this cache and queue. Move the sessions to Redis."`)
	b.row("An agent's hook answers a prompt", 20, b.runs, prompt.saying("Redis"), revParse, head)
	edit := "git show HEAD:" + askedPath + " | sed \"" + askedLine + "s/.*/panic($I$$)/\" > " + askedPath
	b.row("An agent's hook tells of a disturbed decision", 30, b.runs, toolHook(dir, "Edit").after(edit), revParse, head)
	b.sh(dir, "git switch -qf main")
}

// writing times git's own commands, with our hooks and without.
func (b *bench) writing(large string) {
	small := filepath.Join(b.scratch, "small")
	b.sh(b.scratch, "git init -q small && cd small && mkdir pkg01 && seq 40 > "+editedPath+" && git why init --yes && git add -A && git commit -qm First")
	empty := filepath.Join(b.scratch, "empty-hooks")
	b.sh(b.scratch, "mkdir empty-hooks && cd empty-hooks && echo '#!/bin/sh' | tee prepare-commit-msg post-commit post-rewrite && chmod +x *")
	const change = "echo \"func added$I$$() { run($I, $$) }\" >> " + editedPath
	const decide = change + " && git why note \"Choice $I\" --because 'it is simple' --file " + editedPath + " 2>&1"
	for _, place := range [][2]string{{small, "small"}, {large, "large"}} {
		dir, size := place[0], " ("+place[1]+" history)"
		b.sh(dir, "git switch -qc writing")
		commit, plain := command(dir, "git commit -qam Change"), command(dir, "git -c core.hooksPath=/dev/null commit -qam Change").after(change)
		b.row("`git commit`, nothing pending"+size, 4, b.runs, commit.after(change), "with no hooks", plain)
		b.row("`git commit`, one decision"+size, 6, b.runs, commit.after(decide), "with no hooks", plain)
		if name := "Rebase of 200 commits, 20 with decisions" + size; b.wanted(name) {
			b.sh(dir, "git switch -qc series; for I in $(seq 200); do if [ $((I % 10)) = 0 ]; then "+decide+"; else "+change+"; fi; git commit -qam \"Step $I\"; done")
			const reset = "git switch -q --detach writing; git commit -q --allow-empty -m \"Base $I $$\"; git branch -f base; git switch -qC rebased series"
			unhooked := command(dir, "git -c core.hooksPath=/dev/null rebase -q base").after(reset)
			b.row(name, 2, 9, command(dir, "git rebase -q base").after(reset), "with no hooks", unhooked)
			b.row("Rebase with empty hooks in place of ours"+size, 0, 9, command(dir, "git -c core.hooksPath="+empty+" rebase -q base").after(reset), "with no hooks", unhooked)
		}
		b.sh(dir, "git switch -qf main")
	}
}
