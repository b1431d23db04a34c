package unseen

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	wordBreak  = '\u200b'
	nonJoiner  = '\u200c'
	joiner     = '\u200d'
	textStyle  = '\ufe0e'
	emojiStyle = '\ufe0f'
	keycap     = '\u20e3'
	blackFlag  = '\U0001f3f4'
)

// isNeeded reports whether r, which has no shape, shapes its neighbours. Each
// case asks for a visible neighbour, so no run of such characters passes.
func isNeeded(before string, r rune, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case r == joiner && isEmoji(next):
		styled, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(before, string(emojiStyle)))
		return isEmoji(styled) || usesJoiners(lastBase(before))
	case r == joiner, r == nonJoiner:
		return usesJoiners(lastBase(before)) || usesJoiners(next) && unicode.In(previous, unicode.L, unicode.N, unicode.P)
	case r == textStyle, r == emojiStyle:
		return isEmoji(previous) || next == keycap && strings.ContainsRune("0123456789#*", previous)
	case r == wordBreak:
		return usesNoSpaces(previous) && usesNoSpaces(next)
	case '\ufe00' <= r && r <= '\ufe02':
		return unicode.In(previous, unicode.Han, unicode.Myanmar, unicode.Phags_Pa) || previous > unicode.MaxLatin1 && unicode.Is(unicode.Sm, previous)
	case '\U000e0100' <= r && r <= '\U000e011f': // the forms of an ideograph, as in names
		return unicode.Is(unicode.Han, previous)
	case '\u180b' <= r && r <= '\u180f':
		return unicode.Is(unicode.Mongolian, previous) && (!isIgnorable(previous) || r == '\u180e' && previous != r && unicode.IsLetter(next))
	}
	return false
}

// flagTags measures the tags that turn a black flag into that of England,
// Scotland or Wales. Fonts draw no others, and tags can spell any text.
func flagTags(s string) int {
	const tagBlock, cancel = 0xe0000, "\x7f"
	for _, region := range []string{"gbeng", "gbsct", "gbwls"} {
		tags := strings.Map(func(r rune) rune { return tagBlock + r }, region+cancel)
		if strings.HasPrefix(s, tags) {
			return len(tags)
		}
	}
	return 0
}

// isEmoji takes in all symbols, and the block that later emoji will come from.
func isEmoji(r rune) bool {
	return r != utf8.RuneError && unicode.Is(unicode.So, r) || 0x1f000 <= r && r <= 0x1faff || strings.ContainsRune("‼⁉ℹ↔⤴⤵◻◼◽◾〰〽", r)
}

// lastBase returns the last character of s, apart from accents and vowel points.
func lastBase(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(s, func(r rune) bool {
		return unicode.Is(unicode.Inherited, r) && !isIgnorable(r)
	}))
	return r
}

// usesJoiners holds for Arabic, the scripts of India and their many relatives.
// The scripts that have no use for joiners are fewer to list.
func usesJoiners(r rune) bool {
	return unicode.In(r, unicode.L, unicode.M, unicode.N) && !isIgnorable(r) && !unicode.In(r, unicode.Common, unicode.Inherited,
		unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func usesNoSpaces(r rune) bool {
	return unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) && !isIgnorable(r)
}
