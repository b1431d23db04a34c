package hooks_test

import (
	"strings"
	"testing"
)

const stamp = "Why: Choose é\nWhy-Id: abcdefghjk"

func TestTrailersReachTheCommit(t *testing.T) {
	const typed = `export GIT_EDITOR='sed -i.bak 1s/^/Subject/'; `
	for name, test := range map[string]struct{ script, want string }{
		"message":             {`git commit -am Subject`, "Subject\n\n" + stamp},
		"no verify":           {`git commit -anm Subject`, "Subject\n\n" + stamp},
		"hash is content":     {`git commit -am Subject -m '#12 says so'`, "Subject\n\n#12 says so\n\n" + stamp},
		"no final newline":    {`printf Subject | git commit -a --cleanup=verbatim -F -`, "Subject\n\n" + stamp},
		"sign-off":            {`git commit -asm Subject`, "Subject\n\n" + stamp + "\nSigned-off-by: Dev <dev@example.com>"},
		"editor":              {typed + `git commit -a`, "Subject\n\n" + stamp},
		"editor with diff":    {typed + `git commit -av`, "Subject\n\n" + stamp},
		"editor, no status":   {`GIT_EDITOR='echo Subject >' git commit -a --no-status`, "Subject\n\n" + stamp},
		"scissors":            {typed + `git -c commit.cleanup=scissors commit -a`, "Subject\n\n" + stamp},
		"comment character":   {typed + `git -c core.commentChar=';' commit -av`, "Subject\n\n" + stamp},
		"automatic character": {`git -c core.commentChar=auto commit -aem '#1 Subject'`, "#1 Subject\n\n" + stamp},
		"editor that is none": {`GIT_EDITOR=: git commit -asem Subject`, "Subject\n\n" + stamp + "\nSigned-off-by: Dev <dev@example.com>"},
		"stripped message":    {`git -c commit.cleanup=strip commit -am Subject -m '# note'`, "Subject\n\n" + stamp},
		"filled template":     {typed + `printf ':\n# help\n' >.git/t; git commit -at .git/t`, "Subject:\n\n" + stamp},
		"amended twice":       {`git commit -am Subject; git commit --amend --no-edit`, "Subject\n\n" + stamp},
		"latin-1": {
			`git config i18n.commitEncoding ISO-8859-1; printf 'Caf\351' | git commit -aF -; git config --unset i18n.commitEncoding`,
			"Café\n\n" + stamp,
		},
		"encoding without the character": {
			`git -c i18n.commitEncoding=KOI8-R commit -am Subject 2>&1 | grep -q 'commit encoding "KOI8-R"'`, "Subject",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClone(t)
			c.install()
			c.pend()
			c.sh("echo two >>file; " + test.script)
			equal(t, "message", test.want, c.Git("log", "-1", "--format=%B"))
		})
	}
}

func TestAbandonedMessageStillAborts(t *testing.T) {
	c := newClone(t)
	c.install()
	c.pend()
	c.sh(`echo two >>file; printf 'Summary  \n\n\n# help\n' >.git/t`)
	for _, command := range []string{
		"git commit -a", "git commit -av", "git commit -as", "git commit -an", "git commit -am ''", "git commit -a --no-edit",
		"git commit -at .git/t", "git commit -ast .git/t", "git commit -at .git/t --no-edit", "git -c commit.template=.git/t commit -av",
		"GIT_EDITOR=: git commit -a", "GIT_EDITOR=: git commit -av", "git -c core.commentChar=auto commit -a",
	} {
		if out, err := c.try(command); err == nil || !strings.Contains(out, "Aborting commit") {
			t.Fatalf("%s: %v\n%s", command, err, out)
		}
	}
}

func TestOnlyNewWorkIsStamped(t *testing.T) {
	const edit = `GIT_SEQUENCE_EDITOR='sed -i.bak 1s/^pick/edit/' git rebase -i main side; `
	for name, test := range map[string]struct {
		script string
		want   bool
	}{
		"rebase":           {script: `git rebase main side`},
		"reword":           {script: `GIT_SEQUENCE_EDITOR='sed -i.bak 1s/^pick/reword/' git rebase -i main side`},
		"conflict":         {script: `git rebase main clash || { git add -A; git rebase --continue; }`},
		"conflict at edit": {script: `GIT_SEQUENCE_EDITOR='sed -i.bak 1s/^pick/edit/' git rebase -i main clash || git commit -am Mine`},
		"cherry-pick":      {script: `git cherry-pick side`},
		"revert":           {script: `git revert --no-edit HEAD`},
		"merge":            {script: `git merge --no-edit side`},
		"edit stop":        {edit + `git commit --allow-empty -m New`, true},
		"split at a stop":  {edit + `git reset HEAD^; git add other; git commit -m Part`, true},
		"squash merge":     {`git merge --squash side; git commit --no-edit`, true},
		"squash conflict":  {`git merge --squash clash || git commit -am Mine`, true},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClone(t)
			c.sh(branches)
			c.install()
			c.pend()
			c.sh(test.script)
			equal(t, "stamped", test.want, strings.Contains(c.Git("log", "--format=%B"), stamp))
		})
	}
}

// branches leaves main checked out, with "side" that merges cleanly and "clash" that does not.
const branches = `git switch -c side; echo x >other; git add other; git commit -m Side
	git switch -c clash main; echo theirs >file; git commit -am Clash
	git switch main; echo ours >file; git commit -am Main`

func TestOtherMessageHooksGoFirst(t *testing.T) {
	c := newClone(t)
	c.hook("prepare-commit-msg", "#!/bin/sh\nsed -i.bak '1s/^/T-1 /' \"$1\"\n")
	c.hook("commit-msg", "#!/bin/sh\n! grep -q Why \"$1\" || exit 1\nhead -n 1 \"$1\" >\"$1.new\"; mv \"$1.new\" \"$1\"\n")
	c.install()
	c.pend()
	for _, options := range []string{"-m Subject", "-em Subject", "-nm Subject", "-m Subject --no-verify", "-m Subject -m -n"} {
		c.sh("git commit --allow-empty " + options)
		equal(t, options, "T-1 Subject\n\n"+stamp, c.Git("log", "-1", "--format=%B"))
	}
}
