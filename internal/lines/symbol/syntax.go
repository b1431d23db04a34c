package symbol

import (
	"slices"
	"strings"
)

// A syntax says where a language keeps text that is not code.
type syntax struct {
	comments []string
	// blocks are pairs of marks between which text may run over several lines.
	blocks [][2]string
	// quotes are the marks of strings that end on their line.
	quotes string
	// script is set for JavaScript, which has /patterns/, and escapes within blocks.
	script bool
	// data is set for files of keys and values, in which nothing is a function.
	data bool
}

func syntaxOf(base, extension string) syntax {
	is := func(names string) bool {
		return slices.Contains(strings.Fields(names), extension) || slices.Contains(strings.Fields(names), base)
	}
	triple := [][2]string{{`"""`, `"""`}, {"'''", "'''"}}
	switch {
	case is(".json .jsonc .json5"):
		return syntax{comments: []string{"//"}, quotes: `"`, data: true}
	case is(".yml .yaml .toml .ini .cfg .conf .properties .env .editorconfig"):
		return syntax{comments: []string{"#"}, blocks: triple, quotes: `"'`, data: true}
	case is(".rb .rake .sh .bash .zsh .fish .pl .pm .perl .r .ps1 .mk .cmake makefile dockerfile rakefile"):
		return syntax{comments: []string{"#"}, quotes: `"'`}
	case is(".py .pyi .ex .exs .jl .nim .bzl") || extension == "":
		return syntax{comments: []string{"#"}, blocks: triple, quotes: `"'`}
	case is(".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte"):
		return syntax{comments: []string{"//"}, blocks: [][2]string{{"/*", "*/"}, {"`", "`"}}, quotes: `"'`, script: true}
	case is(".lua .sql .hs .elm"):
		return syntax{comments: []string{"--"}, quotes: `"'`}
	case is(".lisp .el .clj .cljs .scm"):
		return syntax{comments: []string{";"}, quotes: `"`}
	}
	return syntax{comments: []string{"//"}, blocks: [][2]string{{"/*", "*/"}, {"`", "`"}, {`"""`, `"""`}}, quotes: `"'`}
}

// mask returns lines with their comments cut off, and the insides of their
// strings turned into spaces. A line that begins inside a block is marked so.
func (s syntax) mask(lines []string) (masked []string, inBlock []bool) {
	masked, inBlock = make([]string, len(lines)), make([]bool, len(lines))
	closing := ""
	for i, line := range lines {
		inBlock[i] = closing != ""
		masked[i], closing = s.maskLine(line, closing)
	}
	return masked, inBlock
}

// maskLine takes and returns the mark that would end the open block, or "".
func (s syntax) maskLine(line, closing string) (string, string) {
	var out strings.Builder
	for rest := line; rest != ""; {
		hidden := 0
		if closing != "" {
			hidden, closing = s.restOfBlock(rest, closing)
		} else if i := slices.IndexFunc(s.blocks, func(b [2]string) bool { return strings.HasPrefix(rest, b[0]) }); i >= 0 {
			hidden, closing = len(s.blocks[i][0]), s.blocks[i][1]
		} else if s.startsComment(line, out.Len()) {
			break
		} else if s.script && rest[0] == '/' {
			hidden = patternLength(out.String(), rest)
		}
		if hidden > 0 {
			out.WriteString(strings.Repeat(" ", hidden))
		} else if length := s.stringLength(rest); length > 0 {
			out.WriteString(`"` + strings.Repeat(" ", length-2) + `"`)
		} else {
			out.WriteByte(rest[0])
		}
		rest = line[out.Len():]
	}
	return strings.TrimRight(out.String(), " \t"), closing
}

// restOfBlock returns how much of text belongs to the open block, and closing if that goes on.
func (s syntax) restOfBlock(text, closing string) (int, string) {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\' && s.script && closing == "`":
			i++
		case strings.HasPrefix(text[i:], closing):
			return i + len(closing), ""
		}
	}
	return len(text), closing
}

// patternLength returns the length of the /pattern/ that text begins with, or 0.
// After an operand, a slash divides.
func patternLength(before, text string) int {
	before = strings.TrimSpace(before)
	if before != "" && !strings.ContainsAny(before[len(before)-1:], "=(,:[!&|?") && !strings.HasSuffix(before, "return") && !strings.HasSuffix(before, "=>") {
		return 0
	}
	inClass := false
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '[', ']':
			inClass = text[i] == '['
		case '/':
			if !inClass {
				return i + 1
			}
		}
	}
	return 0
}

func (s syntax) startsComment(line string, at int) bool {
	if line[at] == '#' && at > 0 && line[at-1] != ' ' && line[at-1] != '\t' {
		return false // as in the shell's $#
	}
	return slices.ContainsFunc(s.comments, func(mark string) bool { return strings.HasPrefix(line[at:], mark) })
}

// stringLength returns the length of the string that text begins with, or 0.
// A quote that is not closed on its line is an apostrophe, or a Rust lifetime.
func (s syntax) stringLength(text string) int {
	if !strings.Contains(s.quotes, text[:1]) {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '\'' && text[0] == '\'' && (text[i-1] == '&' || text[i-1] == '<') && i > 2:
			return 0
		case text[i] == text[0]:
			return i + 1
		}
	}
	return 0
}
