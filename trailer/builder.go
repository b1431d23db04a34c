package trailer

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/internal/text/paragraph"
)

// builder is a record in the making.
type builder struct {
	decision.Record
	// printsFor is the list whose last file the next Why-Lines belongs to.
	printsFor *[]decision.File
}

func parseRecord(group []entry) (decision.Record, error) {
	var b builder
	size := 0
	for _, e := range group {
		// Past the limit the record is skipped, and only its size still matters.
		if size <= maxRecord && !b.setAnchor(e) && !b.setBody(e) {
			b.Extra = append(b.Extra, decision.Field{Key: e.key, Value: decision.Clean(e.value)})
		}
		for _, line := range e.raw {
			size += len(line) - e.indent + 1
		}
	}
	b.Anchors = canonical(b.Anchors)
	// The first release takes the mark for a part of the body, and may copy it beside lines.
	b.Placement.Elsewhere = b.Placement.Elsewhere && b.Older && !slices.ContainsFunc(b.Files, hasLines)
	if b.Version > version {
		b.Raw = rawText(group)
	} else {
		b.Version = 0
	}
	if b.Text == "" {
		return b.Record, errors.New(`nothing follows "Why:"`)
	}
	return b.Record, checkSize(b.Record, size)
}

// setBody reports whether e is a key of the body with a value that fits it.
func (b *builder) setBody(e entry) bool {
	value := decision.Clean(e.value)
	switch strings.ToLower(e.key) {
	case "":
		b.Text = value
	case "because":
		b.Because = paragraph.Append(b.Because, value)
	case "rejected":
		if r := decision.ParseRejection(value); r.String() != "" {
			b.Rejected = append(b.Rejected, r)
		}
	case "constraint":
		if value != "" {
			b.Constraints = append(b.Constraints, value)
		}
	case "link":
		if value != "" {
			b.Links = append(b.Links, value)
		}
	case "supersedes":
		b.Supersedes = append(b.Supersedes, parseIDs(value)...)
	case "retires":
		return setID(&b.Retires, value)
	case "id":
		return setID(&b.ID, value)
	case "expires":
		b.Expires = cmp.Or(b.Expires, value)
	case "agent":
		b.Agent = cmp.Or(b.Agent, value)
	case "author":
		b.Author = cmp.Or(b.Author, value)
	case "source":
		b.Source = cmp.Or(b.Source, value)
	case "date":
		return setDate(&b.Date, value)
	case "revision":
		return setNumber(&b.Revision, value)
	case "version":
		return setNumber(&b.Version, value)
	default:
		return false
	}
	return true
}

// setAnchor is the counterpart of setBody for the keys that say where.
func (b *builder) setAnchor(e entry) bool {
	switch strings.ToLower(e.key) {
	case "file":
		return b.addFile(&b.Files, e.value)
	case "witness":
		return b.addFile(&b.Witness, e.value)
	case "lines":
		prints := parsePrints(e.value)
		if b.printsFor == nil || len(prints) == 0 {
			return false
		}
		last := &(*b.printsFor)[len(*b.printsFor)-1]
		last.Prints = append(last.Prints, prints...)
		return true
	case "glob":
		glob, _, quoted := cquote.Cut(e.value)
		if !quoted {
			glob = e.value
		}
		if glob != "" {
			b.Globs = append(b.Globs, glob)
		}
		return true
	case "scope":
		return b.setScope(strings.Fields(strings.ToLower(decision.Clean(e.value))))
	}
	return false
}

func (b *builder) addFile(list *[]decision.File, value string) bool {
	f, ok := parseFile(value)
	b.printsFor = nil
	if ok {
		if list == &b.Witness {
			f.Spans = nil
		}
		*list, b.printsFor = append(*list, f), list
	}
	return ok
}

func (b *builder) setScope(words []string) bool {
	switch {
	case len(words) == 1 && words[0] == "guessed":
		b.Guessed = true
	case slices.Equal(words, []string{"older", "lines"}):
		b.Older = true
	case slices.Equal(words, []string{"kept"}):
		b.Placement.Kept = true
	case slices.Equal(words, []string{"elsewhere"}):
		b.Placement.Elsewhere = true
	case len(words) == 2 && words[0] == "revision":
		return setNumber(&b.Placement.Revision, words[1])
	case len(words) > 0 && words[0] == "abridged":
		b.Abridged = append(tagged(words[1:]), "-")[0]
	default:
		return false
	}
	return true
}

func parseIDs(value string) []string {
	return strings.FieldsFunc(strings.ToLower(value), func(r rune) bool { return r == ' ' || r == ',' })
}

func setID(id *string, value string) bool {
	ids := parseIDs(value)
	if *id != "" || len(ids) != 1 || len(ids[0]) > maxID {
		return false
	}
	*id = ids[0]
	return true
}

func setDate(date *time.Time, value string) bool {
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if t, err := time.Parse(layout, value); err == nil {
			*date = t.Truncate(time.Second)
			return true
		}
	}
	return false
}

func setNumber(n *int, value string) bool {
	parsed, err := strconv.ParseUint(value, 10, 30)
	if err == nil {
		*n = int(parsed)
	}
	return err == nil
}
