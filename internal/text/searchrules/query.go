// Package searchrules holds what every search for decisions goes by: how a query is
// read, what a match is worth, and which words tell nothing. The ranker and the
// terminal UI call it, and the web page carries [All] in its data.
package searchrules

import (
	"strings"

	"github.com/gitwhy/git-why/internal/text/pattern"
)

// Query is what was typed, in lower case.
type Query struct {
	// Phrases stood in quotes, and Words outside them.
	Phrases, Words []string
}

var quoted = pattern.Lazy(`["“”„]([^"“”„]*)["“”„]`)

// Parse reads a query. A quotation mark without a partner counts for nothing.
func Parse(typed string) (q Query) {
	typed = strings.ToLower(typed)
	for _, match := range quoted().FindAllStringSubmatch(typed, -1) {
		if words := strings.Fields(match[1]); len(words) > 0 {
			q.Phrases = append(q.Phrases, strings.Join(words, " "))
		}
	}
	rest := quoted().ReplaceAllString(typed, " ")
	q.Words = strings.Fields(strings.NewReplacer(`"`, " ", "“", " ", "”", " ", "„", " ").Replace(rest))
	return q
}

// shortestID keeps the number of an issue, such as "#61", from naming a decision.
const shortestID = 5

// Names reports whether the query is just this id. After a "#", its beginning will do.
func (q Query) Names(id string) bool {
	if len(q.Words) != 1 || len(q.Phrases) > 0 {
		return false
	}
	typed, isMarked := strings.CutPrefix(q.Words[0], "#")
	return id == typed || isMarked && len(typed) >= shortestID && strings.HasPrefix(id, typed)
}
