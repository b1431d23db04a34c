package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/source"
)

// A shape is what can be told from one line alone.
type shape struct {
	// text is the line without the white space around it.
	text string
	// key is blind to white space and style, and is 0 for a blank line.
	key         uint64
	indent      int
	distinctive bool
	// closer is set for a line that does nothing but end a block.
	closer bool
	// aside is set for blank lines, labels and directives, whose indentation means nothing.
	aside bool
}

func (s *shape) blank() bool { return s.key == 0 }

func shapeOf(line string, crossFile bool) *shape {
	text := strings.TrimLeft(line, " \t")
	lead := line[:len(line)-len(text)]
	text = strings.TrimSpace(text[:min(len(text), longestLine)])
	s := &shape{text: text, key: source.Key(withoutStyle(line)), indent: len(lead) + 7*strings.Count(lead, "\t"), closer: isCloser(text)}
	// An import could stand in any file, but within one it is unmistakable.
	s.distinctive = !s.closer && (source.IsDistinctive(text) || !crossFile && saysSomething(text))
	s.aside = text == "" || lead == "" && (text[0] == '#' || isLabel(text))
	return s
}

// withoutStyle drops what formatters change besides white space: the kind of
// quotes, and a separator at the end.
func withoutStyle(line string) string {
	return strings.ReplaceAll(cmp.Or(strings.TrimRight(line, ",; \t"), line), "'", `"`)
}

func isCloser(text string) bool {
	rest := strings.Trim(text, ")]};, \t")
	if rest == "" {
		return strings.ContainsAny(text, ")]}")
	}
	return slices.Contains([]string{"end", "fi", "done", "esac", "endif"}, rest) ||
		strings.HasPrefix(rest, "</") && strings.IndexByte(rest, '>') == len(rest)-1
}

func isLabel(text string) bool {
	return slices.Contains([]string{"out:", "done:", "cleanup:", "error:", "fail:", "public:", "private:", "protected:"}, text)
}

// saysSomething is like [source.IsDistinctive], but also true of an import.
func saysSomething(text string) bool {
	fromFirstWord := strings.TrimLeftFunc(text, func(r rune) bool { return !isWordRune(r) })
	return source.IsDistinctive(text) || source.IsDistinctive(strings.TrimLeftFunc(fromFirstWord, isWordRune))
}
