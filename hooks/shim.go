package hooks

import (
	"bytes"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/text/cquote"
)

// The hooks that git-why takes part in.
const (
	prepareCommitMsg = "prepare-commit-msg"
	commitMsg        = "commit-msg"
	postCommit       = "post-commit"
	postRewrite      = "post-rewrite"
	postMerge        = "post-merge"
	prePush          = "pre-push"
	preCommit        = "pre-commit"
)

// names lists those that every clone needs.
func names() []string {
	return []string{prepareCommitMsg, commitMsg, postCommit, postRewrite, postMerge, prePush}
}

func allNames() []string { return append(names(), preCommit) }

// needed adds pre-commit where a commit is to bring the export up to date. Other
// clones are spared it, as it is the hook that other tools want most.
func needed(config gitx.Config) []string {
	if strings.EqualFold(config.Get("why.export"), "commit") {
		return allNames()
	}
	return names()
}

func readsInput(hook string) bool { return hook == postRewrite || hook == prePush }

// Every release finds its block by these marks, so they never change.
const (
	shebang     = "#!/bin/sh\n"
	blockStart  = "# >>> git-why "
	blockEnd    = "# <<< git-why\n"
	programLine = "why_program="
)

// shim describes the block of shell that stands in one hook.
type shim struct {
	hook, program string
	// chained is set when it took the place of a hook, which it has to run.
	chained bool
	// configured is set when it is run from git's configuration, and so is in
	// nobody's way.
	configured bool
}

func (s shim) block() string {
	text := blockStart + s.hook + "\n" +
		"# \"git why init\" rewrites this block, and \"git why uninstall\" removes it.\n" +
		programLine + cquote.Shell(s.program) + "\n" +
		"why_dir=${GIT_DIR:-.git}\n" + s.functions() + s.steps() + blockEnd
	return strings.NewReplacer("@HOOK@", s.hook, "@HOOKS@", strings.Join(names(), " | ")).Replace(text)
}

func (s shim) functions() string {
	text := runScript + s.gate()
	if readsInput(s.hook) {
		text += feedScript
	}
	if s.chained {
		text += keptScript
	}
	return text
}

// steps puts a hook that can refuse or reword before us, so that it never
// judges our trailers. Any other comes after us, as it may move HEAD or push.
func (s shim) steps() string {
	feed, read, other := "", "", ""
	if readsInput(s.hook) {
		feed, read = "why_feed | ", "why_input=$(cat)\n"
	}
	ours := feed + "why_run \"$@\"\n"
	switch {
	case s.chained:
		other = feed + "why_kept \"$@\" || exit\n"
	case s.hook == prePush && !s.configured:
		other = lfsScript
	case s.hook == postRewrite:
		return "if why_wanted \"$@\"; then\n\t" + read + "\t" + ours + "\twhy_rewind\nfi\n"
	}
	if s.gate() != "" {
		ours = "! why_wanted \"$@\" || " + ours
	}
	text := read + other + ours
	if strings.HasPrefix(s.hook, "post-") {
		text = read + ours + other
	}
	if readsInput(s.hook) {
		text += "why_rewind\n"
	}
	return text
}

func (s shim) gate() string {
	switch s.hook {
	case prepareCommitMsg:
		return waitingScript + prepareGate
	case commitMsg:
		if s.chained {
			return waitingScript + "why_wanted() { why_waiting; }\n"
		}
		return waitingScript + "why_wanted() { [ \"${GIT_EDITOR-}\" != : ] && why_waiting; }\n"
	case postCommit:
		return waitingScript + postCommitGate
	case postRewrite:
		return postRewriteGate
	}
	return ""
}

// script is a hook file that holds our block, with what others put around it.
type script struct {
	before, block, after string
	hook, program        string
}

func parseScript(content []byte) (s script, ok bool) {
	start := bytes.Index(content, []byte("\n"+blockStart)) + 1
	length := bytes.Index(content[start:], []byte("\n"+blockEnd)) + 1
	if start == 0 || length == 0 {
		return script{}, false
	}
	end := start + length + len(blockEnd)
	s = script{before: string(content[:start]), block: string(content[start:end]), after: string(content[end:])}
	s.hook, _, _ = strings.Cut(s.block[len(blockStart):], "\n")
	_, program, _ := strings.Cut(s.block, "\n"+programLine+"'")
	program, _, _ = strings.Cut(program, "'\nwhy_dir=")
	s.program = strings.ReplaceAll(program, `'\''`, "'")
	return s, true
}

func (s script) with(block string) []byte { return []byte(s.before + block + s.after) }

// onlyOurs reports whether nobody has added to the file.
func (s script) onlyOurs() bool { return s.before == shebang && strings.TrimSpace(s.after) == "" }
