package fence

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// longestTitle counts characters.
const longestTitle = 120

// Title returns d as one line, without its reasons.
func Title(d decision.Decision) string {
	tags := []string{d.ID}
	if d.Stale {
		tags = append(tags, "stale", phrase.Fate(d))
	}
	return heading(textfile.Shorten(d.Text, longestTitle), tags)
}

// Within is [Decision] if that takes at most size bytes. Otherwise it cuts long
// fields and then leaves some out, and says how to get the rest. The heading and
// the field that matters most stay at any size.
func Within(d decision.Decision, size int) string {
	const roomy, tight = 400, 170 // characters in a field
	text := Decision(d)
	if len(text) <= size {
		return text
	}
	all := fields(d)
	if text = shortened(d, all, len(all), roomy); len(text) <= size {
		return text
	}
	for kept := len(all); kept > 1; kept-- {
		if text = shortened(d, all, kept, tight); len(text) <= size {
			return text
		}
	}
	return shortened(d, all, min(1, len(all)), tight)
}

// shortened keeps so many of the fields, each of at most width characters.
func shortened(d decision.Decision, all []field, kept, width int) string {
	var b strings.Builder
	b.WriteString(heading(textfile.Shorten(d.Text, max(width, longestTitle)), tags(d)))
	for _, at := range slices.Sorted(slices.Values(byImportance(all)[:kept])) {
		f := all[at]
		if f.name == "Rejected" {
			f.text = textfile.Shorten(f.text, 3*width/2) // it holds an option and its reason
		} else {
			f.text = textfile.Shorten(f.text, width)
		}
		b.WriteString(f.String())
	}
	fmt.Fprintf(&b, "  More: git why show %s\n", unseen.Clean(d.ID))
	return b.String()
}

// byImportance returns the positions of fields: the first of each kind, then the
// second of each, and so on. Within such a round, what binds comes first.
func byImportance(all []field) []int {
	order := []string{"Rejected", "Constraint", "Outcome", "Because", "Directive", "Warn", "Expires"}
	rank, seen := make([]int, len(all)), map[string]int{}
	for i, f := range all {
		rank[i] = len(all) * len(order)
		if at := slices.Index(order, f.name); at >= 0 {
			rank[i] = seen[f.name]*len(order) + at
		}
		seen[f.name]++
	}
	positions := lists.Range(0, len(all)-1)
	slices.SortStableFunc(positions, func(a, b int) int { return rank[a] - rank[b] })
	return positions
}

// Share returns the first decisions that fit into room, each [Within] an equal
// share of what is left. No share is so small that it would say little.
func Share(decisions []decision.Decision, room int) (texts []string) {
	const leastShare = 650
	for i, d := range decisions {
		text := Within(d, min(room, max(leastShare, room/(len(decisions)-i))))
		if len(text) > room {
			break
		}
		texts = append(texts, text)
		room -= len(text)
	}
	return texts
}

// Titles returns the titles of the first decisions that fit into room.
func Titles(decisions []decision.Decision, room int) (titles []string) {
	for _, d := range decisions {
		title := Title(d)
		if room -= len(title); room < 0 {
			break
		}
		titles = append(titles, title)
	}
	return titles
}
