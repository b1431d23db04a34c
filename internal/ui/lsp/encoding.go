package lsp

import (
	"strings"
	"unicode/utf8"

	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// encodeLike returns a buffer's text in the bytes of its file. An editor sends
// Unicode, and does not say what it decoded: to git, every line with an accent would
// seem edited. So each line that reads like one on disk is given that one's bytes.
func encodeLike(onDisk []byte, buffer string) []byte {
	if utf8.Valid(onDisk) || !source.IsText(onDisk) {
		return []byte(buffer)
	}
	stored, typed := strings.SplitAfter(string(onDisk), "\n"), strings.SplitAfter(buffer, "\n")
	diff := source.Compare(lists.Map(stored, skeleton), lists.Map(typed, skeleton))
	for i, origin := range diff.Origins() {
		if origin >= 0 {
			typed[i] = withoutEnd(stored[origin]) + typed[i][len(withoutEnd(typed[i])):]
		}
	}
	return []byte(strings.Join(typed, ""))
}

// skeleton is what a line has in common in all encodings that extend ASCII. A byte
// outside ASCII takes along the letters after it, since in Shift JIS, GBK and Big5
// the second byte of a character may be one.
func skeleton(line string) string {
	const lowestSecondByte, mark = 0x40, "\x80"
	var b strings.Builder
	inWord := false
	for _, c := range []byte(withoutEnd(line)) {
		switch {
		case inWord && c >= lowestSecondByte:
		case c >= utf8.RuneSelf:
			b.WriteString(mark)
			inWord = true
		default:
			b.WriteByte(c)
			inWord = false
		}
	}
	return b.String()
}

func withoutEnd(line string) string { return strings.TrimRight(line, "\r\n") }
