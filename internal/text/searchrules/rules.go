package searchrules

import "strings"

// How much a match in each field says about the subject of a decision.
const (
	InDecision   = 3.0
	InOption     = 2.8
	InConstraint = 2.0
	InBecause    = 1.5
	InWhyNot     = 1.2
	InDetail     = 0.8
)

// How well a term matches a word.
const (
	Exact     = 1.0
	Inflected = 0.85
	// Begun is for a word that merely begins with the term.
	Begun = 0.3
	// PairBonus is for two words that stand together, as they did in the query.
	PairBonus = 1.3
)

const (
	// LongField is the length from which a field counts least: a third less than a short one.
	LongField = 600
	// LongestEnding is in bytes.
	LongestEnding = 12
	// MaxWords bounds the work that one query can ask for.
	MaxWords = 32
)

// Rules are the numbers and the lists of words, for a search that is not written in Go.
type Rules struct {
	Numbers map[string]float64  `json:"numbers"`
	Words   map[string][]string `json:"words"`
}

// All returns every rule.
func All() Rules {
	return Rules{
		Numbers: map[string]float64{
			"inDecision": InDecision, "inOption": InOption, "inConstraint": InConstraint,
			"inBecause": InBecause, "inWhyNot": InWhyNot, "inDetail": InDetail,
			"exact": Exact, "inflected": Inflected, "begun": Begun, "pairBonus": PairBonus,
			"longField": LongField, "longestEnding": LongestEnding, "maxWords": MaxWords, "shortestId": shortestID,
		},
		Words: map[string][]string{
			"common": strings.Fields(commonEnglish), "commonRussian": strings.Fields(commonRussian), "particles": strings.Fields(particles),
			"openers": strings.Fields(openers), "asking": strings.Fields(asking), "fillers": strings.Fields(fillers),
		},
	}
}
