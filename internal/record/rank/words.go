package rank

// Words splits text into its words, folded as for a search. Each comes as its
// parts: "retryCount" and "retry-count" are both {"retry", "count"}.
func Words(text string) [][]string {
	var f folded
	f.set(text)
	letters := string(f.letters)
	var words [][]string
	for start, end := 0, 1; end <= len(letters); end++ {
		if f.gaps[end] == none {
			continue
		}
		if f.gaps[start] != joint {
			words = append(words, nil)
		}
		words[len(words)-1] = append(words[len(words)-1], letters[start:end])
		start = end
	}
	return words
}
