package markdown

import (
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/internal/text/textfile"
)

// Parse returns the entries of a file, each id once, and says what it could
// not read. It reads both sides of a conflict, as a union merge would leave them.
func Parse(data []byte) ([]Entry, []error) {
	text := textfile.Decode(data)
	p := parser{entries: make([]Entry, 0, strings.Count(text, "\n### "))}
	for line := range strings.Lines(text) {
		p.line++
		p.read(strings.TrimRight(line, " \t\n"))
	}
	p.endEntry()
	return unique(p.entries), p.problems
}

type parser struct {
	entries  []Entry
	problems []error
	line     int

	// heading opened the current entry at line start, which is 0 between entries.
	heading string
	start   int
	items   []string
	// inItem is set while a line of text would continue the last item.
	inItem bool
	// margin is the indentation of the last item.
	margin int
}

func (p *parser) read(line string) {
	text := strings.TrimLeft(line, " \t")
	indent := len(line) - len(text)
	continues := p.inItem && indent > p.margin
	switch {
	case text == "":
		p.inItem = false
	case textfile.IsConflictMarker(line), line == "=======":
		p.conflict(line)
	case continues:
		p.items[len(p.items)-1] += " " + text
	case strings.HasPrefix(text, "### "), strings.HasPrefix(text, "###\u00a0"):
		p.beginEntry(strings.TrimPrefix(text[3:], "\u00a0"))
	case strings.HasPrefix(text, "# "), strings.HasPrefix(text, "## "):
		p.endEntry()
	case isBullet(text) && (p.start == 0 || p.isPastEnd(text)) && isLabelled(text[2:]):
		p.beginEntry("") // the heading is lost, and these lines are not the last entry's
		fallthrough
	case isBullet(text) && p.start > 0:
		p.items, p.inItem, p.margin = append(p.items, text[2:]), true, indent
	case p.inItem:
		p.items[len(p.items)-1] += " " + text
	}
}

func isBullet(text string) bool {
	return len(text) > 2 && strings.IndexByte("-*+", text[0]) >= 0 && (text[1] == ' ' || text[1] == '\t')
}

// isPastEnd reports whether an item follows the line that closes an entry,
// other than a second copy of that line.
func (p *parser) isPastEnd(item string) bool {
	const label = "**Recorded:"
	return len(p.items) > 0 && strings.HasPrefix(p.items[len(p.items)-1], label) && !strings.HasPrefix(item[2:], label)
}

func isLabelled(item string) bool {
	_, _, ok := cutLabel(item)
	return ok
}

func (p *parser) conflict(marker string) {
	p.inItem = false
	if marker[0] == '<' {
		p.problems = append(p.problems, fmt.Errorf("line %d: conflict marker: both sides were read", p.line))
	}
}

func (p *parser) beginEntry(heading string) {
	// When two branches reword one entry, a union leaves both headings.
	_, was := cutTag(p.heading)
	if _, is := cutTag(heading); len(p.items) > 0 || is == "" || is != was {
		p.endEntry()
	}
	p.heading, p.start = heading, p.line
}

func (p *parser) endEntry() {
	if p.start > 0 {
		if e, err := parseEntry(p.heading, p.items); err != nil {
			p.problems = append(p.problems, fmt.Errorf("line %d: skipped the entry %.40q: %w", p.start, e.Text, err))
		} else {
			p.entries = append(p.entries, e)
		}
	}
	p.heading, p.start, p.items, p.inItem = "", 0, p.items[:0], false
}

// cutTag takes the comment out of a line.
func cutTag(line string) (text, tag string) {
	if before, rest, found := strings.Cut(line, "<!--"); found {
		tag, rest, _ = strings.Cut(rest, "-->")
		line = before + rest
	}
	return strings.Trim(line, " \t"), tag
}
