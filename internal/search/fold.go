package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// gap is what stood before a byte of folded text.
type gap byte

const (
	// none lies within a word.
	none gap = iota
	// joint is a hyphen, an underscore, a dot or a capital within a word, or
	// the place between two characters of a script without spaces.
	joint
	space
	// stop is punctuation that no word reaches across.
	stop
)

// folded is text as lower-case letters and digits without accents, with all
// that stood between them set aside. So "back-off", "backOff" and "backoff"
// have the same letters, and differ only in their gaps.
type folded struct {
	letters []byte
	// gaps has one element more than letters.
	gaps []gap
}

// set folds s, and reuses the memory of f.
func (f *folded) set(s string) {
	if !f.setASCII(s) {
		f.setUnicode(norm.NFKC.String(s))
	}
	f.gaps = append(f.gaps, stop)
}

// setASCII is the fast path. It gives up at the first other byte.
func (f *folded) setASCII(s string) bool {
	if cap(f.letters) < len(s) || cap(f.gaps) < len(s) {
		f.letters, f.gaps = make([]byte, 2*len(s)), make([]gap, 2*len(s))
	}
	letters, gaps := f.letters[:len(s)], f.gaps[:len(s)]
	n, next := 0, stop
	for i := range len(s) {
		switch c := s[i]; {
		case c-'a' < 26, c-'0' < 10:
			letters[n], gaps[n], n, next = c, next, n+1, none
		case c == ' ':
			next = max(next, space)
		case c-'A' < 26:
			if next == none && isHump(s, i) {
				next = joint
			}
			letters[n], gaps[n], n, next = c+'a'-'A', next, n+1, none
		case c >= utf8.RuneSelf:
			return false
		case next == none && isSuffix(s[i:]):
			letters[n], gaps[n], n, next = c, none, n+1, none
		default:
			next = max(next, gapOf(rune(c)))
		}
	}
	f.letters, f.gaps = letters[:n], gaps[:n]
	return true
}

func (f *folded) setUnicode(s string) {
	f.letters, f.gaps = f.letters[:0], f.gaps[:0]
	next := stop
	for i, r := range s {
		switch {
		case next == none && isSuffix(s[i:]):
			f.add(string(r), none)
		case isAccent(r), unicode.Is(unicode.Cf, r):
		case unicode.IsMark(r):
			f.add(string(r), none)
		case isUnspaced(r):
			f.add(string(r), max(next, joint))
			next = joint
		case unicode.IsLetter(r), unicode.IsDigit(r):
			if next == none && unicode.IsUpper(r) && isHump(s, i) {
				next = joint
			}
			f.add(plain(unicode.ToLower(r)), next)
			next = none
		default:
			next = max(next, gapOf(r))
		}
	}
}

func (f *folded) add(letter string, before gap) {
	for i := range len(letter) {
		f.letters, f.gaps, before = append(f.letters, letter[i]), append(f.gaps, before), none
	}
}

// isHump reports whether the capital at s[i] begins a part of an identifier,
// as in "backOff" and "HTTPServer".
func isHump(s string, i int) bool {
	return s[i-1]-'a' < 26 || s[i-1]-'A' < 26 && i+2 < len(s) && s[i+1]-'a' < 26 && s[i+2]-'a' < 26
}

// isSuffix keeps "C++" and "C#" apart from "C".
func isSuffix(s string) bool {
	if s[0] != '+' && s[0] != '#' {
		return false
	}
	rest := strings.TrimPrefix(s[1:], "+")
	return rest == "" || rest[0] >= utf8.RuneSelf || !unicode.IsLetter(rune(rest[0])) && !unicode.IsDigit(rune(rest[0]))
}

func gapOf(r rune) gap {
	switch {
	case r == '-', r == '_', r == '.', r == '\'', r == '’', r == '\u2010', r == '\u2013':
		return joint
	case unicode.IsSpace(r):
		return space
	}
	return stop
}

// isAccent also covers the vowel marks of Hebrew and Arabic, which writers mostly leave out.
func isAccent(r rune) bool {
	return 0x300 <= r && r <= 0x36f || 0x591 <= r && r <= 0x670 && unicode.Is(unicode.Mn, r)
}

// isUnspaced reports whether r is of a script in which spaces do not end
// words. Korean has spaces, but writes its particles on to the word.
func isUnspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// plain returns a lower-case letter without its accent.
func plain(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ':
		return "d"
	case 'ı':
		return "i"
	case 'ς':
		return "σ"
	case 'й': // a letter of its own, which the Russian stemmer needs
		return "й"
	}
	if r >= utf8.RuneSelf {
		r, _ = utf8.DecodeRuneInString(norm.NFD.String(string(r)))
	}
	return string(r)
}
