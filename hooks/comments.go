package hooks

import (
	"os"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
)

// AddComments shows some lines to the author of a commit, among git's own comments
// in the editor. Call it as [EditMessage]. It calls lines only if an editor is
// about to open, and git is sure to leave the comments out of the commit.
func AddComments(repo *gitx.Repo, config gitx.Config, hook string, args []string, lines func() ([]string, error)) error {
	if hook != prepareCommitMsg || !opensEditor() {
		return nil
	}
	path, content, err := readMessage(repo, hook, args)
	if err != nil {
		return err
	}
	d := parseDraft(content, config, true)
	at := placeForComments(d)
	if at < 0 {
		return nil
	}
	texts, err := lines()
	block := commented(texts, d.prefix)
	if err != nil || strings.Contains(content, block) {
		return err
	}
	all := slices.Collect(strings.Lines(content))
	return atomicfile.WriteUnsynced(path, []byte(strings.Join(slices.Insert(all, at, block), "")), 0o666)
}

func opensEditor() bool { return os.Getenv("GIT_EDITOR") != ":" }

// placeForComments returns the line below the first paragraph of git's comments,
// which tells how to write the message. It is -1 if there are none that git strips.
func placeForComments(d draft) int {
	start, rest := len(d.lines), slices.Collect(strings.Lines(d.tail))
	if d.stripped && endsInStatus(d.lines, d.prefix) {
		for start > 0 && d.isComment(d.lines[start-1]) {
			start--
		}
		rest = d.lines[start:]
	}
	gap := slices.IndexFunc(rest, func(line string) bool { return strings.TrimRight(line, space) == d.prefix })
	if gap < 0 {
		return -1
	}
	return start + gap + 1
}

func commented(texts []string, comment string) string {
	var b strings.Builder
	for _, text := range texts {
		if text != "" && text[0] != '\t' {
			text = " " + text
		}
		b.WriteString(comment + text + "\n")
	}
	return b.String()
}
