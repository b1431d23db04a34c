package compare

import (
	"slices"
	"strings"
)

// pairSettings links the settings that kept their name and their place, and got
// another value. Such a line is mostly its value, so likeness misses it.
func (s *search) pairSettings() {
	if s.old.crossFile {
		return
	}
	for _, n := range s.current.freeLines() {
		name := settingOf(s.current.at(n).text)
		if name == "" || slices.ContainsFunc(s.byKey[s.current.at(n).key], s.old.isFree) {
			continue
		}
		olds := slices.DeleteFunc(s.settingsInPlaceOf(n), func(o int) bool {
			return settingOf(s.old.at(o).text) != name || !s.together(s.current.parent(n), s.old.parent(o))
		})
		if len(olds) == 1 {
			s.pair(n, olds[0])
		}
	}
}

// settingsInPlaceOf returns the free old lines that follow the pair above n. On
// both sides only settings and comments may lie between, so that a setting does
// not pass to a section that replaced its own.
func (s *search) settingsInPlaceOf(n int) []int {
	above, o, ok := s.bound(n, -1)
	if !ok || !slices.Contains(s.current.settingsBelow(above), n) {
		return nil
	}
	return s.old.settingsBelow(o)
}

// settingsBelow returns the free settings and comments that follow line i.
func (s side) settingsBelow(i int) (lines []int) {
	for i = s.beside(i, 1); s.isFree(i) && len(lines) < margin; i = s.beside(i, 1) {
		if text := s.at(i).text; settingOf(text) == "" && !isComment(text) {
			break
		}
		lines = append(lines, i)
	}
	return lines
}

// settingOf returns the name in a line such as "name = value" or "name: value",
// if the value is one word. For any other line it returns "".
func settingOf(text string) string {
	at := strings.IndexAny(text, "=:")
	if at < 1 || isComment(text) {
		return ""
	}
	words := strings.Fields(strings.TrimLeft(text[at:], "=:>"))
	if comment := slices.IndexFunc(words, isComment); comment > 0 {
		words = words[:comment]
	}
	if len(words) != 1 || !strings.ContainsFunc(words[0], isWordRune) || strings.ContainsAny(text[:at]+words[0], "(){}") {
		return ""
	}
	return strings.Join(strings.Fields(text[:at]), " ")
}

func isComment(text string) bool {
	return slices.ContainsFunc([]string{"#", "//", "/*", ";"}, func(mark string) bool { return strings.HasPrefix(text, mark) })
}
