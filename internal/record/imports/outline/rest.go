package outline

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	restBulletPattern    = pattern.Lazy(`^(?:[-*+•]|\(?(\d+|#)[.)]) +`)
	restFieldPattern     = pattern.Lazy(`^:([\w -]+):(?:\s+|$)`)
	restDirectivePattern = pattern.Lazy(`^\.\.(?:$|\s+(?:([\w:-]+)::)?\s*(.*))`)
	restLinkPattern      = pattern.Lazy("(?::[\\w:-]+:)?`([^`<]*?)\\s*<([^`>\\s]+)>`_{0,2}")
	restRefPattern       = pattern.Lazy(":(?:doc|ref):`([^`]+)`|`([^`]+)`__?")
	restRolePattern      = pattern.Lazy(":[\\w:-]+:`")
)

// restFile translates reStructuredText to Markdown, line by line.
type restFile struct {
	lineReader
	// styles are the ways of marking a heading. Their order gives the levels.
	styles []string
	// items holds the column of the bullet of each open item of a list.
	items []int
}

func fromRest(body string) string {
	f := restFile{lineReader: newLineReader(body)}
	for len(f.lines) > 0 {
		f.next()
	}
	text := restLinkPattern().ReplaceAllString(strings.Join(f.out, "\n"), "[$1](<$2>)")
	text = restRefPattern().ReplaceAllString(text, "[$1$2](<$1>)")
	return restRolePattern().ReplaceAllString(text, "`")
}

func (f *restFile) next() {
	text := strings.TrimSpace(f.peek(0))
	switch {
	case isAdornment(f.peek(0)) && f.peek(1) != "" && f.peek(2) == f.peek(0):
		f.heading(f.take()[:1])
	case text == "", isAdornment(text):
		f.take()
		f.write("")
	case isAdornment(f.peek(1)) && indentOf(f.peek(0)) == 0:
		f.heading("")
	case restDirectivePattern().MatchString(text):
		f.directive()
	case simpleBorderPattern().MatchString(text):
		f.simpleTable()
	case gridBorderPattern().MatchString(text):
		f.take()
	default:
		f.text()
	}
}

func isAdornment(line string) bool {
	return len(line) >= 3 && strings.ContainsAny(line[:1], "=-~*#^+\"'`_.:") && strings.Trim(line, line[:1]) == ""
}

func (f *restFile) heading(overline string) {
	title := strings.TrimSpace(f.take())
	style := overline + f.take()[:1]
	f.styles = lists.AddOnce(f.styles, style)
	f.items = nil
	f.write("", markdownHeading(slices.Index(f.styles, style)+1, title), "")
}

// directive keeps the content of an admonition, and drops code, comments and the like.
func (f *restFile) directive() {
	line := f.take()
	m := restDirectivePattern().FindStringSubmatch(strings.TrimSpace(line))
	switch name := strings.ToLower(m[1]); name {
	case "note", "warning", "attention", "caution", "danger", "important", "tip", "hint", "admonition", "topic", "meta", "table":
		f.write("", m[2])
	case "deprecated":
		f.write("", "Deprecated since "+m[2])
	case "list-table":
		f.write("", listTable(f.takeIndented(indentOf(line))), "")
	default:
		f.takeIndented(indentOf(line))
		f.write("")
	}
}

func (f *restFile) text() {
	line := f.take()
	text, opensCode := strings.CutSuffix(strings.TrimSpace(line), "::")
	text = f.indented(indentOf(line), restFieldPattern().ReplaceAllString(text, "$1: "))
	if !opensCode {
		f.write(text)
		return
	}
	f.takeIndented(indentOf(line) + len(restBulletPattern().FindString(strings.TrimSpace(line))))
	f.write(text+":", "")
}

// indented indents text by the lists that it is in, and by nothing else, since
// Markdown would take that for code.
func (f *restFile) indented(column int, text string) string {
	f.items = slices.DeleteFunc(f.items, func(bullet int) bool { return bullet >= column })
	margin := strings.Repeat("    ", len(f.items))
	m := restBulletPattern().FindStringSubmatch(text)
	if m == nil {
		return margin + text
	}
	f.items = append(f.items, column)
	return margin + markdownBullet(m[1] != "") + text[len(m[0]):]
}
