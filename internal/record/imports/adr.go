package imports

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// maxProse is how much of a section is taken over. The rest stays in the file.
const maxProse = 2000

// titlePattern finds the number before a title: "2. ", "ADR-0002: ", "0002 - ".
var titlePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:\[?adr[ _#-]*\d+\]?\s*[.:—–-]?|\d+\s*[.:)—–-]|0\d+)\s+`)
})

// adr is an architecture decision record, in Nygard's form or MADR's.
type adr struct {
	*document
	name string
}

// readADRs reads the records of one folder, which may link to each other, and
// reports whether any of sources is one.
func (b *Batch) readADRs(sources []source) bool {
	var records []adr
	found := false
	for _, s := range sources {
		r := adr{parseDocument(s.text), s.name}
		switch line := conflictLine(s.text); {
		case line > 0:
			found = true
			b.problemf(s.name, line, "skipped the file: it has a conflict marker: resolve the conflict and import again")
		case r.outcome() != nil:
			found, records = true, append(records, r)
		case r.number() != "":
			b.problemf(s.name, 0, `skipped the file: it has no title, or no section "Decision" or "Decision Outcome"`)
		}
	}
	for _, r := range records {
		if item, err := r.item(records); err != nil {
			b.problemf(r.name, 0, "%s", skipped(item.Text, err.Error()))
		} else {
			b.Items = append(b.Items, item)
		}
	}
	return found
}

func (r adr) id() string { return decision.DeriveID("adr "+r.name, time.Unix(0, 0)) }

func (r adr) outcome() []section {
	return r.find("decision", "decisionoutcome", "decisions", "thedecision", "outcome")
}

func (r adr) item(siblings []adr) (Item, error) {
	item := Item{Path: r.name}
	item.ID, item.Source, item.Text = r.id(), ADR, titlePattern().ReplaceAllString(r.sections[1].title, "")
	item.Files = files([]string{"."})
	if !filepath.IsAbs(r.name) {
		item.Files = files([]string{".", r.name})
	}
	item.Author = cmp.Or(r.facts["decision-makers"], r.facts["deciders"], r.facts["author"], r.facts["authors"])
	if err := r.setStatus(&item, siblings); err != nil {
		return item, err
	}
	r.setProse(&item)
	return item, item.setDate(r.date())
}

func (r adr) setProse(item *Item) {
	context := prose(blocksOf(r.find("context", "contextandproblemstatement", "problemstatement", "background")))
	if c, ok := r.choice(); ok {
		item.Because, item.Rejected = cmp.Or(c.because, context), c.rejected
		item.addDetail("Outcome", c.option)
		if c.because != "" {
			item.addDetail("Context", context)
		}
	} else {
		item.Because, item.Rejected = context, r.alternatives()
		item.addDetail("Outcome", prose(r.outcome()[0].blocks))
	}
	item.Because = textfile.Shorten(item.Because, maxProse)
	item.addDetail("Drivers", prose(blocksOf(r.find("decisiondrivers"))))
	item.addDetail("Consequences", prose(blocksOf(r.find("consequences"))))
}

// addDetail leaves out what only repeats the title.
func (item *Item) addDetail(key, value string) {
	if letters(value) != "" && letters(value) != letters(item.Text) {
		item.Extra = append(item.Extra, decision.Field{Key: key, Value: textfile.Shorten(value, maxProse)})
	}
}

// date drops a remark after the date, and a template's placeholder.
func (r adr) date() string {
	date, _, _ := strings.Cut(cmp.Or(r.facts["date"], prose(blocksOf(r.find("date")))), " (")
	if !strings.ContainsAny(date, "0123456789") {
		return ""
	}
	return date
}
