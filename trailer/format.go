package trailer

import (
	"cmp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/paragraph"
)

const foldAt = 72

// Format returns the lines of r, each ended by a newline. It leaves out empty
// fields, and returns a record of a newer version as it was read.
func Format(r decision.Record) string {
	if r.Raw != "" {
		return r.Raw
	}
	var b strings.Builder
	writeFields(&b, textFields(r.Body))
	writeAnchors(&b, r.Anchors)
	writeFields(&b, factFields(r.Body))
	writeFields(&b, appendField(nil, "Link", r.Links...))
	writeFields(&b, r.Extra)
	writeFields(&b, placementFields(r.Placement))
	if r.ID != "" {
		writeLine(&b, "Id", r.ID)
	}
	return b.String()
}

// textFields lists the prose of a body. The empty key stands for "Why".
func textFields(b decision.Body) []decision.Field {
	fields := []decision.Field{{Value: b.Text}}
	fields = appendField(fields, "Because", paragraph.Split(b.Because, decision.Clean)...)
	for _, r := range b.Rejected {
		fields = appendField(fields, "Rejected", r.String())
	}
	return appendField(fields, "Constraint", b.Constraints...)
}

func factFields(b decision.Body) []decision.Field {
	fields := appendField(nil, "Supersedes", b.Supersedes...)
	fields = appendField(fields, "Retires", b.Retires)
	fields = appendField(fields, "Expires", b.Expires)
	fields = appendField(fields, "Agent", b.Agent)
	fields = appendField(fields, "Author", b.Author)
	if !b.Date.IsZero() {
		fields = appendField(fields, "Date", b.Date.Format(time.RFC3339))
	}
	fields = appendField(fields, "Source", b.Source)
	if b.Revision > 0 {
		fields = appendField(fields, "Revision", strconv.Itoa(b.Revision))
	}
	return fields
}

func placementFields(p decision.Placement) (fields []decision.Field) {
	if p.Revision > 0 {
		fields = appendField(fields, "Scope", "revision "+strconv.Itoa(p.Revision))
	}
	if p.Kept {
		fields = appendField(fields, "Scope", "kept")
	}
	if p.Elsewhere {
		fields = appendField(fields, "Scope", "elsewhere")
	}
	return fields
}

func appendField(fields []decision.Field, key string, values ...string) []decision.Field {
	for _, v := range values {
		if v != "" {
			fields = append(fields, decision.Field{Key: key, Value: v})
		}
	}
	return fields
}

func fieldName(key string) string {
	return strings.ToLower(cmp.Or(key, "the decision"))
}

func writeFields(b *strings.Builder, fields []decision.Field) {
	for _, f := range fields {
		writeFolded(b, f.Key, decision.Clean(f.Value))
	}
}

func label(key string) string {
	if key == "" {
		return "Why:"
	}
	return "Why-" + key + ":"
}

func writeLine(b *strings.Builder, key, value string) {
	b.WriteString(label(key) + " " + value + "\n")
}

// writeFolded breaks value at spaces. It never starts a line with a word that
// reads as a key, so that no reader can take a value for a record of its own.
func writeFolded(b *strings.Builder, key, value string) {
	b.WriteString(label(key))
	column, first := len(label(key)), true
	for word := range strings.SplitSeq(value, " ") {
		if word == "" {
			continue
		}
		width := utf8.RuneCountInString(word)
		if _, _, isKey := cutWhyKey(word); !first && !isKey && column+1+width > foldAt {
			b.WriteString("\n ")
			column = 1
		}
		b.WriteByte(' ')
		b.WriteString(word)
		column, first = column+1+width, false
	}
	b.WriteByte('\n')
}
