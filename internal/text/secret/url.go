package secret

import "strings"

// MaskURL hides the user, the password and the query of the URL in word, if it
// holds one. A token can be any of the three.
func MaskURL(word string) string {
	scheme, rest, isURL := strings.Cut(word, "://")
	if !isURL {
		return word
	}
	// A password may hold any character, so all before the last "@" counts as one.
	at, query := strings.LastIndexByte(rest, '@'), strings.IndexByte(rest, '?')
	if 0 <= query && query < at {
		return scheme + "://***"
	}
	if query >= 0 {
		rest = rest[:query] + "?***"
	}
	if at >= 0 {
		rest = "***" + rest[at:]
	}
	return scheme + "://" + rest
}
