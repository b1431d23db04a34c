package trailer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/cquote"
)

// Parsed is what a message or a note holds.
type Parsed struct {
	Records []decision.Record
	// Problems says what was skipped, and why.
	Problems []error
	// Rest holds the paragraphs of a note that are not part of any record,
	// skipped records included, so that whoever rewrites it can keep them.
	Rest []string
}

// ParseMessage finds the records anywhere in a commit message. A paragraph of
// prose that merely begins with "Why:" is none.
func ParseMessage(message string) Parsed {
	var p Parsed
	if !mentionsWhy(message) {
		return p
	}
	all := paragraphs(message)
	for i, lines := range all {
		found := entries(lines)
		if i > 0 && i == len(all)-1 && isTrailerBlock(lines) || slices.ContainsFunc(found, func(e entry) bool { return e.ours && !e.opens() }) {
			p.read(found)
		}
	}
	p.Rest = nil
	return p
}

// ParseNote reads the text of a note, where every "Why:" opens a record.
func ParseNote(note string) Parsed {
	var p Parsed
	for _, lines := range paragraphs(note) {
		p.read(entries(lines))
	}
	return p
}

// mentionsWhy lets most messages of a history pass without being split.
func mentionsWhy(message string) bool {
	for line := range strings.Lines(message) {
		if _, _, ok := cutWhyKey(strings.TrimLeft(line, " \t\ufeff")); ok {
			return true
		}
	}
	return false
}

// read takes the records of one paragraph.
func (p *Parsed) read(all []entry) {
	var rest []entry
	var groups [][]entry
	for _, e := range all {
		switch {
		case e.opens():
			groups = append(groups, append(make([]entry, 0, 10), e))
		case e.ours && len(groups) > 0:
			groups[len(groups)-1] = append(groups[len(groups)-1], e)
		default:
			rest = append(rest, e)
		}
	}
	if len(rest) > 0 {
		p.Rest = append(p.Rest, rawText(rest))
	}
	for _, group := range groups {
		if r, err := parseRecord(group); err != nil {
			p.Problems = append(p.Problems, fmt.Errorf("skipped the record %.40q: %w", r.Text, err))
			p.Rest = append(p.Rest, rawText(group))
		} else {
			p.Records = append(p.Records, r)
		}
	}
}

func rawText(all []entry) string {
	var b strings.Builder
	for _, e := range all {
		for _, line := range e.raw {
			b.WriteString(line[e.indent:])
			b.WriteByte('\n')
		}
	}
	return b.String()
}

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
		for _, line := range e.raw {
			size += len(line) - e.indent + 1
		}
		if !b.setAnchor(e) && !b.setBody(e) {
			b.Extra = append(b.Extra, decision.Field{Key: e.key, Value: decision.Clean(e.value)})
		}
	}
	b.Anchors = canonical(b.Anchors)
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
		b.Because = strings.TrimPrefix(strings.TrimSuffix(b.Because+" "+value, " "), " ")
	case "rejected":
		if r := decision.ParseRejection(value); r.String() != "" {
			b.Rejected = append(b.Rejected, r)
		}
	case "constraint":
		if value != "" {
			b.Constraints = append(b.Constraints, value)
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
	if b.printsFor = nil; ok {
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
