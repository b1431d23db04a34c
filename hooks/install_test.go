package hooks_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/git/gittest"
)

// reporter tells its name, a file two folders up, and its neighbour's content.
const reporter = `here=$(dirname "$0"); echo "$(basename "$0") $(cat "$here/../../file") $(cat "$here/.rules" "$0.d/later")"` + "\n"

func TestExistingHookKeepsRunning(t *testing.T) {
	const report = "commit-msg one strict\nlater\n"
	for name, test := range map[string]struct{ script, want string }{
		"script":           {`cp ../reporter commit-msg`, report},
		"no shebang":       {`sed 1d ../reporter >commit-msg; chmod +x commit-msg`, report},
		"relative link":    {`ln -s ../reporter commit-msg`, report},
		"absolute link":    {`ln -s "$PWD/../reporter" commit-msg`, report},
		"link to sibling":  {`cp ../reporter dispatch; ln -s dispatch commit-msg`, report},
		"binary":           {`cp "$(command -v cat)" commit-msg`, "Subject\n"},
		"not executable":   {`cp ../reporter commit-msg; chmod -x commit-msg`, ""},
		"dangling link":    {`ln -s nowhere commit-msg`, ""},
		"link to our slot": {`printf '#!/bin/sh\nbasename "$0"\n' >post-commit; chmod +x post-commit; ln -s post-commit commit-msg`, "commit-msg\npost-commit\n"},
		"links from others": {
			`printf '#!/bin/sh\nbasename "$0"\n' >commit-msg; chmod +x commit-msg; ln -s commit-msg pre-commit`, "pre-commit\ncommit-msg\n",
		},
		"absolute link between slots": {
			`printf '#!/bin/sh\necho ran\n' >post-commit; chmod +x post-commit; ln -s "$PWD/post-commit" commit-msg`, "ran\nran\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if runtime.GOOS == "windows" && (name == "no shebang" || name == "binary") {
				t.Skip(`git runs only a file that begins with "#!" or ends in .exe`)
			}
			c := newClone(t)
			c.hook("../reporter", "#!/bin/sh\n"+reporter)
			c.sh("cd .git/hooks; echo strict >.rules; " + test.script)
			before := c.snapshot()
			c.install()
			equal(t, "a second plan", 0, len(c.plan().Changes))
			c.Write(".git/hooks/commit-msg.d/later", "later\n")
			equal(t, "output", test.want, c.sh("git commit -q --allow-empty -m Subject"))
			c.uninstall()
			c.sh("rm -r .git/hooks/commit-msg.d")
			equal(t, "files", before, c.snapshot())
		})
	}
}

func TestExistingHookKeepsInputAndStatus(t *testing.T) {
	c := newClone(t)
	c.hook("pre-push", "#!/bin/sh\necho \"$# $1\"; cut -d' ' -f1 | tee \"${0%/*}/log\"; exit \"${STATUS-0}\"\n")
	c.install()
	c.sh("git init --bare '.git/a remote'; git tag v1")
	const push = "git push -q '.git/a remote' main v1"
	if _, err := c.try("STATUS=1 " + push); err == nil || c.calls() != "" {
		t.Error("a refused push went on")
	}
	equal(t, "with input", "2 .git/a remote\nrefs/heads/main\nrefs/tags/v1\n", c.sh(push))
	c.uninstall()
	equal(t, "the file that it wrote", "refs/heads/main\nrefs/tags/v1\n", c.Read(".git/hooks/log"))
	c.install()
	equal(t, "with none", "2 .git/a remote\n", c.sh(push))
	equal(t, "our calls", "pre-push<< pre-push", c.calls())
}

func TestCopiesInPlaceOfLinksAreRemoved(t *testing.T) {
	c := newClone(t)
	c.hook("post-commit", "#!/bin/sh\necho mine\n")
	c.hook("pre-commit", "#!/bin/sh\necho lint\n")
	c.Write(".git/hooks/lib/rules", "strict\n")
	before := c.snapshot()
	c.install()
	c.sh("cd .git/hooks; cp -R pre-commit lib ../hooks.before-why")
	c.uninstall()
	equal(t, "files", before, c.snapshot())
}

func TestAddedLinesSurvive(t *testing.T) {
	c := newClone(t)
	c.hook("post-commit", "#!/bin/sh\necho old\n")
	c.install()
	c.sh(`echo 'cut -c1-15' >>.git/hooks/pre-push; echo 'echo added' >>.git/hooks/post-commit
		sed -i.bak 's/^why_dir=.*/&; : of an earlier release/' .git/hooks/pre-push; rm .git/hooks/*.bak; git init --bare .git/remote`)
	equal(t, "state", hooks.Outdated, c.inspect("pre-push").State)
	const work, want = "git commit -q --allow-empty -m New; git push -q .git/remote main", "old\nadded\nrefs/heads/main\n"
	c.install()
	equal(t, "state", hooks.Installed, c.inspect("pre-push").State)
	equal(t, "output when upgraded", want, c.sh(work))
	c.uninstall()
	equal(t, "output when uninstalled", want, c.sh(work))
	equal(t, "pre-push", "#!/bin/sh\ncut -c1-15\n", c.Read(".git/hooks/pre-push"))
}

