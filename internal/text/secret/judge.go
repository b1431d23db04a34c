package secret

import (
	"strings"
	"unicode"
)

func always(string) bool { return true }

// isVaried rules out a value that is one character over and over.
func isVaried(value string) bool { return strings.Trim(value, value[:1]) != "" }

// isFilledIn rules out the ways in which documentation blanks a token.
func isFilledIn(value string) bool {
	lower := strings.ToLower(value)
	return !strings.HasSuffix(lower, "xxxxxxxx") && !strings.Contains(lower, "your_") && !strings.Contains(lower, "your-")
}

// isNoPlaceholder rules out variables, blanks and the name of the thing itself.
func isNoPlaceholder(value string) bool {
	switch strings.ToLower(value) {
	case "password", "pass", "passwd", "pwd", "pw", "secret", "token", "redacted", "x-oauth-basic":
		return false
	}
	isVariable := strings.Trim(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
	return !strings.ContainsAny(value[:1], "$<{[%(") && !isVariable && strings.Trim(value, "*xX.…") != ""
}

// looksLikePassword wants letters mixed with digits or symbols, in something
// that is not code, a path or the name of a way to protect a password.
func looksLikePassword(value string) bool {
	value = strings.TrimRight(value, ".,;:)")
	if len(value) < 6 || !isNoPlaceholder(value) || strings.ContainsAny(value, "([") || strings.ContainsAny(value[:1], "/~.") {
		return false
	}
	lower := strings.ToLower(value)
	for _, term := range []string{"argon2", "pbkdf2", "sha", "md5", "base64", "aes", "utf", "rfc", "oauth", "scram", "1password", "http"} {
		if strings.HasPrefix(lower, term) {
			return false
		}
	}
	number, unit, _ := strings.Cut(lower, "-")
	isMeasure := strings.Trim(number, "0123456789") == "" && unit != ""
	return !isMeasure && strings.ContainsFunc(value, unicode.IsLetter) && strings.ContainsAny(value, "0123456789!#%^&@")
}

// looksRandom wants the frequent changes between digits, capitals and small
// letters that generated keys have, and that words and identifiers lack.
func looksRandom(value string) bool {
	var changes, digits int
	var previous rune
	for _, r := range value {
		class := classOf(r)
		if class != 0 && previous != 0 && class != previous && (previous != 'A' || class != 'a') {
			changes++
		}
		previous = class
		if class == '0' {
			digits++
		}
	}
	const counted = "1234567" // typed by hand, and a key all the same
	return isFilledIn(value) && (changes*4 >= len(value) || digits > 1 && changes*7 >= len(value) || strings.Contains(value, counted))
}

func classOf(r rune) rune {
	switch {
	case unicode.IsDigit(r):
		return '0'
	case unicode.IsUpper(r):
		return 'A'
	case unicode.IsLower(r):
		return 'a'
	}
	return 0
}
