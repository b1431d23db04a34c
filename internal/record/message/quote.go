package message

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gitwhy/git-why/internal/text/textfile"
)

// shortestPart is the least room, in bytes, for which a paragraph is cut.
const shortestPart = 200

// Length is the room for a quote, in bytes.
type Length struct {
	Usual int
	// Slack comes on top, if the whole message then fits.
	Slack int
}

// Quote returns what is worth showing of a body, word for word and in its order.
// Of a long one it keeps the paragraphs that give a reason, or that mention some
// of names, and is abridged. It is empty if the body says no more than the subject.
func Quote(subject, body string, length Length, names ...string) (quote string, abridged bool) {
	all := proseOf(subject, body)
	if whole := join(all); len(whole) <= length.Usual+length.Slack {
		return whole, false
	}
	order := make([]int, len(all))
	worth := make([]int, len(all))
	for i, p := range all {
		order[i], worth[i] = i, p.worth(names)
	}
	if len(all) > 0 {
		worth[0] += 3 // the others often lean on it
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(worth[b], worth[a]) })
	room := length.Usual
	for _, i := range order {
		all[i].text = all[i].partFor(room, room == length.Usual, worth[i])
		room -= len(all[i].text)
	}
	return join(all), true
}

// partFor returns what to take of a paragraph. After the best one, that is only
// what can stand alone.
func (p paragraph) partFor(room int, isBest bool, worth int) string {
	first, _ := utf8.DecodeRuneInString(p.text)
	switch {
	case !isBest && (unicode.IsLower(first) || strings.HasSuffix(p.text, ":") && p.heading == ""):
		return ""
	case len(p.text) <= room && (isBest || room > shortestPart || worth > 0):
		return p.text
	case isBest: // rather a long sentence than half of one
		return cmp.Or(reasonIn(p.text, room), reasonIn(p.text, 2*room), textfile.Shorten(p.text, room))
	case room >= shortestPart:
		if part := reasonIn(p.text, room); strings.HasPrefix(p.text, part) {
			return part
		}
	}
	return ""
}

// addsNothing is true of the subjects that a squash lists, if they are its own or say nothing.
func (p paragraph) addsNothing(subject string) bool {
	text, isListed := strings.CutPrefix(p.text, "* ")
	if isListed && p.heading == "" && !strings.Contains(text, "\n") && (IsVague(text) || IsRoutine(text)) {
		return true
	}
	return strings.HasPrefix(subject, strings.TrimSuffix(text, "."))
}

func (p paragraph) worth(names []string) int {
	worth := min(len(reasonWords().FindAllString(p.text, 3)), 3)
	if p.heading != "" {
		worth += 5
	}
	if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(p.text, name) }) {
		worth += 2
	}
	return worth
}

// reasonIn returns a run of sentences of text that fits into room. It begins at
// the beginning, unless that would leave out the first reason.
func reasonIn(text string, room int) string {
	ends := sentenceEnds(text)
	start := 0
	if reason := reasonWords().FindStringIndex(text); reason != nil {
		at, _ := slices.BinarySearch(ends, reason[1])
		for i := 0; i < at && ends[at]-start > room; i++ {
			start = ends[i]
		}
	}
	fitting, _ := slices.BinarySearch(ends, start+room+1)
	if fitting > 0 && ends[fitting-1] > start {
		return strings.TrimSpace(text[start:ends[fitting-1]])
	}
	return ""
}

// join puts each heading before the first paragraph that is left of its section.
func join(all []paragraph) string {
	var parts []string
	heading := ""
	for _, p := range all {
		if p.text == "" {
			continue
		}
		if p.heading != "" && p.heading != heading {
			parts = append(parts, p.heading)
		}
		parts, heading = append(parts, p.text), p.heading
	}
	return strings.Join(parts, "\n\n")
}
