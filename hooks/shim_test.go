package hooks_test

import (
	"strings"
	"testing"

	"github.com/gitwhy/git-why/hooks"
)

func TestProgramStartsOnlyWhenNeeded(t *testing.T) {
	const commit, past = "git commit --allow-empty ", "touch -t 200101010000 .git/why/settled; "
	const pending = "mkdir .git/why/pending; "
	for name, test := range map[string]struct{ script, want string }{
		"plain commit":    {commit + "-m Plain", ""},
		"why in the diff": {"echo why: >>file; git commit -avem Plain", ""},
		"pending":         {pending + commit + "-m New", "prepare-commit-msg post-commit"},
		"pending, editor": {pending + commit + "-em New", "prepare-commit-msg commit-msg post-commit"},
		"spool":           {"mkdir -p .why/spool; " + commit + "-m New", "prepare-commit-msg post-commit"},
		"typed trailer":   {"printf 'New\\n\\n  wHY: so' | " + commit + "--cleanup=verbatim -F -", "post-commit"},
		"long message":    {"{ seq 300; echo Why: so; } | " + commit + "-F -", "post-commit"},
		"amend":           {commit + "--amend -m Again", "post-rewrite<"},
		"soft reset":      {past + "git reset --soft HEAD^; git commit -m Again", "post-commit"},
		"cherry-pick":     {"git cherry-pick side", "prepare-commit-msg post-commit"},
		"pick, continued": {"git cherry-pick clash || { git add -A; git cherry-pick --continue; }", "prepare-commit-msg post-commit"},
		"squash merge":    {"git merge --squash side; git commit -m Squash", "post-merge prepare-commit-msg post-commit"},
		"rebase":          {pending + "git rebase main side", "post-rewrite<"},
		"fixup":           {"git switch side; " + commit + "--fixup HEAD; git rebase -i --autosquash main", "post-rewrite<<"},
		"push":            {"git init --bare .git/remote; git push .git/remote main side", "pre-push<<"},
		"pending, other worktree": {
			pending + "git worktree add .git/second; cd .git/second; " + commit + "-m One; " +
				"touch -t 209901010000 ../worktrees/second/why/settled; " + commit + "-m Two",
			"prepare-commit-msg post-commit prepare-commit-msg post-commit",
		},
		"pending in a worktree": {
			"git worktree add .git/second; mkdir -p .git/worktrees/second/why/pending; cd .git/second; " + commit + "-m One",
			"prepare-commit-msg post-commit",
		},
	} {
		for kind, layout := range layouts() {
			t.Run(kind+"/"+name, func(t *testing.T) {
				if !gitIsAtLeast(layout.since) {
					t.Skipf("needs git 2.%d", layout.since)
				}
				c := newClone(t, layout.options...)
				c.sh(branches + layout.script)
				c.install()
				c.sh(test.script)
				equal(t, "calls", test.want, c.calls())
			})
		}
	}
}

type layout struct {
	since   int
	options []string
	script  string
}

func layouts() map[string]layout {
	return map[string]layout{
		"files":      {},
		"reftable":   {since: 45, options: []string{"--ref-format=reftable"}},
		"configured": {since: 54, script: "; git config core.hooksPath .husky/_"},
	}
}

func TestSubmodule(t *testing.T) {
	c := newClone(t)
	c.sh(`git -c protocol.file.allow=always submodule add "$PWD" sub; mkdir -p .git/modules/sub/why/pending`)
	c.Write(".git/modules/sub/why/pending/text", "Choose é")
	c.Dir += "/sub"
	c.install()
	c.sh("mkdir deep; cd deep; git commit --allow-empty -m Subject")
	equal(t, "message", "Subject\n\n"+stamp, c.Git("log", "-1", "--format=%B"))
}

func TestProgramNeverStopsGit(t *testing.T) {
	c := newClone(t)
	const program = "/.git/it's a $program"
	ctx, repo, config := c.open()
	c.apply(hooks.Install(ctx, repo, config, c.Dir+program))
	equal(t, "program", c.Dir+program, c.inspect("pre-push").Program)
	c.pend()
	const work = `git init -q --bare .git/remote; git commit -q --allow-empty -m One
		git commit -q --allow-empty --amend -m Two; git push -qf .git/remote main`
	c.sh(`mkdir .git/bin; for name in git cat rm; do ln -s "$(command -v $name)" .git/bin; done`)
	equal(t, "output without the program", "", c.sh(`PATH=$PWD/.git/bin; `+work))

	c.Write(".git/bin/git-why", "#!/bin/sh\necho noise; echo on-path >>.git/calls; exit 3\n")
	equal(t, "output of a failing program", "", c.sh(`chmod +x .git/bin/git-why; PATH=$PWD/.git/bin; `+work))
	equal(t, "calls", strings.TrimSpace(strings.Repeat("on-path ", 6)), c.calls())
}
