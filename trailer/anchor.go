package trailer

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/cquote"
)

const (
	removed     = "removed"
	printLength = 5
	// printsPerWord keeps a line of prints within the fold.
	printsPerWord = 11
)

func writeAnchors(b *strings.Builder, a decision.Anchors) {
	for _, f := range a.Files {
		for _, value := range fileValues(f) {
			writeLine(b, "File", value)
		}
		writePrints(b, f.Prints)
	}
	for _, glob := range a.Globs {
		writeLine(b, "Glob", cquote.Quote(glob))
	}
	if a.Guessed {
		writeLine(b, "Scope", "guessed")
	}
	if a.Older {
		writeLine(b, "Scope", "older lines")
	}
	switch a.Abridged {
	case "":
	case "-":
		writeLine(b, "Scope", "abridged")
	default:
		writeLine(b, "Scope", "abridged "+algorithm+a.Abridged)
	}
	for _, f := range a.Witness {
		writeLine(b, "Witness", fileValues(f)[0])
		writePrints(b, f.Prints)
	}
}

func writePrints(b *strings.Builder, prints []string) {
	var words []string
	for chunk := range slices.Chunk(prints, printsPerWord) {
		words = append(words, algorithm+strings.Join(chunk, ""))
	}
	if len(words) > 0 {
		writeFolded(b, "Lines", strings.Join(words, " "))
	}
}

// fileValues spreads the spans of f over as many lines as the fold asks for.
func fileValues(f decision.File) []string {
	name := cquote.Quote(f.Path)
	if len(f.Spans) == 0 {
		if f.Removal {
			name += ":" + removed
		}
		return []string{name}
	}
	var values []string
	for spans := f.Spans; len(spans) > 0; {
		n := 1
		for n < len(spans) && (spans[n].Hash == "") == (spans[0].Hash == "") &&
			len("Why-File: ")+len(spanValue(name, spans[:n+1])) <= foldAt {
			n++
		}
		values = append(values, spanValue(name, spans[:n]))
		spans = spans[n:]
	}
	return values
}

func spanValue(name string, spans []decision.Span) string {
	var ranges, hashes []string
	for _, s := range spans {
		text := strconv.Itoa(s.From)
		if s.To != s.From {
			text += "-" + strconv.Itoa(s.To)
		}
		ranges, hashes = append(ranges, text), append(hashes, s.Hash)
	}
	value := name + ":" + strings.Join(ranges, ",")
	if spans[0].Hash != "" {
		value += " " + algorithm + strings.Join(hashes, ",")
	}
	return value
}

// parseFile reads the value of Why-File. What follows a colon and is no list
// of ranges, such as a symbol typed by hand, is passed over.
func parseFile(value string) (decision.File, bool) {
	name, rest, quoted := cquote.Cut(value)
	if !quoted {
		name, rest, _ = strings.Cut(value, ":")
		name = strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")
	}
	f := decision.File{Path: path.Clean(strings.TrimLeft(name, "/"))}
	if name == "" || f.Path == ".." || strings.HasPrefix(f.Path, "../") || strings.Contains(name, "\x00") {
		return f, false
	}
	rest = strings.ToLower(strings.TrimPrefix(rest, ":"))
	words := strings.Fields(strings.ReplaceAll(rest, ", ", ","))
	if len(words) > 0 {
		f.Removal = words[0] == removed
		f.Spans = parseSpans(words[0], tagged(words[1:]))
	}
	return f, true
}

// tagged returns the fingerprints among words that are of our algorithm.
func tagged(words []string) []string {
	var found []string
	for _, word := range words {
		if rest, ok := strings.CutPrefix(word, algorithm); ok && rest != "" && isFingerprints(rest) {
			found = append(found, rest)
		}
	}
	return found
}

func isFingerprints(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r != ',' && !isAlnum(r) })
}

func parseSpans(ranges string, hashLists []string) []decision.Span {
	var spans []decision.Span
	for item := range strings.SplitSeq(ranges, ",") {
		first, last, isRange := strings.Cut(item, "-")
		if !isRange {
			last = first
		}
		from, err1 := strconv.ParseUint(first, 10, 31)
		to, err2 := strconv.ParseUint(last, 10, 31)
		if err1 != nil || err2 != nil || from == 0 || to < from {
			return nil
		}
		spans = append(spans, decision.Span{From: int(from), To: int(to)})
	}
	if len(hashLists) == 0 {
		return spans
	}
	if hashes := strings.Split(hashLists[0], ","); len(hashes) == len(spans) {
		for i := range spans {
			spans[i].Hash = hashes[i]
		}
	}
	return spans
}

func parsePrints(value string) []string {
	var prints []string
	for _, word := range tagged(strings.Fields(strings.ToLower(value))) {
		for ; len(word) >= printLength; word = word[printLength:] {
			prints = append(prints, word[:printLength])
		}
	}
	return prints
}
