package search

import (
	"github.com/gitwhy/git-why/internal/record/message"
	"github.com/gitwhy/git-why/internal/record/rank"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// bestSentence returns the sentence of the message that has the rarest words of
// the question. Prose goes before a log, and what the subject lacks before what it has.
func (h scored) bestSentence(rarity map[string]float64) string {
	const longest = 300
	body := h.Body()
	if h.merge != nil {
		body += "\n\n" + message.WithoutLog(h.merge.Body())
	}
	var splitter rank.Splitter
	termsOf := func(text string) map[string]bool {
		terms := map[string]bool{}
		add := func(term string) { terms[term] = true }
		splitter.Phrases(text, add, add)
		return terms
	}
	inSubject := termsOf(h.Subject())
	best, most := "", 0.0
	for _, text := range []string{message.Prose(h.Subject(), body), message.Written(body)} {
		for _, sentence := range message.Sentences(text) {
			worth := 0.0
			for term := range termsOf(sentence) {
				if worth += rarity[term]; !inSubject[term] {
					worth += rarity[term]
				}
			}
			if worth > 1.001*most { // a sum in another order may differ in its last digit
				best, most = sentence, worth
			}
		}
		most *= 2
	}
	return textfile.Shorten(best, longest)
}
