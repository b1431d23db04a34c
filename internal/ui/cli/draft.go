package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// A draft is a decision as text to edit: "Key: value", one field a line.

const draftAdvice = `
# Correct the decision %s above. Lines that begin with "#" are ignored,
# and an empty file changes nothing. A value may go on in indented lines.
# Rejected (as "option: why not"), Constraint and Supersedes may repeat.
`

type draftField struct {
	key    string
	values []string
}

func draftFields(d decision.Decision) []draftField {
	var rejected []string
	for _, r := range d.Rejected {
		rejected = append(rejected, r.String())
	}
	return []draftField{
		{"Decision", []string{d.Text}}, {"Because", []string{d.Because}}, {"Rejected", rejected},
		{"Constraint", d.Constraints}, {"Supersedes", d.Supersedes}, {"Expires", []string{d.Expires}},
	}
}

func formatDraft(d decision.Decision) string {
	var b strings.Builder
	for _, field := range draftFields(d) {
		if len(field.values) == 0 {
			field.values = []string{""}
		}
		for _, value := range field.values {
			b.WriteString(foldDraftLine(field.key + ": " + unseen.Clean(value)))
		}
	}
	return b.String() + fmt.Sprintf(draftAdvice, term.Escape(d.ID))
}

// foldDraftLine breaks at spaces alone, because a break reads back as one.
func foldDraftLine(line string) string {
	const width = 72
	var b strings.Builder
	column := 0
	for i, word := range strings.Split(line, " ") {
		if i > 1 && column+1+term.Width(word) > width {
			b.WriteString("\n ")
			column = 1
		}
		if i > 0 {
			word = " " + word
		}
		b.WriteString(word)
		column += term.Width(word)
	}
	return b.String() + "\n"
}

// parseDraft returns the fields in which text differs from d.
func parseDraft(text string, d decision.Decision) (correction, error) {
	fields := draftFields(d)
	typed, err := readDraft(text, fields)
	if err != nil || len(typed) == 0 {
		return correction{}, err
	}
	changed := map[string][]string{}
	for _, field := range fields {
		if now := cleanValues(typed[field.key]); !slices.Equal(now, cleanValues(field.values)) {
			changed[field.key] = now
		}
	}
	single := func(key string) *string {
		if changed[key] == nil {
			return nil
		}
		return new(strings.Join(changed[key], " "))
	}
	return correction{
		Text: single("Decision"), Because: single("Because"), Expires: single("Expires"),
		Rejected: changed["Rejected"], Constraint: changed["Constraint"], Supersedes: changed["Supersedes"],
	}, nil
}

// readDraft returns the values in text by their keys.
func readDraft(text string, fields []draftField) (map[string][]string, error) {
	typed := map[string][]string{}
	var open []string
	for n, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		key, value, hasColon := strings.Cut(line, ":")
		at := slices.IndexFunc(fields, func(f draftField) bool { return strings.EqualFold(f.key, key) })
		switch {
		case strings.HasPrefix(line, "#"), strings.TrimSpace(line) == "":
		case hasColon && at >= 0:
			key = fields[at].key
			typed[key] = append(typed[key], value)
			open = typed[key]
		case open == nil, hasColon && !strings.ContainsAny(key, " \t"):
			return nil, fmt.Errorf("line %d does not begin with a field such as \"Because:\"; indent it to go on with the line above", n+1)
		default:
			open[len(open)-1] += " " + line
		}
	}
	return typed, nil
}

// cleanValues returns the values as they would be stored. It is never nil.
func cleanValues(values []string) []string {
	cleaned := []string{}
	for _, value := range values {
		value = unseen.Clean(value)
		if value != "" {
			cleaned = append(cleaned, value)
		}
	}
	return cleaned
}
