package peers

import (
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
)

// block is a paragraph that consists of trailers.
type block []decision.Field

// parseBlock reports false if any line is neither a trailer nor continues one.
func parseBlock(lines []string) (block, bool) {
	var b block
	var values [][]string
	for _, line := range lines {
		key, value, isTrailer := strings.Cut(line, ":")
		switch {
		case len(b) > 0 && (line[0] == ' ' || line[0] == '\t'):
			values[len(b)-1] = append(values[len(b)-1], line)
		case strings.HasPrefix(line, "(cherry picked from commit "):
		case isTrailer && isKey(key):
			b = append(b, decision.Field{Key: key})
			values = append(values, []string{value})
		default:
			return nil, false
		}
	}
	for i := range b {
		b[i].Value = decision.Clean(strings.Join(values[i], ""))
	}
	return b, true
}

// id returns the id that the block declares, and the tool that it is one of.
func (b block) id() (id, source string) {
	for _, f := range slices.Backward(b) {
		if value := strings.ToLower(f.Value); f.Key == "Record-Id" && isRecordID(value) {
			return value, CommitLore
		} else if strings.EqualFold(f.Key, "Lore-id") && isLoreID(value) {
			return value, Lore
		}
	}
	return "", ""
}

// source names the tool whose record this is, and is empty for other trailers.
func (b block) source() string {
	if _, source := b.id(); source != "" {
		return source
	}
	if slices.ContainsFunc(b, marksCommitLore) {
		return CommitLore
	}
	return ""
}

func (b block) record(subject, reason string) decision.Record {
	var r decision.Record
	r.ID, _ = b.id()
	r.Text, r.Because, r.Source = subject, reason, b.source()
	if r.Text == "" {
		r.Text = "(no subject)"
	}
	for _, f := range b {
		if f.Value != "" {
			set(&r.Body, f)
		}
	}
	return r
}

func set(b *decision.Body, f decision.Field) {
	switch f.Key {
	case "Ruled-out", "Rejected":
		option, whyNot, _ := strings.Cut(f.Value, "|")
		b.Rejected = append(b.Rejected, decision.Rejection{Option: strings.TrimSpace(option), WhyNot: strings.TrimSpace(whyNot)})
	case "Limit", "Constraint":
		b.Constraints = append(b.Constraints, f.Value)
	case "Supersedes":
		b.Supersedes = append(b.Supersedes, ids(f.Value)...)
	case "Expires":
		b.Expires = f.Value
		if day, err := time.Parse("2006-1-2", f.Value); err == nil {
			b.Expires = day.Format(time.DateOnly)
		}
	default:
		if isDetail(f.Key) {
			b.Extra = append(b.Extra, f)
		}
	}
}
