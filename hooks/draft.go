package hooks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/proc"
)

const (
	scissors = " ------------------------ >8 ------------------------"
	space    = " \t\r\n"
)

// draft is git's message file, divided as git will divide it.
type draft struct {
	lines []string
	// prefix begins git's comments, and stripped is set if git will leave them out.
	prefix   string
	stripped bool
	// tail is the scissors line and all below it.
	tail string
}

func parseDraft(content string, config gitx.Config, editor bool) draft {
	d := draft{lines: slices.Collect(strings.Lines(content))}
	d.prefix = commentPrefix(d.lines, config)
	cut := slices.IndexFunc(d.lines, func(line string) bool { return strings.TrimRight(line, "\r\n") == d.prefix+scissors })
	if cut >= 0 {
		d.lines, d.tail = d.lines[:cut], strings.Join(d.lines[cut:], "")
	}
	cleanup := config.Get("commit.cleanup")
	if slices.ContainsFunc(d.lines, func(line string) bool { return strings.HasPrefix(line, d.prefix) }) {
		cleanup = cmp.Or(proc.CommitCleanup(), cleanup)
	}
	switch cleanup {
	case "strip":
		d.stripped = true
	case "", "default":
		// Someone whose editor is ":" gets the comments, and the stripping, too.
		d.stripped = editor || endsInStatus(d.lines, d.prefix)
	}
	return d
}

// commentPrefix returns what git began its comments with. The file knows
// better than the settings, which differ between versions of git.
func commentPrefix(lines []string, config gitx.Config) string {
	const automatic = "#;@!$%^&|:"
	var candidates []string
	for _, key := range []string{"core.commentstring", "core.commentchar"} {
		if value := config.Get(key); strings.EqualFold(value, "auto") {
			candidates = append(candidates, strings.Split(automatic, "")...)
		} else if value != "" {
			candidates = append(candidates, value)
		}
	}
	candidates = append(candidates, "#")
	for _, prefix := range candidates {
		if slices.Contains(lines, prefix+scissors+"\n") || endsInStatus(lines, prefix) {
			return prefix
		}
	}
	return candidates[0]
}

// endsInStatus reports whether the last lines look like the help and status
// that git writes for an editor, in any language: comments, one of them empty.
func endsInStatus(lines []string, comment string) bool {
	empty, count := false, 0
	for _, line := range slices.Backward(lines) {
		line = strings.TrimRight(line, space)
		if !strings.HasPrefix(line, comment) && (line != "" || count > 0) {
			break
		}
		if line != "" {
			empty, count = empty || line == comment, count+1
		}
	}
	return empty && count > 2
}

func (d draft) isComment(line string) bool {
	return d.stripped && strings.HasPrefix(line, d.prefix)
}

// message returns the text that git will commit.
func (d draft) message() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(d.lines), d.isComment), "")
}

// with returns the file with its message replaced by edited. If that only adds
// to the end, every other line stays where it is.
func (d draft) with(edited string) string {
	if !strings.HasSuffix(edited, "\n") {
		edited += "\n"
	}
	end := len(d.lines)
	for end > 0 && (d.isComment(d.lines[end-1]) || strings.Trim(d.lines[end-1], space) == "") {
		end--
	}
	rest := strings.Join(d.lines[end:], "") + d.tail
	if added, ok := strings.CutPrefix(edited, strings.TrimRight(d.message(), space)); ok {
		return strings.TrimRight(strings.Join(d.lines[:end], ""), space) + added + rest
	}
	for _, line := range d.lines[:end] {
		if d.isComment(line) {
			edited += line
		}
	}
	return edited + rest
}
