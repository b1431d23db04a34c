package imports

import (
	"strings"

	"github.com/gitwhy/git-why/internal/text/textfile"
)

// Origins finds the version of a log in which each of its entries appeared.
type Origins struct {
	seen  map[string]bool
	first map[string]string
}

// Add takes the next version of the file, oldest first, under any name.
func (o *Origins) Add(version string, data []byte) {
	if o.seen == nil {
		o.seen, o.first = map[string]bool{}, map[string]string{}
	}
	for line := range strings.Lines(textfile.Decode(data)) {
		if mayHoldMark := line[0] == '#' || strings.HasSuffix(line, "`\n"); !mayHoldMark || o.seen[line] {
			continue
		}
		o.seen[strings.Clone(line)] = true
		if mark := markOf(strings.TrimSpace(line)); mark != "" && o.first[mark] == "" {
			o.first[strings.Clone(mark)] = version
		}
	}
}

// Of returns the first version that held item, or "" if none did.
func (o *Origins) Of(item Item) string { return o.first[item.mark] }

// markOf reads whyline's heading, or the id at the end of one of our entries.
func markOf(line string) string {
	if heading, ok := cutHeading(line); ok {
		if h, err := parseHeading(heading); err == nil {
			return h.mark()
		}
	}
	if at := strings.LastIndex(line, "as `"); at >= 0 {
		return strings.TrimSuffix(line[at+len("as `"):], "`")
	}
	return ""
}
