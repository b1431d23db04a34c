package imports

import (
	"strings"

	"github.com/gitwhy/git-why/internal/text/pattern"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// whyline writes its values as they are, not as Markdown, so its log is read
// line by line: a Markdown parser would take "a*b*c" for emphasis.

var (
	labelPattern  = pattern.Lazy(`(?i)^[*_]{0,2}(because|rejected|files)[*_]{0,2} ?:(?:\*\*|__)?\s*`)
	eventPattern  = pattern.Lazy(`<!--\s*whyline-event:\s*(\S*?)\s*-->`)
	bulletPattern = pattern.Lazy(`^(?:[-*+•]|\d{1,2}[.)])\s+`)
)

// logEntry is the text of one entry of whyline's log.
type logEntry struct {
	line       int
	heading    string
	event      string
	because    string
	files      []string
	rejected   []string
	conflicted bool

	// label is that of the field being read; continues is false after a blank line.
	label     string
	continues bool
}

func isWhyline(text string) bool {
	if strings.Contains(text, "Written by whyline") || strings.Contains(text, "whyline-event:") || strings.TrimSpace(text) == "# Decisions" {
		return true
	}
	entries := splitLog(text)
	if len(entries) == 0 {
		return false
	}
	_, err := parseHeading(entries[0].heading)
	return err == nil || entries[0].because != ""
}

func (b *Batch) readWhyline(name, text string) {
	for _, e := range splitLog(text) {
		switch h, err := parseHeading(e.heading); {
		case e.conflicted:
			b.problemf(name, e.line, "%s", skipped(h.text, "it lies between conflict markers: resolve the conflict and import again"))
		case err != nil:
			b.problemf(name, e.line, "%s", skipped(h.text, err.Error()))
		default:
			b.Items = append(b.Items, e.item(name, h))
		}
	}
}

func splitLog(text string) []*logEntry {
	var entries []*logEntry
	e, inConflict := &logEntry{}, false
	lines := strings.Split(withPlainSpaces(text), "\n")
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		heading, isHeading := cutHeading(line)
		isUnderlined := !e.continues && startsWithDigit(line) && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "---")
		switch {
		case textfile.IsConflictMarker(line):
			inConflict, e.continues = line[0] != '>', false
			continue
		case line == "", line == "=======":
			e.continues = false
			continue
		case isHeading:
			e = &logEntry{line: i + 1, heading: heading}
			entries = append(entries, e)
		case isUnderlined:
			e, i = &logEntry{line: i + 1, heading: line}, i+1
			entries = append(entries, e)
		case e.cannotHold(line):
			e = &logEntry{line: i + 1} // its heading is damaged
			entries = append(entries, e)
			e.read(line)
		default:
			e.read(line)
		}
		e.conflicted = e.conflicted || inConflict
	}
	return entries
}

// cannotHold reports whether line is a field that comes before the first entry,
// after the end of e, or a second time.
func (e *logEntry) cannotHold(line string) bool {
	isOutside := e.line == 0 || e.event != ""
	if m := labelPattern().FindStringSubmatch(line); m != nil && strings.HasPrefix(line, "**") {
		return isOutside || strings.EqualFold(m[1], "because") && e.because != ""
	}
	return isOutside && eventPattern().MatchString(line)
}

func (e *logEntry) read(line string) {
	if m := eventPattern().FindStringSubmatch(line); m != nil && strings.HasPrefix(line, "<!--") {
		e.event, e.label = strings.ToLower(m[1]), ""
		return
	}
	if m := labelPattern().FindStringSubmatch(line); m != nil && (!e.continues || line[0] == '*' || line[0] == '_') {
		e.label, e.continues, line = strings.ToLower(m[1]), false, line[len(m[0]):]
	} else if !e.continues && e.label != "" && !bulletPattern().MatchString(line) && (e.label != "because" || e.because != "") {
		e.label = "" // prose between entries
	}
	switch e.label {
	case "because":
		e.because = strings.TrimSpace(e.because + " " + line)
	case "rejected":
		e.rejected = e.extend(e.rejected, line)
	case "files":
		e.files = e.extend(e.files, line)
	}
	e.continues = line != ""
}

// extend adds line to a list, as a new item or as more of the last one.
func (e *logEntry) extend(items []string, line string) []string {
	bullet := bulletPattern().FindString(line)
	switch {
	case line == "":
	case bullet == "" && e.continues && len(items) > 0:
		items[len(items)-1] += " " + line
	default:
		items = append(items, line[len(bullet):])
	}
	return items
}

func (e *logEntry) item(name string, h heading) Item {
	item := Item{Path: name, DayOnly: h.dayOnly, line: e.line, mark: h.mark()}
	item.ID, item.Source, item.Date = e.event, Whyline, h.date
	item.Text, item.Because = h.text, unformat(e.because)
	for _, text := range e.rejected {
		option, whyNot := cutDash(unformat(text), h.dash)
		item.Rejected = append(item.Rejected, decision.Rejection{Option: option, WhyNot: whyNot})
	}
	for name := range strings.SplitSeq(strings.Join(e.files, ","), ",") {
		item.Files = append(item.Files, files([]string{unformatPath(name)})...)
	}
	return item
}

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }
