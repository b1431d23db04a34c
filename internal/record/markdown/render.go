package markdown

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/paragraph"
)

// Render returns the file that holds entries, whatever their order: grouped
// by path, and newest first within a group.
func Render(entries []Entry) []byte {
	return bytes.Join(parts(slices.Values(unique(entries))), nil)
}

// IsRendering reports whether data is just what [Render] makes of entries, which
// have an id each. It holds only their text, and so needs far less memory.
func IsRendering(data []byte, entries iter.Seq[Entry]) bool {
	for _, part := range parts(entries) {
		if !bytes.HasPrefix(data, part) {
			return false
		}
		data = data[len(part):]
	}
	return len(data) == 0
}

// parts returns the header, the headings and the entries, in the order of the file.
func parts(entries iter.Seq[Entry]) [][]byte {
	texts := [][]byte{[]byte(header)}
	all := arrange(entries)
	for i, b := range all {
		if i == 0 || b.group != all[i-1].group {
			texts = append(texts, []byte("\n## "+groupTitle(b.group)+"\n"))
		}
		texts = append(texts, b.text)
	}
	return texts
}

// A block is the text of an entry, and what decides its place.
type block struct {
	group, id string
	date      int64
	text      []byte
}

func arrange(entries iter.Seq[Entry]) []block {
	var all []block
	var w writer
	for e := range entries {
		w.Reset()
		w.entry(&e)
		all = append(all, block{group: strings.Clone(group(&e)), id: strings.Clone(e.ID), date: e.Date.Unix(), text: bytes.Clone(w.Bytes())})
	}
	slices.SortFunc(all, func(a, b block) int {
		return cmp.Or(strings.Compare(a.group, b.group), cmp.Compare(b.date, a.date), strings.Compare(a.id, b.id))
	})
	return all
}

// group returns the deepest path that covers all of e, and "" for the root.
func group(e *Entry) string {
	paths := e.Paths()
	for _, glob := range e.Globs {
		literal := glob[:strings.IndexAny(glob+"*", `*?[{\`)]
		paths = append(paths, path.Dir(literal))
	}
	if len(paths) == 0 || slices.Contains(paths, ".") {
		return ""
	}
	common := paths[0]
	for _, p := range paths[1:] {
		for common != "" && p != common && !strings.HasPrefix(p, common+"/") {
			common = common[:max(0, strings.LastIndexByte(common, '/'))]
		}
	}
	return common
}

func groupTitle(group string) string {
	if group == "" {
		return "Across the project"
	}
	return Code(group)
}

// writer lays entries out for git's union merge, which keeps only one copy of
// the first and last lines that two insertions share, and of any shared run of
// more than three lines. So an entry's first and last lines hold its id, and a
// comment with the id interrupts every longer run.
type writer struct {
	bytes.Buffer
	tag string
	// run counts the lines since the last one that is unique to the entry.
	run int
}

func (w *writer) entry(e *Entry) {
	w.tag, w.run = tag(e.ID), 1
	w.WriteString("\n### " + Escape(e.Text) + w.tag + "\n\n")
	w.status(e)
	for _, part := range paragraph.Split(e.Because, decision.Clean) {
		w.field("Because", Escape(part))
	}
	for _, r := range e.Rejected {
		w.field("Rejected", pair(r.Option, r.WhyNot))
	}
	for _, c := range e.Constraints {
		w.field("Constraint", Escape(c))
	}
	for _, link := range e.Links {
		w.field("Link", Link(link))
	}
	for _, f := range e.Extra {
		w.item(escapeStart(pair(f.Key, f.Value)))
	}
	w.facts(e)
	w.WriteString("- **Recorded:** " + formatDate(e.Date) + " by " + Escape(e.Author) + " as " + Code(e.ID) + "\n")
}

// status lines always carry the tag and do not count towards a run, so that
// adding one changes no other line.
func (w *writer) status(e *Entry) {
	for _, id := range sortedSet(e.SupersededBy) {
		w.WriteString("- **Status:** superseded by " + Code(id) + w.tag + "\n")
	}
	if e.Retired {
		w.WriteString("- **Status:** " + pair("retired", e.RetiredBecause) + w.tag + "\n")
	}
}

func (w *writer) facts(e *Entry) {
	w.field("Files", codes(sortedSet(e.Paths())))
	w.field("Globs", codes(sortedSet(e.Globs)))
	if e.Guessed {
		w.field("Scope", "guessed")
	}
	w.field("Supersedes", codes(e.Supersedes))
	if e.Retires != "" {
		w.field("Retires", Code(e.Retires))
	}
	w.field("Expires", Escape(e.Expires))
	w.field("Agent", Escape(e.Agent))
	w.field("Source", Escape(e.Source))
	w.number("Revision", e.Revision)
	w.number("Version", e.Version)
}

func (w *writer) number(label string, n int) {
	if n > 0 {
		w.field(label, strconv.Itoa(n))
	}
}

func (w *writer) field(label, value string) {
	if value != "" {
		w.item("**" + label + ":** " + value)
	}
}

func (w *writer) item(text string) {
	w.WriteString("- ")
	w.WriteString(text)
	w.run++
	if w.run > 3 {
		w.WriteString(w.tag)
		w.run = 0
	}
	w.WriteByte('\n')
}

// tag returns the comment for id, with a digest in place of an id that could
// break out of it.
func tag(id string) string {
	if strings.Contains(id, "--") || strings.ContainsFunc(id, func(r rune) bool { return r != '-' && !isAlnum(r) }) {
		sum := sha256.Sum256([]byte(id))
		id = hex.EncodeToString(sum[:5])
	}
	return " <!-- " + id + " -->"
}

// formatDate keeps the zone, unless it is one that cannot be read back.
func formatDate(t time.Time) string {
	if _, offset := t.Zone(); offset%60 != 0 || max(offset, -offset) >= 24*60*60 {
		t = t.UTC()
	}
	return t.Format(dateLayout)
}
