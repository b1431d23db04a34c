package lsp

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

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
	shown := lists.Map(typed, reading(encoding.Nop))
	diff := source.Compare(lists.Map(stored, reading(encodingOf(stored, shown))), shown)
	for i, origin := range diff.Origins() {
		if origin >= 0 {
			typed[i] = withoutEnd(stored[origin]) + typed[i][len(withoutEnd(typed[i])):]
		}
	}
	return []byte(strings.Join(typed, ""))
}

// encodingOf returns the encoding in which most of a file's odd lines read as the editor
// shows them. UTF-8 is among them, for an editor that shows a mark for each bad byte.
func encodingOf(stored, shown []string) (best encoding.Encoding) {
	const enough = 100
	odd := lists.Filter(stored, func(line string) bool { return !utf8.ValidString(line) })
	odd = odd[:min(len(odd), enough)]
	isShown := map[string]bool{}
	for _, line := range shown {
		isShown[line] = true
	}
	most := -1
	for _, e := range slices.Concat([]encoding.Encoding{unicode.UTF8}, charmap.All, japanese.All, korean.All, simplifiedchinese.All, traditionalchinese.All) {
		agreeing := len(lists.Filter(lists.Map(odd, reading(e)), func(line string) bool { return isShown[line] }))
		if agreeing > most {
			best, most = e, agreeing
		}
	}
	return best
}

// reading returns a function that decodes a line. Editors differ in how many marks
// they show for bytes that mean nothing, so a run of them counts as one.
func reading(e encoding.Encoding) func(string) string {
	const mark = string(utf8.RuneError)
	decoder := e.NewDecoder()
	return func(line string) string {
		decoded, _ := decoder.String(withoutEnd(line)) // what cannot be decoded becomes a mark
		for strings.Contains(decoded, mark+mark) {
			decoded = strings.ReplaceAll(decoded, mark+mark, mark)
		}
		return decoded
	}
}

func withoutEnd(line string) string { return strings.TrimRight(line, "\r\n") }
