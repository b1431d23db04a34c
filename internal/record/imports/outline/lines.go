package outline

import "strings"

// lineReader is the state of a translation to Markdown.
type lineReader struct {
	// lines are those that are yet to be read.
	lines []string
	out   []string
}

func newLineReader(text string) lineReader {
	return lineReader{lines: strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n")}
}

// peek returns a line ahead without the spaces at its end, or "" past the last one.
func (r *lineReader) peek(n int) string {
	if n >= len(r.lines) {
		return ""
	}
	return strings.TrimRight(r.lines[n], " ")
}

func (r *lineReader) take() string {
	line := r.peek(0)
	r.lines = r.lines[min(1, len(r.lines)):]
	return line
}

// takeIndented takes the lines that are further in than a column.
func (r *lineReader) takeIndented(column int) []string {
	var taken []string
	for len(r.lines) > 0 && (r.peek(0) == "" || indentOf(r.peek(0)) > column) {
		taken = append(taken, r.take())
	}
	return taken
}

// takeUntil returns the lines before a closing one, and takes that too.
func (r *lineReader) takeUntil(closing string) []string {
	var taken []string
	for len(r.lines) > 0 && strings.TrimSpace(r.peek(0)) != closing {
		taken = append(taken, r.take())
	}
	r.take()
	return taken
}

func (r *lineReader) write(lines ...string) { r.out = append(r.out, lines...) }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func markdownHeading(level int, title string) string {
	return strings.Repeat("#", min(level, 6)) + " " + title
}

// markdownBullet is four columns wide, as each level of a list is.
func markdownBullet(isNumbered bool) string {
	if isNumbered {
		return "1.  "
	}
	return "-   "
}