func TestAnotherToolTakesTheHook(t *testing.T) {
	const theirs = `printf '#!/bin/sh\necho theirs; %s\n' "$call" >post-commit; chmod +x post-commit`
	for name, test := range map[string]struct {
		script       string
		state        hooks.State
		output, left string
	}{
		"overwrites": {theirs, hooks.Replaced, "theirs\n", "post-commit post-commit.before-why"},
		"renames":    {"mv post-commit post-commit.old; " + theirs, hooks.Replaced, "theirs\n", "post-commit post-commit.old"},
		"chains": {
			`mv post-commit post-commit.first; call='"${0%/*}/post-commit.first"'; ` + theirs,
			hooks.Installed, "theirs\nmine\n", "post-commit post-commit.first",
		},
		"deletes":  {"rm post-commit", hooks.Missing, "mine\n", "post-commit"},
		"disables": {"chmod -x post-commit", hooks.Missing, "mine\n", "post-commit"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClone(t)
			c.hook("post-commit", "#!/bin/sh\necho mine\n")
			c.install()
			c.sh("cd .git/hooks; " + test.script)
			equal(t, "state", test.state, c.inspect("post-commit").State)
			c.install()
			const commit = "git commit -q --allow-empty -m 'Why: so'"
			equal(t, "output", test.output, c.sh(commit))
			equal(t, "calls", "post-commit", c.calls())
			c.uninstall()
			equal(t, "output when uninstalled", test.output, c.sh(commit))
			equal(t, "files", test.left, strings.Join(strings.Fields(c.sh("ls .git/hooks* | grep -v sample")), " "))
			equal(t, "copies of the first hook", "1\n", c.sh("cat .git/hooks/post-commit* | grep -c 'echo mine'"))
		})
	}
}

func TestFolderOfOthersIsNotWritten(t *testing.T) {
	for name, test := range map[string]struct{ script, file string }{
		"husky":   {`mkdir -p .husky/_; git config core.hooksPath .husky/_`, "/.husky/post-commit"},
		"tracked": {`mkdir tools; git config core.hooksPath tools/`, "/tools/post-commit"},
		"linked":  {`mkdir tools; rm -r .git/hooks; ln -s ../tools .git/hooks`, "/.git/hooks/post-commit"},
		"shared":  {`mkdir ../common; git config core.hooksPath "$PWD/../common"`, "/../common/post-commit"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClone(t)
			c.sh(test.script)
			const list = "find .. -name .git -prune -o -print"
			files, before := c.sh(list), c.snapshot()
			c.install()
			equal(t, "files", files, c.sh(list))
			if advice := c.inspect("post-commit").Advice; !gitIsAtLeast(54) {
				c.Write(test.file, "#!/bin/sh\n# "+advice.Line+"\n")
				equal(t, "state with a comment", hooks.Missing, c.inspect("post-commit").State)
				c.sh("sed -i.bak 's/^# //' '" + advice.File + "'")
			}
			equal(t, "state", hooks.Installed, c.inspect("post-commit").State)
			c.uninstall()
			equal(t, "git's files", before, c.snapshot())
		})
	}
}

func TestHooksTurnedOffForOneShell(t *testing.T) {
	c := clone{gittest.New(t), t}
	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "core.hooksPath")
	t.Setenv("GIT_CONFIG_VALUE_0", "")
	t.Setenv("GIT_CONFIG_PARAMETERS", "'core.hooksPath'='/dev/null'")
	c.install()
	equal(t, "work tree", ".git\n", c.sh("ls -A"))
	equal(t, "shims", "6\n", c.sh("ls .git/hooks | grep -vc sample"))
}

func TestRepositoryThatBorrowsOurFolder(t *testing.T) {
	c := newClone(t)
	c.hook("post-commit", "#!/bin/sh\necho mine\n")
	c.install()
	equal(t, "output", "mine\n", c.sh(`git init -q --template= other; ln -s "$PWD/.git/hooks" other/.git
		git -C other commit -q --allow-empty -m First`))
}

func TestHookDisabledInTheConfiguration(t *testing.T) {
	if !gitIsAtLeast(56) {
		t.Skip("needs git 2.56")
	}
	c := newClone(t)
	c.Git("config", "core.hooksPath", ".husky/_")
	c.install()
	c.Git("config", "hook.git-why-post-commit.enabled", "false")
	h := c.inspect("post-commit")
	equal(t, "state", hooks.Missing, h.State)
	c.sh(h.Advice.How)
	equal(t, "state when mended", hooks.Installed, c.inspect("post-commit").State)
}
