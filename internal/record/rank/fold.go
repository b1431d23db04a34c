package rank

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// gap is what stood before a byte of folded text. Each has the bits of the narrower ones.
type gap byte

const (
	// none lies within a word.
	none gap = 0
	// joint is a hyphen, an underscore, a dot, a capital or a number within a word, or
	// the place between two characters of a script without spaces.
	joint gap = 1
	space gap = 3
	// stop is punctuation that no word reaches across.
	stop gap = 7
	// special marks the bytes in [gapTable] that need a closer look.
	special gap = 8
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
	letters, gaps, table := f.letters[:len(s)], f.gaps[:len(s)], gapTable()
	n, next := 0, stop
	for i := range len(s) {
		c := s[i]
		g := table[c]
		if g == special {
			if c >= utf8.RuneSelf {
				return false
			}
			c, g, next = foldSpecial(s, i, next)
		}
		// Without a branch, which would be mispredicted at the end of every word.
		isGap := g & 1
		letters[n], gaps[n] = c, next
		n, next = n+1-int(isGap), (next|g)&-isGap
	}
	f.letters, f.gaps = letters[:n], gaps[:n]
	return true
}

// gapTable holds the gap that each byte makes, or special.
var gapTable = sync.OnceValue(func() *[256]gap {
	var table [256]gap
	for c := range rune(len(table)) {
		switch {
		case c >= utf8.RuneSelf, unicode.IsUpper(c), unicode.IsDigit(c), c == '+', c == '#':
			table[c] = special
		case !unicode.IsLower(c):
			table[c] = gapOf(c)
		}
	}
	return &table
})

// foldSpecial returns the letter for s[i], the gap that it makes, and the gap before it.
func foldSpecial(s string, i int, before gap) (byte, gap, gap) {
	switch c := s[i]; {
	case c-'0' < 10:
		if before == none && isNumbered(s, i) {
			before = joint
		}
		return c, none, before
	case c != '+' && c != '#':
		if before == none && isHump(s, i) {
			before = joint
		}
		return c + 'a' - 'A', none, before
	case before == none && isSuffix(s[i:]):
		return c, none, before
	}
	return 0, stop, before
}

func (f *folded) setUnicode(s string) {
	f.letters, f.gaps = f.letters[:0], f.gaps[:0]
	next := stop
	for i, r := range s {
		switch {
		case 'a' <= r && r <= 'z':
			f.letters, f.gaps, next = append(f.letters, byte(r)), append(f.gaps, next), none
		case r == ' ':
			next = max(next, space)
		case next == none && isSuffix(s[i:]):
			f.add(string(r), none)
		case isAccent(r), unicode.Is(unicode.Cf, r):
		case unicode.IsMark(r):
			f.add(string(r), none)
		case isUnspaced(r):
			f.add(string(r), max(next, joint))
			next = joint
		case unicode.IsLetter(r), unicode.IsDigit(r):
			if next == none && (unicode.IsUpper(r) && isHump(s, i) || unicode.IsDigit(r) && isNumbered(s, i)) {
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

// isNumbered reports whether the digit at s[i] follows a name, as in "OAuth2"
// and "sqlite3" but not "p95".
func isNumbered(s string, i int) bool {
	isLetter := func(c byte) bool { return (c|0x20)-'a' < 26 }
	return i >= 3 && isLetter(s[i-1]) && isLetter(s[i-2]) && isLetter(s[i-3])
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
