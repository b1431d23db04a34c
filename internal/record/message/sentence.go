package message

import (
	"strings"

	"github.com/gitwhy/git-why/internal/text/pattern"
)

var sentenceEnd = pattern.Lazy(`[.!?][)"']?\s|[。！？]|\n\s*(?:\n|[-*+] )`)

// sentenceEnds returns where each sentence or item of a list ends. The last ends with text.
func sentenceEnds(text string) (ends []int) {
	for _, at := range sentenceEnd().FindAllStringIndex(text, -1) {
		before := text[:at[0]]
		switch {
		case text[at[0]] == '\n':
			ends = append(ends, at[0])
		case !strings.HasSuffix(before, "e.g") && !strings.HasSuffix(before, "i.e") && !strings.HasSuffix(before, " vs"):
			ends = append(ends, at[1])
		}
	}
	return append(ends, len(text))
}

// Sentences splits text into its sentences, each on one line.
func Sentences(text string) (sentences []string) {
	start := 0
	for _, end := range sentenceEnds(text) {
		if words := strings.Fields(text[start:end]); len(words) > 0 {
			sentences = append(sentences, strings.Join(words, " "))
		}
		start = end
	}
	return sentences
}
