package pending

import (
	"strings"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// linkSettings ties each new line that gives a value to the one claimed line
// that gave another to the same name, however little else they share.
func (c Claim) linkSettings(text []string, links []compare.Link) {
	linked := map[int]bool{}
	for _, link := range links {
		linked[link.From] = true
	}
	open := map[string][]int{}
	for _, line := range c.Lines {
		if name := settingOf(c.Line(line)); name != "" && !linked[line] {
			open[name] = append(open[name], line)
		}
	}
	for i := 0; i < len(links) && len(open) > 0; i++ {
		if name := settingOf(text[i]); links[i].From == 0 && len(open[name]) == 1 {
			links[i] = compare.Link{From: open[name][0], To: open[name][0], Edited: true}
			delete(open, name)
		}
	}
}

// settingOf returns what stands before the "=" or ":" of a line, if that is a name.
func settingOf(line string) string {
	at := strings.IndexAny(line, "=:")
	if at < 0 || strings.ContainsAny(line[:at], "(#") || !source.IsDistinctive(line[:at]) {
		return ""
	}
	return strings.TrimSpace(line[:at])
}
