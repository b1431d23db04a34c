// Package source treats a file as lines of text in no particular language: it
// splits, fingerprints and compares them, blind to white space and line ends.
package source

import (
	"bytes"
	"strings"
	"unicode"
)

// MaxSize is the size in bytes beyond which a file is not followed line by line.
const MaxSize = 8 << 20

// IsText reports whether data has lines to speak of: it is not binary by git's
// rule, and it is not the pointer that stands in for a Git LFS file.
func IsText(data []byte) bool {
	return bytes.IndexByte(data[:min(len(data), 8000)], 0) < 0 &&
		!bytes.HasPrefix(data, []byte("version https://git-lfs."))
}

// Split returns the lines of data as git counts them, without their line ends
// and without a byte order mark.
func Split(data []byte) []string {
	if len(data) == 0 {
		return nil
	}
	lines := strings.Split(strings.TrimSuffix(strings.TrimPrefix(string(data), "\ufeff"), "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(line, "\r")
	}
	return lines
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// IsBlank reports whether line holds nothing but white space.
func IsBlank(line string) bool { return indent(line) < 0 }

// indent returns the width of the leading white space, or -1 for a blank line.
func indent(line string) int {
	width := 0
	for i := range len(line) {
		switch {
		case line[i] == '\t':
			width += 8 - width%8
		case isSpace(line[i]):
			width++
		default:
			return width
		}
	}
	return -1
}

// IsDistinctive reports whether line says something of its own, unlike a
// brace, "return nil" or an import, which could stand anywhere.
func IsDistinctive(line string) bool {
	own := 0
	isFirst := true
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if isFirst && isImport(word) {
			return false
		}
		isFirst = false
		if !isStock(strings.ToLower(word)) {
			own += len(word)
		}
		if own >= 3 {
			return true
		}
	}
	return false
}

func isImport(word string) bool {
	switch word {
	case "import", "from", "include", "use", "using", "package", "require":
		return true
	}
	return false
}

func isStock(word string) bool {
	switch word {
	case "if", "else", "elif", "fi", "then", "end", "endif", "do", "done", "esac", "begin", "for", "while",
		"return", "break", "continue", "pass", "default", "try", "catch", "except", "finally", "raise", "throw",
		"nil", "null", "none", "true", "false", "err", "error", "exception", "ok", "self", "this", "result",
		"override", "public", "private", "static", "void", "div", "not", "is":
		return true
	}
	return false
}
