package compare

import (
	"path"
	"slices"
	"strings"
)

// A syntax says how a family of languages writes comments.
type syntax struct {
	// leaders begin a comment that ends with its line.
	leaders []string
	blocks  []delimiters
}

// delimiters stand around text that may run over several lines.
type delimiters struct {
	open, close string
	// quotes is set for a string, which is a comment only where it begins a line.
	quotes bool
}

func syntaxOf(name string) syntax {
	slashStar, markup := delimiters{open: "/*", close: "*/"}, delimiters{open: "<!--", close: "-->"}
	switch extension := strings.TrimPrefix(strings.ToLower(path.Ext(name)), "."); {
	case hasWord("c h cc cpp cxx hpp hh m mm cs", extension):
		return syntax{[]string{"//"}, []delimiters{slashStar, {open: "#if 0", close: "#endif"}}}
	case hasWord("go js jsx mjs cjs ts tsx mts cts rs java kt kts scala swift dart groovy gradle zig proto css scss less jsonc sol", extension):
		return syntax{[]string{"//"}, []delimiters{slashStar}}
	case hasWord("py pyi ex exs jl", extension):
		return syntax{[]string{"#"}, []delimiters{{`"""`, `"""`, true}, {"'''", "'''", true}}}
	case hasWord("rb rake", extension):
		return syntax{[]string{"#"}, []delimiters{{open: "=begin", close: "=end"}}}
	case hasWord("php tf hcl nix", extension):
		return syntax{[]string{"//", "# "}, []delimiters{slashStar}}
	case hasWord("sql lua hs elm ada vhd", extension):
		return syntax{[]string{"--"}, []delimiters{slashStar, {open: "--[[", close: "]]"}, {open: "{-", close: "-}"}}}
	case hasWord("html htm xml svg vue svelte xaml csproj", extension):
		return syntax{[]string{"// "}, []delimiters{markup, slashStar}}
	case hasWord("ini cfg el lisp clj cljs scm asm", extension):
		return syntax{leaders: []string{";", "# "}}
	case hasWord("tex erl hrl", extension):
		return syntax{leaders: []string{"%"}}
	case isProse(name):
		return syntax{blocks: []delimiters{markup}}
	}
	return syntax{[]string{"#", "// "}, []delimiters{{open: "<#", close: "#>"}}}
}

// strip returns the lines without their comments.
func (s syntax) strip(lines []string) []string {
	k := stripper{syntax: s, lines: lines}
	for _, leader := range s.leaders {
		k.telling[leader[0]] = true
	}
	for _, block := range s.blocks {
		k.telling[block.open[0]] = true
	}
	k.telling['"'], k.telling['\''], k.telling['`'] = true, true, true
	code := make([]string, len(lines))
	for k.line = range lines {
		code[k.line] = k.stripLine(lines[k.line])
	}
	return code
}

// A stripper goes through a file line by line.
type stripper struct {
	syntax
	lines []string
	line  int
	// telling marks the bytes with which a comment or a string can begin.
	telling [256]bool
	// closer ends the block that is open, if one is. inString is set if that is no comment.
	closer   string
	inString bool
}

func (k *stripper) stripLine(text string) string {
	at := 0
	if k.closer != "" {
		text, at = k.leaveBlock(text, 0, 0)
	}
	for at < len(text) {
		if !k.telling[text[at]] {
			at++
			continue
		}
		if block, opens := k.blockAt(text, at); opens {
			k.closer = block.close
			k.inString = block.quotes && strings.Trim(text[:at], " \tr") != ""
			text, at = k.leaveBlock(text, at, at+len(block.open))
			continue
		}
		if k.leaderAt(text, at) {
			return text[:at]
		}
		at = stringEnd(text, at)
	}
	return text
}

// leaveBlock takes the open block, from start on, out of text unless it is a
// string. It returns where to go on.
func (k *stripper) leaveBlock(text string, start, inside int) (string, int) {
	end := len(text)
	if length := strings.Index(text[inside:], k.closer); length >= 0 {
		end = inside + length + len(k.closer)
		k.closer = ""
	}
	if k.inString {
		return text, end
	}
	return text[:start] + text[end:], start
}

// blockAt takes no opener for one that is never closed, or that is part of a
// word, as in a pattern of paths.
func (k *stripper) blockAt(text string, at int) (delimiters, bool) {
	for _, block := range k.blocks {
		if !strings.HasPrefix(text[at:], block.open) || !block.quotes && !beginsWord(text, at) {
			continue
		}
		closes := func(line string) bool { return strings.Contains(line, block.close) }
		if closes(text[at+len(block.open):]) || slices.ContainsFunc(k.lines[k.line+1:min(len(k.lines), k.line+5*reach)], closes) {
			return block, true
		}
	}
	return delimiters{}, false
}

func (k *stripper) leaderAt(text string, at int) bool {
	return beginsWord(text, at) && slices.ContainsFunc(k.leaders, func(leader string) bool { return strings.HasPrefix(text[at:], leader) })
}

func beginsWord(text string, at int) bool {
	return at == 0 || strings.IndexByte(" \t;,({}>)", text[at-1]) >= 0
}

// stringEnd returns where the string that begins at text[at] ends. If none does
// on this line, it returns at+1.
func stringEnd(text string, at int) int {
	quote := text[at]
	if quote != '"' && quote != '\'' && quote != '`' {
		return at + 1
	}
	for end := at + 1; end < len(text); end++ {
		switch text[end] {
		case '\\':
			end++
		case quote:
			return end + 1
		}
	}
	return at + 1
}
