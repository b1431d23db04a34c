// Package draft writes a decision as text to edit, and reads back what the user made of it.
package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/paragraph"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// A Draft is a decision as text to edit. It holds the values of each field, by its label.
type Draft map[string][]string

// Advice says in comments how a draft is read.
const Advice = `# Lines that begin with "#" are ignored. A value may go on in the lines
# below, and the reason may have paragraphs and lists. Rejected (as
# "option: why not"), Constraint, Link and Supersedes may repeat.
`

// Labels are the fields that both note and edit offer, in their order.
func Labels() []string {
	return []string{"Decision", "Because", "Rejected", "Constraint", "Link", "Supersedes", "Expires"}
}

// Of returns the draft of a decision.
func Of(d decision.Decision) Draft {
	fields := Draft{
		"Decision": {d.Text}, "Because": {d.Because}, "Constraint": d.Constraints,
		"Link": d.Links, "Supersedes": d.Supersedes, "Expires": {d.Expires},
	}
	for _, r := range d.Rejected {
		fields["Rejected"] = append(fields["Rejected"], r.String())
	}
	return fields.cleaned()
}

// cleaned returns the values as they would be stored, with all of a reason as one.
func (d Draft) cleaned() Draft {
	clean := Draft{}
	for label, values := range d {
		if label == "Because" {
			values = []string{strings.Join(values, "\n\n")}
		}
		for _, value := range values {
			if value = cleanValue(label, value); value != "" {
				clean[label] = append(clean[label], value)
			}
		}
	}
	return clean
}

func cleanValue(label, value string) string {
	switch label {
	case "Because":
		return paragraph.Clean(value, unseen.Clean)
	case "File":
		return strings.TrimSpace(value)
	}
	return unseen.Clean(value)
}

// Single returns a field that has one value.
func (d Draft) Single(label string) string { return strings.Join(d[label], " ") }

// Format returns the text, with an empty line for each field that has no value.
func (d Draft) Format() string {
	var b strings.Builder
	for _, label := range Labels() {
		if len(d[label]) == 0 {
			b.WriteString(label + ": \n")
		}
		for _, value := range d[label] {
			b.WriteString(fold(label+": ", value))
		}
	}
	return b.String()
}

// fold indents all but the first line. It breaks at spaces alone, because a
// break reads back as one, and never where the next line would begin a list item.
func fold(lead, value string) string {
	const width = 72
	var b strings.Builder
	for line := range strings.SplitSeq(value, "\n") {
		column := 0
		words := strings.Split(line, " ")
		for i, word := range words {
			if i > 0 && column+1+term.Width(word) > width && !isBullet(word) && !isBullet(words[i-1]) {
				b.WriteByte('\n')
				lead, column = "  ", 0
			}
			if word != "" {
				b.WriteString(lead + word)
			}
			lead, column = " ", column+term.Width(lead+word)
		}
		b.WriteByte('\n')
		lead = "  "
	}
	return b.String()
}

func isBullet(word string) bool { return paragraph.IsItem(word + " ") }

// Parse reads the fields that have these labels. Text above the first is
// read like a commit message: the decision, a blank line, and the reason.
func Parse(text string, labels []string) (Draft, error) {
	typed, open := Draft{"": {""}}, ""
	for n, line := range strings.Split(text, "\n") {
		key, value, hasColon := strings.Cut(line, ":")
		at := slices.IndexFunc(labels, func(label string) bool { return strings.EqualFold(label, labelFor(key)) })
		switch {
		case strings.HasPrefix(line, "#"):
		case hasColon && at >= 0:
			open = labels[at]
			typed[open] = append(typed[open], value)
		case hasColon && open != "" && !strings.ContainsAny(key, " \t") && !strings.HasPrefix(value, "//"):
			return nil, fmt.Errorf("line %d does not begin with a field such as \"Because:\"; indent it to go on with the line above", n+1)
		default:
			typed[open][len(typed[open])-1] += "\n" + line
		}
	}
	return typed.withoutPreamble().withItemsApart().cleaned(), nil
}

// labelFor also takes the keys of the trailers.
func labelFor(key string) string {
	key = strings.ToLower(key)
	if key == "why" {
		return "Decision"
	}
	return strings.TrimPrefix(key, "why-")
}

func (d Draft) withoutPreamble() Draft {
	if parts := paragraph.Split(d[""][0], unseen.Clean); len(parts) > 0 {
		d["Decision"] = slices.Concat(parts[:1], d["Decision"])
		d["Because"] = slices.Concat(parts[1:], d["Because"])
	}
	delete(d, "")
	return d
}

// withItemsApart makes a value of each item, where a field that repeats was given a list.
func (d Draft) withItemsApart() Draft {
	for _, label := range []string{"Rejected", "Constraint", "Link", "Supersedes", "File"} {
		var values []string
		for _, value := range d[label] {
			values = append(values, itemsOf(value)...)
		}
		d[label] = values
	}
	return d
}

// itemsOf takes the bullets off the lines below a label.
func itemsOf(value string) []string {
	beside, below, _ := strings.Cut(value, "\n")
	if strings.TrimSpace(below) == "" {
		return []string{value}
	}
	items := paragraph.Split(value, unseen.Clean)
	for i, item := range items {
		if paragraph.IsItem(item) && (i > 0 || strings.TrimSpace(beside) == "") {
			_, items[i], _ = strings.Cut(item, " ")
		}
	}
	return items
}
